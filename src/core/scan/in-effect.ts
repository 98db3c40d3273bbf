import { spanOf } from '../json/spans';
import { isContainer } from '../json/value';
import { type Covered, forEachCovered } from '../rules/coverage';
import type { View } from '../rules/view';
import { FileScan } from './file-scan';

/** Reports each place where a rule takes effect. A `keep` also does in headers and bodies that no rule opens. */
export function forEachInEffect(view: View, report: (covered: Covered) => void): void {
  forEachCovered(view, (covered) => {
    if (covered.rule.kind !== 'keep') report(covered);
  });
  if (!view.rules.rules.some(({ kind }) => kind === 'keep')) return;
  const { fields, cover } = FileScan.of(view);
  fields.forEach(undefined, (field) => {
    for (const rule of isContainer(field.value) && field.value.size > 0 ? [] : cover.keepers(field))
      report({ rule, path: field.path, span: spanOf(field.value) });
  });
}

import { Explainer } from '../../src/core/explain/explainer';
import { isInScope, type Proposal } from '../../src/core/propose/plan';
import { Planner } from '../../src/core/propose/planner';
import { describeRule, gatherRules } from '../../src/core/rules/kinds';
import { View } from '../../src/core/rules/view';

const LIMITS = { spareNames: 10 };

/** The rules that some proposals give one file. */
export function rulesIn(proposals: readonly Proposal[], file = '') {
  return gatherRules(proposals.flatMap(({ rule, scope }) => (!scope || isInScope(scope, file) ? rule : [])));
}

/** A proposal in a line: `mask etag in a.json`. */
export function lineOf({ rule, scope }: Proposal) {
  const where = !scope
    ? ''
    : 'only' in scope
      ? ` in ${scope.only.join()}`
      : 'except' in scope
        ? ` but in ${scope.except.join()}`
        : ` in ${scope.inFolders}`;
  return describeRule(rule) + where;
}

export function planWarnings(files: Iterable<readonly [string, View]>, limits = {}) {
  const planner = new Planner('warnings');
  for (const [file, view] of files) planner.add(file, view);
  return planner.finish({ ...LIMITS, ...limits });
}

/** The explanation of some files, with the plan for its fold. */
export function planChanges(files: Iterable<readonly [string, View, View]>, limits = {}) {
  const [explainer, planner] = [new Explainer(), new Planner('changes')];
  for (const [file, before, after] of files) {
    const changes: any[] = [];
    explainer.add(file, before, after, { onChange: (judged, groupKey) => changes.push({ ...judged, groupKey }) });
    planner.add(file, after, changes);
  }
  const explanation = explainer.finish();
  const folded = new Set(explanation.groups.flatMap(({ impact, key }) => (impact === 'noise' ? key : [])));
  return { explanation, ...planner.finish({ ...LIMITS, ...limits }, folded) };
}

import { spanOf } from '../json/spans';
import type { Rule } from '../rules/rule';
import type { View } from '../rules/view';
import type { Field } from '../signals/evidence/field';
import { type Hit, ruleOf, FileScan, withoutLastItems } from './file-scan';
import type { WarnedPlace, Warning } from './warning';

/** The fields of a file that will move at the next recording and that no rule covers, in the order of the file. */
export function scanView(view: View): Warning[] {
  const survey = new FileScan(view);
  const warnings = [...survey.hits].map(([column, hits]): Warning => {
    const { kind, reason } = hits[0].finding;
    const keep: Rule = { kind: 'keep', selector: withoutLastItems(column).selector };
    const rules = survey.needsOf(hits).flatMap((need) => need.selectors.map((selector) => ruleOf(need, selector)));
    return { kind, selector: column.selector, reason, places: placesOf(hits), rules, keep };
  });
  return warnings.sort((a, b) => a.places[0].span.start - b.places[0].span.start);
}

/** A value is one place however many pieces of it move, except in XML or broken JSON, where each has a name. */
function placesOf(hits: readonly Hit[]): WarnedPlace[] {
  const places: WarnedPlace[] = [];
  let last: Field | undefined;
  let offset = { units: 0, bytes: 0 };
  for (const {
    field,
    finding: { piece },
  } of hits) {
    if (field !== last) offset = { units: 0, bytes: 0 };
    if (piece?.names) {
      const start = offset.bytes + Buffer.byteLength(field.text.slice(offset.units, piece.start));
      const end = start + Buffer.byteLength(field.text.slice(piece.start, piece.end));
      offset = { units: piece.start, bytes: start };
      places.push({ path: [...field.path, ...piece.names], span: spanOf({ host: field.value, start, end }) });
    } else if (field !== last) places.push({ path: field.path, span: spanOf(field.value) });
    last = field;
  }
  return places.sort((a, b) => a.span.start - b.span.start);
}

import { streamDifferences, withLastingIds } from '../../core/diff/compare';
import { DEFAULT_LIMITS, type Difference } from '../../core/diff/place';
import type { Span } from '../../core/json/input';
import { rangesIn, spanOf } from '../../core/json/spans';
import { ENCODING_ROWS } from '../../core/rules/encodings/named';
import { gatherRules } from '../../core/rules/kinds';
import type { Rule } from '../../core/rules/rule';
import { compileRules, type RuleSet } from '../../core/rules/rule-set';
import type { View } from '../../core/rules/view';
import { ChangeTree } from './change-tree';
import { Columns, type Line } from './columns';
import { writeFile } from './exchange-lines';
import { Spot } from './spot';
import { writeNamed } from './value-lines';

/** The readable form of one version. */
export function readableLines(view: View): readonly Line[] {
  const columns = new Columns();
  writeFile(columns, [Spot.alone(view.under(openingRules(view.rules)), 'after')]);
  return columns.lines.after;
}

/** Some lines as one text. */
export function textOfLines(lines: readonly Line[]): string {
  return [...lines.map(({ text }) => text), ''].join('\n');
}

/** Sets two versions side by side, as the diff pairs them. What a rule hides is a placeholder. */
export function sideBySide(before: View | undefined, after: View | undefined): Columns {
  const columns = new Columns(before !== undefined && after !== undefined);
  if (!before || !after) {
    writeFile(columns, [
      ...(before ? [Spot.alone(before, 'before')] : []),
      ...(after ? [Spot.alone(after, 'after')] : []),
    ]);
    return columns;
  }
  const views = withLastingIds(before, after);
  const differences: Difference[] = [];
  streamDifferences(...views, DEFAULT_LIMITS, { difference: (difference) => differences.push(difference) });
  writeFile(columns, Spot.ofBoth(views[1], ChangeTree.of(differences)));
  // A part that two recorders keep in different places may have no place in either message.
  for (const difference of differences.filter((each) => !columns.anchors.has(each))) {
    columns.addGap(undefined);
    for (const spot of Spot.ofDifference(difference)) writeNamed(columns, spot, difference.path);
  }
  return columns;
}

/** Of some rules, those that open a body or headers. A URL, a token and a header's list read better as they are written. */
function openingRules({ rules }: RuleSet): RuleSet {
  const opens = ({ kind, as }: Rule): boolean =>
    kind === 'sideFiles' ||
    kind === 'headers' ||
    (kind === 'decode' && (as === undefined || ENCODING_ROWS[as].isBody === true));
  return compileRules(gatherRules(rules.filter(opens)));
}

/** For each line, the line and the column in the file of the value that it shows, or of the one before it. */
export function sourcesOf(lines: readonly Line[], { document }: View): Int32Array {
  let span: Span = { start: 0, end: 1 };
  const spans = lines.map(({ spot }) => (span = spot ? spanOf(spot.given.source) : span));
  // One byte is enough, and a value's end may be far off.
  const ranges = rangesIn(
    document,
    spans.map(({ start }) => ({ start, end: start + 1 })),
  );
  return Int32Array.from(ranges.flatMap(({ start }) => [start.line, start.column]));
}

import type { Position, Range } from '../core/json/input';
import type { Path } from '../core/json/value';
import { shapeToSelector } from '../core/text/path-shapes';
import type { FileWarning } from '../project/fixtures/reading';
import { type Mark, MOST_WARNINGS, TOP, warningMessage } from './marks';

/** One line of a readable form that starts a value. */
interface ValueLine {
  readonly path: Path;
  readonly range: Range;
}

/** Some warnings as marks in a readable form. */
export function placeWarnings(text: string, warnings: readonly FileWarning[], isLines: boolean): Mark[] {
  if (warnings.length === 0) return [];
  const byShape = new Map(warnings.map((warning) => [shapeToSelector(warning.places[0].path), warning]));
  const marks: Mark[] = [];
  for (const { path, range } of valueLines(text, isLines)) {
    const warning = byShape.get(shapeToSelector(path));
    if (warning) marks.push({ range, severity: 'warning', code: warning.kind, message: warningMessage(warning) });
    if (marks.length === MOST_WARNINGS) break;
  }
  return marks;
}

/** Where a path is in a readable form, or for one that is not there, the nearest place before it. */
export function positionOfPath(text: string, wanted: Path, isLines: boolean): Position {
  let best = { depth: -1, position: TOP };
  for (const { path, range } of valueLines(text, isLines)) {
    const last = path.length - 1;
    if (last >= wanted.length || last < best.depth || !path.every((step, at) => at === last || step === wanted[at]))
      continue;
    if (path[last] <= wanted[last])
      best = { depth: path[last] === wanted[last] ? last + 1 : last, position: range.start };
  }
  return best.position;
}

/** The readable form has one member or item to a line, so a line's indent and name give its path. */
function* valueLines(text: string, isLines: boolean): Generator<ValueLine> {
  const path: (string | number)[] = [];
  for (const [index, line] of text.split('\n').entries()) {
    const [head = '', margin = '', key = ''] = /^( *)(?:("[^"\\]*(?:\\.[^"\\]*)*"): )?/.exec(line) ?? [];
    const depth = margin.length / 2 + (isLines ? 1 : 0);
    if (depth === 0 || !/[^\]}]/.test(line.charAt(head.length))) continue;
    const sibling = path.at(depth - 1);
    const item = typeof sibling === 'number' ? sibling + 1 : 0;
    path.splice(depth - 1, Infinity, key ? (JSON.parse(key) as string) : item);
    const end = { line: index + 1, column: line.endsWith(',') ? line.length : line.length + 1 };
    yield { path, range: { start: { line: index + 1, column: head.length + 1 }, end } };
  }
}

import { remember } from '../core/json/collections';
import type { Position, Range } from '../core/json/input';
import type { Path } from '../core/json/value';
import { type Covered, forEachCovered } from '../core/rules/coverage';
import { KINDS } from '../core/rules/kinds';
import type { Rule } from '../core/rules/rule';
import type { View } from '../core/rules/view';
import { scanView } from '../core/scan/scan';
import { secretWarningsOf } from '../core/scan/secret-warnings';
import { viewOfFile } from '../project/fixtures/fixture-file';
import { withFile } from '../project/host';
import { withNewness } from '../project/secrets/new-secrets';
import { type Line, LONGEST_HANDED_OVER } from '../report/readable/columns';
import { LineIndex } from '../report/readable/line-index';
import { readableLines, sourcesOf, textOfLines } from '../report/readable/readable';
import type { FileReport } from './file-report';
import { fixablesOf } from './fixes';
import { describeRules, type RuleHover } from './hover';
import { withUsableRules } from './inspect';
import { secretMark } from './marks';
import type { OpenFolders } from './open-folders';
import { marksAtEachPlace, placedIn, rangeOfValue } from './readable-marks';

/** A fixture's readable form, with all that the editor shows in it. Its marks and fixables are placed in `text`. */
export interface OpenedRecording extends FileReport {
  readonly text: string;
  /** Its exchanges, with their first and last lines, from 0. */
  readonly outline: readonly { readonly name: string; readonly first: number; readonly last: number }[];
  /** Two numbers for each stretch that folds: its first and last lines, from 0. */
  readonly folds: Int32Array;
  /** Two numbers for each line: the line and the column in the file that it comes from. */
  readonly sources: Int32Array;
  /** What the rules cover, each with its rule's index in `rules`. */
  readonly faded: readonly { readonly range: Range; readonly rule: number }[];
  readonly rules: RuleHover['rules'];
  readonly denyListFile: string;
  /** Where the value that was asked about is. */
  readonly position: Position | undefined;
}

/** What Open Recording starts at: a value's path, or a position in the file. */
export interface RecordingRequest {
  readonly file: string;
  readonly at?: { readonly path: Path } | { readonly position: Position } | undefined;
}

// Each is drawn by the editor, and sent to it at every edit.
const MOST_FADED = 20_000;

/** The readable form of a file as it stands, unsaved edits included. A long one is only text. */
export function recordingOf(open: OpenFolders, { file, at }: RecordingRequest): OpenedRecording | { text: string } {
  const project = withUsableRules(open).workspaceOf(file).projectOfStray(file);
  const path = project.pathOf(file);
  return withFile(file, () => {
    const view = viewOfFile(project.fixtureAt(path));
    const lines = readableLines(view);
    const text = textOfLines(lines);
    if (text.length > LONGEST_HANDED_OVER) return { text };
    const index = new LineIndex(lines);
    const warnings = placedIn(lines, index, scanView(view));
    const held = placedIn(lines, index, secretWarningsOf(view));
    const secrets = held.length > 0 ? withNewness(project, new Map([[path, held]])).get(path) : [];
    const { faded, rules } = fadedIn(lines, index, view);
    const sources = sourcesOf(lines, view);
    const line = at && ('path' in at ? index.around(at.path) : lineNear(lines, sources, at.position));
    return {
      file,
      text,
      marks: [...marksAtEachPlace(warnings), ...(secrets ?? []).map(secretMark)],
      fixables: fixablesOf(path, warnings, warnings),
      outline: lines.flatMap(({ heading, last }, first) =>
        heading ? { name: heading, first, last: last ?? first } : [],
      ),
      folds: Int32Array.from(lines.flatMap(({ last = 0 }, first) => (last > first ? [first, last] : []))),
      sources,
      faded,
      rules: describeRules(project, path, rules),
      denyListFile: project.denyListFile,
      position: line === undefined || lines.length === 0 ? undefined : rangeOfValue(lines, line).start,
    };
  });
}

/** The line of the last value that starts at or before a position in the file. */
function lineNear(lines: readonly Line[], sources: Int32Array, { line, column }: Position): number {
  const compare = (index: number, otherLine: number, otherColumn: number): number =>
    sources[2 * index] - otherLine || sources[2 * index + 1] - otherColumn;
  let best: number | undefined;
  lines.forEach(({ spot }, index) => {
    // The cursor may stand on a member's name, which comes before its value.
    const isBefore =
      compare(index, line, column) <= 0 || (sources[2 * index] === line && sources[2 * (best ?? 0)] < line);
    if (spot && isBefore && (best === undefined || compare(index, sources[2 * best], sources[2 * best + 1]) > 0))
      best = index;
  });
  return best ?? 0;
}

function fadedIn(
  lines: readonly Line[],
  index: LineIndex,
  view: View,
): Pick<OpenedRecording, 'faded'> & { rules: Rule[] } {
  const faded: OpenedRecording['faded'][number][] = [];
  const numbers = new Map<Rule, number>();
  forEachCovered(view, (covered) => {
    if (faded.length >= MOST_FADED) return;
    for (const range of rangesCovered(lines, index, covered))
      faded.push({ range, rule: numbers.get(covered.rule) ?? remember(numbers, covered.rule, numbers.size) });
  });
  return { faded, rules: [...numbers.keys()] };
}

function rangesCovered(lines: readonly Line[], index: LineIndex, { rule, path, span, hidden }: Covered): Range[] {
  const isWhole = rule.kind === 'deny' || rule.kind === 'shape';
  const texts = isWhole || KINDS[rule.kind].marksData || KINDS[rule.kind].opens ? [] : (hidden?.() ?? []);
  if (!isWhole && texts.length === 0) return [];
  const first = index.at(path);
  // A rule may name a header by the recorder's own path, which the readable form does not have.
  const starts = first === undefined ? index.within(span) : [first];
  return starts.flatMap((start) => {
    const last = lines[start].last ?? start;
    if (isWhole)
      return { start: { line: start + 1, column: 1 }, end: { line: last + 1, column: lines[last].text.length + 1 } };
    const found = lines.slice(start, last + 1).flatMap((line, offset) =>
      texts.flatMap((text) => {
        const column = text === '' ? 0 : line.text.indexOf(text, line.start) + 1;
        const at = start + offset + 1;
        return column > 0 ? { start: { line: at, column }, end: { line: at, column: column + text.length } } : [];
      }),
    );
    // A value that is shortened or escaped does not hold its own text.
    return found.length > 0 || rule.kind !== 'mask' ? found : rangeOfValue(lines, start);
  });
}

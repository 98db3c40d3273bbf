import type { Range } from '../core/json/input';
import type { Warning } from '../core/scan/scan';
import type { FileWarning } from '../project/fixtures/reading';
import type { Line } from '../report/readable/columns';
import type { LineIndex } from '../report/readable/line-index';
import { type Mark, MOST_WARNINGS, warningMarks, warningMessage } from './marks';

/** Some warnings, with each place at its own field in a readable form. One that has no line stands at its exchange. */
export function placedIn<Found extends Pick<Warning, 'places'>>(
  lines: readonly Line[],
  index: LineIndex,
  warnings: readonly Found[],
): (Omit<Found, 'places'> & Pick<FileWarning, 'file' | 'places'>)[] {
  return warnings.slice(0, lines.length > 0 ? MOST_WARNINGS : 0).map((warning) => ({
    ...warning,
    file: '',
    places: warning.places.map(({ path }) => ({ path, range: rangeOfValue(lines, index.around(path)) })),
  }));
}

/** The range of the value on one line. */
export function rangeOfValue(lines: readonly Line[], index: number): Range {
  const { start, end } = lines[index];
  return { start: { line: index + 1, column: start + 1 }, end: { line: index + 1, column: end + 1 } };
}

/** Each warning is listed once, and its other places have a hint, which brings the same hover and quick fixes. */
export function marksAtEachPlace(warnings: readonly FileWarning[]): Mark[] {
  const listed = warningMarks(warnings);
  const hints = warnings.flatMap((warning) => {
    const message = warningMessage(warning);
    return warning.places.slice(1).map(({ range }): Mark => ({ range, severity: 'hint', code: warning.kind, message }));
  });
  return [...listed, ...hints].slice(0, MOST_WARNINGS);
}

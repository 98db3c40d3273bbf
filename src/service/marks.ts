import type { Position, Range } from '../core/json/positions';
import type { FileWarning } from '../project/check/warnings';
import type { Problem } from '../project/problem';

/** An editor lists no more problems than this for one file. */
export const MOST_WARNINGS = 1000;

/** Where a remark on a whole file goes. */
export const TOP: Position = { line: 1, column: 1 };

const MOST_RELATED_IN_FILE = 1000;
const MOST_RELATED = 20;

/** One line of the editor's list of problems. */
export interface Mark {
  readonly range: Range;
  /** `faded` text is dimmed, and is not listed. */
  readonly severity: 'error' | 'warning' | 'information' | 'faded';
  /** A status, or a kind of warning. */
  readonly code: string;
  readonly message: string;
  /** Other places that the same message is about. */
  readonly related?: readonly Range[];
}

/** A mark at one position. */
export function markAt(position: Position, severity: Mark['severity'], code: string, message: string): Mark {
  return { range: { start: position, end: position }, severity, code, message };
}

/** The mark for bad input, bad rules or a bad lock. */
export function problemMark({ line, column, reason }: Problem): Mark {
  return markAt({ line, column }, 'error', 'invalid', reason);
}

/** One mark for each warning, on its first place. */
export function warningMarks(warnings: readonly FileWarning[]): Mark[] {
  const relatedEach = Math.min(MOST_RELATED, Math.floor(MOST_RELATED_IN_FILE / warnings.length));
  return warnings.slice(0, MOST_WARNINGS).map((warning) => {
    const [first, ...related] = warning.places.slice(0, 1 + relatedEach).map(({ range }) => range);
    const message = warningMessage(warning) + (warning.places.length > 1 ? ` (${warning.places.length} places)` : '');
    return { range: first, severity: 'warning', code: warning.kind, message, related };
  });
}

/** A warning in one sentence. */
export function warningMessage(warning: FileWarning): string {
  return `${fieldName(warning)} is likely to move: ${warning.reason}`;
}

/** The name by which people know a warning's field: the last name in its path. */
export function fieldName({ places, selector }: FileWarning): string {
  const name = places[0].path.findLast((step) => typeof step === 'string');
  return name === undefined ? selector : JSON.stringify(name.length > 48 ? `${name.slice(0, 47)}…` : name);
}

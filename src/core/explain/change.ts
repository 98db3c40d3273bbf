import type { Method, Operation } from '../diff/place';
import type { Span } from '../json/positions';
import type { Path } from '../json/value';
import type { Rule } from '../rules/rule';

/** A stretch of a long string that stayed, went or came. Long stretches that stayed are cut short. */
export interface WordRun {
  readonly op: 'same' | 'removed' | 'added';
  readonly text: string;
}

/** One change as reports show it: secrets are shortened, and so are very long values. */
export interface Change {
  readonly file: string;
  readonly path: Path;
  /** Canonical JSON text; absent for `added`. */
  readonly old?: string;
  /** Canonical JSON text; absent for `removed`. */
  readonly new?: string;
  /** The word-level difference, for long strings. */
  readonly words?: readonly WordRun[];
  /** What the values do not show, such as "only the encoding differs". */
  readonly note?: string;
  /** Where to look in the new file: the value, or what held it. Absent for a file that is gone. */
  readonly span?: Span;
  /** The position of `span`, from 1. */
  readonly line?: number;
  readonly column?: number;
}

/** One kind of change to one field, across files and depths. */
export interface ChangeGroup {
  readonly op: Operation;
  readonly selector: string;
  /** The field in a word or two, for headings: `visibility`. */
  readonly label: string;
  /** Whether it looks like noise that has no rule yet. It is folded in reports, and still a change. */
  readonly likelyNoise: boolean;
  /** Why it looks like noise, in a few words. */
  readonly reason?: string;
  /** How many places changed; `changes` may list fewer, but never none. */
  readonly count: number;
  readonly fileCount: number;
  readonly changes: readonly Change[];
  /** Rules on offer: those that would cover likely noise, or `unordered` for a reorder. */
  readonly offer: readonly Rule[];
}

/** What the comparison of one file found. */
export interface FileOutcome {
  readonly file: string;
  readonly method: Method;
  readonly counts: Readonly<Record<Operation, number>>;
  /** Why a file whose bytes differ has no change, such as "only spelling or key order differs". */
  readonly note?: string;
  /** How many numbers a tolerance cleared. */
  readonly tolerated?: number;
}

/** Every change across some files. Groups come in the order in which to read them, likely noise last. */
export interface Explanation {
  readonly equal: boolean;
  /** Whether some changes are counted but not listed. */
  readonly truncated: boolean;
  readonly groups: readonly ChangeGroup[];
  readonly files: readonly FileOutcome[];
}

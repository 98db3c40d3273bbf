import type { Claim } from '../contract/breaks';
import type { Method, Operation } from '../diff/place';
import { appendTo } from '../json/collections';
import type { Span } from '../json/input';
import type { Path } from '../json/value';
import type { Impact, Rule } from '../rules/rule';
import type { ChangeCause } from './impact/causes';

/** A stretch of a long string that stayed, went or came. Long stretches that stayed are cut short. */
export interface WordRun {
  readonly op: 'same' | 'removed' | 'added';
  readonly text: string;
}

/** One change as reports show it: secrets are shortened, and so are very long values. */
export interface Change {
  readonly file: string;
  readonly path: Path;
  /** The exchange that it is in: `POST /v2/shipments/{id}/buy`. */
  readonly exchange?: string;
  /** That exchange's status. */
  readonly status?: string | undefined;
  /** Its path in the body that it is in, without indices: `lines[].sku`. */
  readonly field?: string;
  /** Canonical JSON text; absent for `added`. */
  readonly old?: string;
  /** Canonical JSON text; absent for `removed`. */
  readonly new?: string;
  /** The word-level difference, for long strings. */
  readonly words?: readonly WordRun[];
  /** What the values do not show, such as "only the encoding differs". */
  readonly note?: string;
  /** For one that only the contract shows, and whose path is only like its own: how its record is found. */
  readonly claim?: Pick<Claim, 'cause' | 'answers' | 'steps' | 'now'>;
  /** Where to look in the new document: the value, or what held it. Absent for a file that is gone. */
  readonly span?: Span;
  /** The position of `span` in its file, from 1. */
  readonly line?: number;
  readonly column?: number;
}

/** One cause of change, across files and depths: mostly one kind of change to one field. */
export interface ChangeGroup {
  /** Tells it from the others of its explanation. */
  readonly key: string;
  readonly impact: Impact;
  readonly cause: ChangeCause;
  /** What makes a break one, with its counts: `total: in 14 of 14 answers before, 0 of 14 now`. */
  readonly why?: string;
  readonly op: Operation;
  readonly selector: string;
  /** The field in a word or two: `visibility`. */
  readonly label: string;
  /** What happened, in plain words: `visibility added`, `total: string → number`, `request dropped`. */
  readonly title: string;
  /** For a list that holds other records than before: the rules that open the way to it, then its `shape` rule. */
  readonly shapeRules?: readonly Rule[];
  /** The first few exchanges that it is in. */
  readonly exchanges: readonly string[];
  /** Why it looks like noise, in a few words. Such a group is folded in reports, and still a change. */
  readonly reason?: string;
  /** The rule that hides it now, where the earlier version had no such rule. */
  readonly hiddenBy?: string;
  /** How many places changed; `changes` may list fewer, but never none. */
  readonly count: number;
  readonly files: readonly string[];
  /** Those with distinct values come first. */
  readonly changes: readonly Change[];
}

/** What the comparison of one file found. */
export interface FileOutcome {
  readonly file: string;
  /** Its earlier name, where it had another. */
  readonly movedFrom?: string;
  readonly method: Method;
  readonly counts: Readonly<Record<Operation, number>>;
  /** Why a file whose bytes differ has no change, such as "only spelling or key order differs". */
  readonly note?: string;
  /** How many numbers a tolerance cleared. */
  readonly tolerated?: number;
}

/** Every change across some files. Groups come by impact, worst first. */
export interface Explanation {
  readonly equal: boolean;
  /** Whether some changes are counted but not listed. */
  readonly truncated: boolean;
  readonly groups: readonly ChangeGroup[];
  readonly files: readonly FileOutcome[];
}

/** The groups that each file has changes in, worst first. */
export function groupsByFile({ groups }: Explanation): Map<string, ChangeGroup[]> {
  const byFile = new Map<string, ChangeGroup[]>();
  for (const group of groups) for (const file of group.files) appendTo(byFile, file, group);
  return byFile;
}

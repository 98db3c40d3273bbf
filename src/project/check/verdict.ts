import type { Method, Operation } from '../../core/diff/place';
import type { Fingerprints } from '../../core/fingerprint/fingerprint';
import type { Tolerance } from '../../core/rules/rule';
import type { Problem } from '../problem';
import type { FileWarning } from './warnings';

/** Every status, in the order in which reports list them. */
export const STATUSES = ['invalid', 'changed', 'missing', 'new', 'stale', 'noise', 'unchanged'] as const;

/** How a fixture stands against its entry in the lock. */
export type Status = (typeof STATUSES)[number];

/** What checking one fixture found. It is plain data. */
export interface Verdict {
  /** Absolute. */
  readonly file: string;
  /** From the working folder. */
  readonly path: string;
  readonly status: Status;
  /** Absent where the file is missing or invalid. */
  readonly current?: Fingerprints;
  /** Its entry in the lock. */
  readonly stored?: Fingerprints;
  /** What accepting would store, where that is not `current`: drift within a tolerance must not add up. */
  readonly toStore?: Fingerprints;
  /** For a new fixture, the missing one with the same content. */
  readonly movedFrom?: string;
  /** Why it is invalid, or why a tolerance could not be decided. */
  readonly problem?: Problem;
  /** Why the report cannot show more. */
  readonly note?: string;
  /** Whether its project has neither deny-list nor lock, so that being new is no failure. */
  readonly firstRun: boolean;
  readonly decidedBy: 'hash' | 'diff' | 'tolerance';
  readonly tolerances?: readonly Tolerance[];
  readonly method?: Method;
  readonly counts?: Readonly<Partial<Record<Operation, number>>>;
  /** The shapes of the paths that changed. */
  readonly changedPaths?: readonly string[];
  readonly warnings: readonly FileWarning[];
  readonly durationMs: number;
}

/** Whether a status lets `check` pass. */
export function passes(status: Status): boolean {
  return status === 'unchanged' || status === 'noise';
}

/** Whether a verdict makes `check` fail. */
export function fails({ status, firstRun }: Verdict): boolean {
  return !passes(status) && !(firstRun && status === 'new');
}

/** What changed, in a few words: `2 added, 1 changed`. */
export function countsText({ counts = {} }: Pick<Verdict, 'counts'>): string {
  const order: readonly Operation[] = ['removed', 'retyped', 'added', 'changed', 'moved'];
  return order.flatMap((op) => (counts[op] ? `${counts[op]} ${op}` : [])).join(', ');
}

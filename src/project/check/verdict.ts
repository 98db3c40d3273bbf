import type { Method, Operation } from '../../core/diff/place';
import { CAUSES, type ChangeCause } from '../../core/explain/impact/causes';
import type { Fingerprints } from '../../core/fingerprint/fingerprint';
import type { Impact, Tolerance } from '../../core/rules/rule';
import { counted } from '../../core/text/tokens';
import type { FileSecret, FileWarning } from '../fixtures/reading';
import type { Problem } from '../host';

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
  /** The name under which it was accepted, where that is another. */
  readonly movedFrom?: string;
  /** For a missing fixture, its new name. */
  readonly movedTo?: string;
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
  /** How many changes the rules that it was accepted under show, and today's hide. */
  readonly hidden?: number;
  /** The impacts of its changes, worst first; absent where they could not be explained. */
  readonly impacts?: readonly Impact[];
  readonly causes?: readonly ChangeCause[];
  /** The impacts that make it fail. */
  readonly failOn: readonly Impact[];
  /** Its side files that hold a change, from the working folder. */
  readonly changedSideFiles?: readonly string[];
  /** The shapes of the paths that changed. */
  readonly changedPaths?: readonly string[];
  readonly warnings: readonly FileWarning[];
  /** They come with the warnings. A new one fails the check, whatever its status. */
  readonly secrets?: readonly FileSecret[];
  readonly durationMs: number;
}

/** The statuses that a narrowed gate lets through, if their changes could be explained. */
const GATED: readonly Status[] = ['changed', 'new', 'missing'];

/** Whether a status says that the content is as it was accepted. */
export function passes(status: Status): boolean {
  return status === 'unchanged' || status === 'noise';
}

/** Whether a verdict makes `check` fail. */
export function fails({ status, firstRun, impacts, failOn }: Verdict): boolean {
  if (passes(status) || (firstRun && status === 'new')) return false;
  return !GATED.includes(status) || (impacts?.some((impact) => failOn.includes(impact)) ?? true);
}

/** The impacts that break no client, beside noise. */
export const HARMLESS: readonly Impact[] = ['added', 'value', 'transport'];

/** Whether a fixture changed, and only in these ways or by likely noise. */
export function changedOnlyIn(
  allowed: readonly (Impact | ChangeCause)[],
  { status, causes }: Pick<Verdict, 'status' | 'causes'>,
): boolean {
  const isAllowed = (cause: ChangeCause): boolean =>
    cause === 'likely-noise' || allowed.includes(cause) || allowed.includes(CAUSES[cause]);
  return GATED.includes(status) && causes?.every(isAllowed) === true;
}

/** What changed, in a few words: `2 added, 1 changed`. */
export function countsText({ counts = {} }: Pick<Verdict, 'counts'>): string {
  const order: readonly Operation[] = ['removed', 'retyped', 'added', 'changed', 'moved'];
  return order.flatMap((op) => (counts[op] ? `${counts[op]} ${op}` : [])).join(', ');
}

/** Why a fixture is stale. */
export function staleText({ current, stored, hidden = 0 }: Verdict): string {
  if (current?.raw === stored?.raw) return 'the rules changed and the data did not';
  return hidden > 0
    ? `the rules changed, and hide ${counted(hidden, 'change')} to the data`
    : 'the rules changed, and the file moved within them';
}

/** Text that is equal only for the same data under the same rules. */
export function versionOfVerdict({ current }: Verdict): string {
  return current ? current.raw + current.content : '';
}

import type { Rule } from '../rules/rule';
import type { Scope } from './scopes';
import { SIGNALS } from '../signals/catalogue';

/** A rule for a project's deny-list. */
export interface Proposal {
  readonly rule: Rule;
  /** A few words, written beside the rule as a comment. */
  readonly reason: string;
  /** Absent for all fixtures. */
  readonly scope?: Scope;
  /** The other proposals of its plan without which it does nothing. */
  readonly requires: readonly Proposal[];
}

/** What a plan is to cover, and how far it may reach. */
export interface PlanLimits {
  /** Which causes to cover; all of them by default. */
  readonly isWanted?: (cause: string) => boolean;
  /** The only fixtures that its rules may reach. */
  readonly within?: Scope;
  /** How many more files it may name. */
  readonly spareNames: number;
  /** Whether a fresh time is covered under its own name only, and not wherever it stands. */
  readonly byName?: boolean;
}

/** The rules that clear one cause, or why there are none. */
export interface Offer {
  readonly proposals: readonly Proposal[];
  readonly whyNot?: string;
}

/** The rules that some evidence calls for. */
export interface Plan {
  /** Those for all fixtures first, each kind together. */
  readonly proposals: readonly Proposal[];
  /** By cause: a warning, or a group of changes. */
  readonly offers: ReadonlyMap<string, Offer>;
}

/** The reasons for rules that no signal gives. */
export const REASONS = {
  headers: 'HTTP headers',
  opening: 'lets other rules reach inside',
  clock: 'when the recording was made',
  inferredClock: 'the last write stands in for a clock',
  dated: 'made during the recording',
  exposed: 'was hidden before its text was opened',
  kept: 'data, not noise',
} as const;

/** Whether a comment is one that we write beside rules, and so no person's. */
export function isOwnReason(comment: string): boolean {
  return [...Object.values(REASONS), ...SIGNALS.map(({ summary }) => summary)].includes(comment);
}

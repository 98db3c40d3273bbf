import type { Addition, PlacedProposal } from './addition';
import type { PlacedRule } from './file';

/** A rule that goes, and those that take its place. With none, it is removed. */
export interface Narrowing {
  readonly from: PlacedRule;
  readonly to: readonly PlacedProposal[];
}

/** A change to a deny-list. It is plain data. */
export interface RuleEdit {
  readonly additions: readonly Addition[];
  readonly narrowings: readonly Narrowing[];
  /** Why there is nothing safe to do. */
  readonly whyNot?: string | undefined;
  /** The selectors that find nothing in any fixture. */
  readonly unmatched?: readonly string[];
  /** Whether it is refused only because all is as it was asked for. */
  readonly isDone?: boolean;
}

/** The fields that a person calls noise or data. */
export interface FieldChoice {
  /** As reports print them, or bare names. */
  readonly selectors: readonly string[];
  /** The only fixtures that it holds for, from the project's folder. */
  readonly paths?: readonly string[] | undefined;
}

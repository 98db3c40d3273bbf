import { CURRENT_MEANING, type Meaning } from './meaning';
import { listRules, type Rule, type Rules } from './rule';
import { RuleState } from './rule-state';
import { customScheme, type Scheme } from './signed-url-schemes';

/** Valid rules, ready to apply. Making one costs little, but reusing one is quicker. */
export interface RuleSet {
  readonly rules: readonly Rule[];
  /** The state at the top of a document. */
  readonly start: RuleState;
  /** The project's own ways of signing URLs. */
  readonly ownSchemes: readonly Scheme[];
  readonly meaning: Meaning;
}

/** Joins valid rules from one or more sources, such as a deny-list and its overrides. */
export function compileRules(...sources: readonly Rules[]): RuleSet {
  const rules = sources.flatMap(listRules);
  const ownSchemes = sources.flatMap(({ signedUrlSchemes = [] }) => signedUrlSchemes.map(customScheme));
  return { rules, start: RuleState.start(rules), ownSchemes, meaning: CURRENT_MEANING };
}

/** Every way of signing URLs that some rules know, in the order in which they are tried. */
export function schemesOf({ ownSchemes, meaning }: RuleSet): readonly Scheme[] {
  return ownSchemes.length === 0 ? meaning.schemes : [...ownSchemes, ...meaning.schemes];
}

/** The rules under which the content fingerprint is the raw one. */
export const NO_RULES = compileRules();

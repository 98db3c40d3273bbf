import { listRules, type Rule, type Rules } from './rule';
import { RuleState } from './rule-state';
import { BUILT_IN_SCHEMES, customScheme, type Scheme } from './signed-url-schemes';

/** Valid rules, ready to apply. Making one costs little, but reusing one is quicker. */
export interface RuleSet {
  readonly rules: readonly Rule[];
  /** The state at the top of a document. */
  readonly start: RuleState;
  readonly schemes: readonly Scheme[];
}

/** Joins valid rules from one or more sources, such as a deny-list and its overrides. */
export function compileRules(...sources: readonly Rules[]): RuleSet {
  const rules = sources.flatMap(listRules);
  const custom = sources.flatMap(({ signedUrlSchemes = [] }) => signedUrlSchemes.map(customScheme));
  return { rules, start: RuleState.start(rules), schemes: [...custom, ...BUILT_IN_SCHEMES] };
}

/** The rules under which the content fingerprint is the raw one. */
export const NO_RULES = compileRules();

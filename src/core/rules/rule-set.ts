import { type Decompressor, DECOMPRESSORS } from './encodings/compression';
import { idPlaceholder, isFollowable } from './ids';
import type { Part } from './parts';
import { listRules, type Rule, type Rules } from './rule';
import { RuleState } from './rule-state';
import { BUILT_IN_SCHEMES, customScheme, type Scheme } from './signed-url-schemes';

/** What lock versions disagree on. */
export interface Meaning {
  readonly schemes: readonly Scheme[];
  readonly decompressors: readonly Decompressor[];
  /** What stands for a selected id. */
  readonly idPlaceholder: (parts: readonly Part[], isNumber: boolean) => Part;
  /** Whether an id is followed into other strings. */
  readonly isFollowable: (id: string) => boolean;
}

/** What rules mean in the lock version that is written today. */
export const CURRENT_MEANING: Meaning = {
  schemes: BUILT_IN_SCHEMES,
  decompressors: DECOMPRESSORS,
  idPlaceholder,
  isFollowable,
};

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

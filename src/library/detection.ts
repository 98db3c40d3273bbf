import { comparisonOf } from '../core/diff/compare';
import { canonicalBytes, fingerprintView } from '../core/fingerprint/fingerprint';
import { forEachCovered } from '../core/rules/coverage';
import type { Rule, Rules } from '../core/rules/rule';
import type { View } from '../core/rules/view';
import { otherRules } from '../project/compare/versions';
import { compiled, viewOfJson } from './views';

/** What `detectChange` found. */
export interface Detection {
  /** The content fingerprint, to store for next time. */
  readonly hash: string;
  /** Whether the data differs from what was stored; never on a first sight. */
  readonly changed: boolean;
  /** Whether nothing was stored. */
  readonly first: boolean;
}

/** A detection that remembers its rules. Store all of it, and pass it back next time. */
export interface DetectionRecord extends Detection {
  /** The rules that `hash` was made under. */
  readonly rules: Rules;
  /** Whether the stored record had other rules. `changed` then goes by those, so that a rule edit alone is no change. */
  readonly rulesChanged: boolean;
  /** The data as canonical JSON, only where a `tolerance` or a `shape` will need it. */
  readonly json?: string;
}

/** What was stored last time: a hash, or a record. Start a record with `{}`. */
export type Stored = string | Partial<DetectionRecord> | null | undefined;

/** Compares a view under `rules` with what was stored. */
export function detectIn(view: View, stored: Stored, rules: Rules = {}): Detection | DetectionRecord {
  const hash = fingerprintView(view);
  const needsData = needsBothVersions(view);
  if (typeof stored !== 'object' || stored === null) {
    if (needsData)
      throw new TypeError('a hash cannot settle a tolerance or a shape; store the whole result, and start with {}');
    return { hash, changed: Boolean(stored) && hash !== stored?.toLowerCase(), first: !stored };
  }
  const earlier = stored.rules && otherRules(compiled(stored.rules), view.rules);
  const facts = { first: !stored.hash, rules: structuredClone(rules), rulesChanged: earlier !== undefined };
  const json = needsData ? { json: canonicalBytes(view.document).toString() } : {};
  if (stored.json === undefined) {
    const comparable = earlier ? fingerprintView(view.under(earlier)) : hash;
    return { hash, changed: !facts.first && comparable !== stored.hash?.toLowerCase(), ...facts, ...json };
  }
  const before = viewOfJson(stored.json, rules);
  const { equal, drifts } = comparisonOf(before, view);
  // The earlier data stays the mark, so that drift does not add up.
  return equal && drifts
    ? { hash: fingerprintView(before), changed: false, ...facts, json: stored.json }
    : { hash, changed: !equal, ...facts, ...json };
}

function needsBothVersions(view: View): boolean {
  const isLoose = ({ kind }: Rule): boolean => kind === 'tolerance' || kind === 'shape';
  let found = false;
  if (view.rules.rules.some(isLoose)) forEachCovered(view, ({ rule }) => (found ||= isLoose(rule)));
  return found;
}

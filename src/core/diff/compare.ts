import { fingerprintView } from '../fingerprint/fingerprint';
import type { View } from '../rules/view';
import { haveOneForm, idFormOf } from '../text/id-forms';
import { DEFAULT_LIMITS, type Limits, type Method } from './place';
import { type Listener, Walk } from './walk';

/** Enough bytes to reach past an opening that all files share. It only decides which work comes first. */
const SAMPLE = 256;

/** What a comparison decided. */
export interface Comparison {
  /** Whether nothing differs, once all that a fingerprint cannot hold is allowed for. */
  readonly equal: boolean;
  readonly method: Method;
  /** How many numbers a tolerance cleared. */
  readonly toleratedCount: number;
  /** Whether it allowed a difference that could add up: one within a tolerance, or a `null` or empty list in a shape. */
  readonly drifts: boolean;
}

/**
 * Hands on each difference of two documents. There is none exactly when fingerprints match, or differ only in what
 * takes both versions to settle: a tolerance, a gap in a shape, a value that is no longer fresh, an id that has an odd form by chance, and a packed body.
 */
export function streamDifferences(old: View, fresh: View, limits: Limits, listener: Listener): Comparison {
  const [before, after] = withLastingIds(old, fresh);
  let differ: boolean | undefined;
  const fingerprintsDiffer = (): boolean => (differ ??= fingerprintView(before) !== fingerprintView(after));
  if (!looksEdited(before, after) && !fingerprintsDiffer())
    return { equal: true, method: 'aligned', toleratedCount: 0, drifts: false };
  const walk = new Walk(before, after, limits, listener);
  walk.run(fingerprintsDiffer);
  return { equal: walk.found === 0, method: walk.method, toleratedCount: walk.tolerated, drifts: walk.drifts };
}

/** How two views compare, for a caller that has no use for the differences. */
export function comparisonOf(before: View, after: View): Comparison {
  return streamDifferences(before, after, DEFAULT_LIMITS, { difference: () => undefined });
}

/**
 * Two views with what it takes both to know of their ids. An account that was made just before one recording is fresh
 * there and old in the next, so its id is data in both. A random id that spells a word is an id in both.
 */
export function withLastingIds(before: View, after: View): readonly [View, View] {
  const settled = (view: View, other: View): View => {
    const lasting = [...view.ids].filter(
      ([id, { kind }]) => kind === 'fresh' && other.agedIds.has(id) && !other.ids.has(id),
    );
    const chanceIds = chanceIdsOf(view, other);
    if (lasting.length + chanceIds.size === 0) return view;
    return view.under(view.rules, { lastingIds: new Set(lasting.map(([id]) => id)), chanceIds });
  };
  return [settled(before, after), settled(after, before)];
}

/** The words that only one version has, where the other has an id that their generator could have made. */
function chanceIdsOf(view: View, other: View): Set<string> {
  const words = [...view.words].filter((word) => !other.words.has(word));
  if (words.length === 0) return new Set();
  const byKind = new Map<string, string>();
  for (const id of other.ids.keys())
    if (!view.ids.has(id))
      byKind.set(`${id.length} ${idFormOf(id)} ${String(/[a-z]/.test(id))} ${String(/[A-Z]/.test(id))}`, id);
  const samples = [...byKind.values()];
  return new Set(words.filter((word) => samples.some((id) => id.length === word.length && haveOneForm(word, id))));
}

/** With no rule in play, files that start or end alike were likely edited, and hashing them first would be wasted. */
function looksEdited(before: View, after: View): boolean {
  const [a, b] = [before.document.bytes, after.document.bytes];
  if ((before.rules.start.reach | after.rules.start.reach) !== 0) return false;
  return a.subarray(0, SAMPLE).equals(b.subarray(0, SAMPLE)) || a.subarray(-SAMPLE).equals(b.subarray(-SAMPLE));
}

import { fingerprintView } from '../fingerprint/fingerprint';
import type { View } from '../rules/view';
import type { Limits } from './limits';
import type { Method } from './place';
import { type Listener, Walk } from './walk';

const SAMPLE = 256;

/** What a comparison decided. */
export interface Comparison {
  /** Whether nothing differs, once tolerances are applied. */
  readonly equal: boolean;
  readonly method: Method;
  /** How many numbers a tolerance cleared. */
  readonly toleratedCount: number;
}

/** Hands on each difference of two documents. Tolerance aside, there is none exactly when fingerprints match. */
export function streamDifferences(before: View, after: View, limits: Limits, listener: Listener): Comparison {
  let differ: boolean | undefined;
  const fingerprintsDiffer = (): boolean => (differ ??= fingerprintView(before) !== fingerprintView(after));
  if (!looksEdited(before, after) && !fingerprintsDiffer())
    return { equal: true, method: 'aligned', toleratedCount: 0 };
  const walk = new Walk(before, after, limits, listener);
  walk.run(fingerprintsDiffer);
  return { equal: walk.found === 0, method: walk.method, toleratedCount: walk.cleared };
}

/** With no rule in play, files that start or end alike were likely edited, and hashing them first would be wasted. */
function looksEdited(before: View, after: View): boolean {
  const [a, b] = [before.document.bytes, after.document.bytes];
  if ((before.rules.start.reach | after.rules.start.reach) !== 0) return false;
  return a.subarray(0, SAMPLE).equals(b.subarray(0, SAMPLE)) || a.subarray(-SAMPLE).equals(b.subarray(-SAMPLE));
}

import { fingerprintView } from '../fingerprint/fingerprint';
import type { Path } from '../json/value';
import type { Tolerance } from '../rules/rule';
import type { View } from '../rules/view';
import type { Method } from './change';
import { DEFAULT_LIMITS, type Limits } from './limits';
import { type Difference, pathOf } from './place';
import { type Listener, Walk } from './walk';

const SAMPLE = 256;

/** A number that moved no further than a rule allows. */
export interface Tolerated {
  readonly path: Path;
  readonly tolerance: Tolerance;
}

/** What a comparison decided. */
export interface Verdict {
  /** Whether nothing differs, once tolerances are applied. */
  readonly equal: boolean;
  readonly method: Method;
  /** How many numbers a tolerance cleared. */
  readonly toleratedCount: number;
}

/** How two documents differ. Both lists stop at the `listed` limit. */
export interface Comparison extends Verdict {
  readonly differences: readonly Difference[];
  readonly tolerated: readonly Tolerated[];
}

/** Compares two documents under their rules. Tolerance aside, they are equal exactly when their fingerprints are. */
export function compareViews(before: View, after: View, given: Partial<Limits> = {}): Comparison {
  const limits = { ...DEFAULT_LIMITS, ...given };
  const differences: Difference[] = [];
  const tolerated: Tolerated[] = [];
  const verdict = streamDifferences(before, after, limits, {
    difference(difference) {
      if (differences.length < limits.listed) differences.push(difference);
    },
    tolerated(place, tolerance) {
      if (tolerated.length < limits.listed) tolerated.push({ path: pathOf(place), tolerance });
    },
  });
  return { ...verdict, differences, tolerated };
}

/** As `compareViews`, but hands each difference on and keeps none. */
export function streamDifferences(before: View, after: View, limits: Limits, listener: Listener): Verdict {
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

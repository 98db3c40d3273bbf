import { streamDifferences, type Comparison } from '../diff/compare';
import type { Limits } from '../diff/limits';
import type { Difference } from '../diff/place';
import type { View } from '../rules/view';
import type { Noise } from './noise';
import { NoiseJudge } from './noise-judge';

/** Differences are judged together, since one explains another, but no more than this many are held at once. */
const BATCH = 10_000;

/** Compares two documents, and hands on each difference with the noise that it looks like, if any. */
export function forEachFinding(
  before: View,
  after: View,
  limits: Limits,
  take: (difference: Difference, noise: Noise | undefined) => void,
): Comparison {
  const judge = new NoiseJudge(before, after);
  let batch: Difference[] = [];
  const flush = (): void => {
    judge.judge(batch).forEach((noise, at) => take(batch[at], noise));
    batch = [];
  };
  const verdict = streamDifferences(before, after, limits, {
    difference(difference) {
      if (batch.push(difference) === BATCH) flush();
    },
    covered: (place) => judge.noteCovered(place),
  });
  flush();
  return verdict;
}

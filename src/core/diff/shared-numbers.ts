import { fingerprintView } from '../fingerprint/fingerprint';
import { numberIds } from '../fingerprint/id-numbers';
import { idsIn } from '../rules/parts';
import type { View } from '../rules/view';
import { streamDifferences } from './compare';
import { DEFAULT_LIMITS } from './limits';

/** Numbers for the ids of two versions, the same for an id and the one that took its place. */
export function sharedIdNumbers(
  before: View,
  after: View,
): readonly [ReadonlyMap<string, number>, ReadonlyMap<string, number>] {
  const [olds, own] = [numberIds(before), numberIds(after)];
  if (olds.size === 0 || fingerprintView(before) === fingerprintView(after)) return [olds, own];
  const news = new Map<string, number>();
  const taken = new Set<number>();
  const give = (id: string | undefined, number: number | undefined): void => {
    if (id === undefined || number === undefined || news.has(id) || taken.has(number)) return;
    news.set(id, number);
    taken.add(number);
  };
  for (const id of own.keys()) give(id, olds.get(id));
  streamDifferences(before, after, DEFAULT_LIMITS, {
    difference: () => undefined,
    covered(place) {
      const fresh = idsIn(place.after.parts());
      idsIn(place.before.parts()).forEach((id, at) => give(fresh.at(at), olds.get(id)));
    },
  });
  let next = olds.size;
  for (const id of own.keys()) if (!news.has(id)) give(id, ++next);
  return [olds, news];
}

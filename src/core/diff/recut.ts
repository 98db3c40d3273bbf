import { guessRecut } from '../rules/streams/recut';
import type { Likeness } from './likeness';
import { inside } from './openings';
import type { Pair } from './place';

/** Two recordings of a stream as what they say, where they were cut in two ways and no rule reads them so. */
export function recutPair(pair: Pair, likeness: Likeness): Pair | undefined {
  const { name, before, after } = pair;
  const opened = guessRecut(name, before, after);
  if (!opened || likeness.alike(before, after)) return undefined;
  return inside(pair, before.asStream(opened), after.asStream(opened), opened);
}

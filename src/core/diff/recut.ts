import { guessRecut } from '../rules/streams/recut';
import type { Likeness } from './likeness';
import type { Pair } from './place';

/** Two recordings of a stream as what they say, where they were cut in two ways and no rule reads them so. */
export function recutPair(pair: Pair, likeness: Likeness): Pair | undefined {
  const { name, before, after, guessed } = pair;
  const opened = guessRecut(name, before, after);
  if (!opened || likeness.alike(before, after)) return undefined;
  return {
    parent: pair,
    step: undefined,
    name,
    before: before.asStream(opened),
    after: after.asStream(opened),
    opened,
    guessed,
  };
}

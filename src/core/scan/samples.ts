import { oncePerObject } from '../json/collections';
import type { Field } from '../recording/field';
import type { View } from '../rules/view';
import { valuesOf } from '../secrets/find';
import { Occurrences } from '../secrets/occurrences';
import { SHORTEST_SECRET } from '../text/real-secrets';
import { isSecretName, tellingName } from '../text/secret-names';
import { shortenString, stub } from '../text/secrets';
import { readTime } from '../text/times';
import { looksRandom } from '../text/tokens';
import { Judge } from './judge';

/** A value for a person to judge by. Whatever may be a secret, named so or not, is shortened. */
export function sampleOf(field: Field, text: string): string {
  const name = tellingName(field.path);
  const isPlain = !isSecretName(name) && readTime(text) !== undefined;
  const safe = isPlain
    ? text
    : !looksRandom(text)
      ? shortenString(name, text)
      : isSecretName(name)
        ? stub(text)
        : startOf(text);
  const line = safe.replace(/\s+/g, ' ');
  // A copy, since a slice would keep all of its document's text in memory.
  return structuredClone(line.length > LONGEST_SAMPLE ? `${line.slice(0, LONGEST_SAMPLE).toWellFormed()}…` : line);
}

/** A sample shares one line with its rule. */
const LONGEST_SAMPLE = 32;
/** This takes in a prefix such as `cs_test_`, and the start of what follows. */
const LONGEST_START = 12;

/** Enough of a random value to know its kind by, and too little to use. */
function startOf(text: string): string {
  return `${text.slice(0, Math.min(LONGEST_START, text.length / 3))}…`;
}

/** A string of a file with its secrets shortened, also those that recur in it with no name to give them away. */
export function shortenIn(view: View, name: string, text: string): string {
  const shortened = shortenString(name, text);
  return shortened.length < SHORTEST_SECRET ? shortened : finderOf(Judge.of(view)).replace(shortened, stub);
}

const finderOf = oncePerObject(({ secrets }: Judge) => new Occurrences(secrets.flatMap(valuesOf)));

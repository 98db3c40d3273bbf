import type { Field } from '../recording/field';
import { isSecretName, tellingName } from '../text/secret-names';
import { shortenString, stub } from '../text/secrets';
import { readTime } from '../text/times';
import { looksRandom } from '../text/tokens';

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

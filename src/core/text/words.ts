const REMEMBERED = 20_000;

const wordsByName = new Map<string, string>();

/** A member name as words in lower case, whatever its style: `X-Request-ID` and `xRequestId` give `x request id`. */
export function wordsOf(name: string): string {
  let words = wordsByName.get(name);
  if (words !== undefined) return words;
  words = name
    .slice(-100)
    .replace(/(?<=[a-z\d])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z](?![A-Z\W_]|$))|[^A-Za-z\d]+/g, ' ')
    .trim()
    .toLowerCase();
  if (wordsByName.size >= REMEMBERED) wordsByName.clear();
  wordsByName.set(name, words);
  return words;
}

/**
 * A regex for a name's words, from alternatives. A space also matches none, so `request id` takes `requestid`, and
 * `_` is a space that must be there.
 */
export function wordPattern(...alternatives: string[]): RegExp {
  return new RegExp(alternatives.join('|').replaceAll(' ', ' ?').replaceAll('_', ' '));
}

/** A number with its noun: `1 fixture`, `2 fixtures`. */
export function counted(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? '' : 's'}`;
}

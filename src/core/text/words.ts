const REMEMBERED = 5000;
const wordsByName = new Map<string, string>();

/** A member name as words in lower case, whatever its style: `X-Request-ID` and `xRequestId` give `x request id`. */
export function wordsOf(name: string): string {
  let words = wordsByName.get(name);
  if (words !== undefined) return words;
  words = name
    .slice(-100)
    .replace(/(?<=[a-z\d])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z]{2})/g, ' ')
    .replace(/[^A-Za-z\d]+/g, ' ')
    .trim()
    .toLowerCase();
  if (wordsByName.size >= REMEMBERED) wordsByName.clear();
  wordsByName.set(name, words);
  return words;
}

/** A regex that matches what any of some others does. */
export function anyOf(...regexes: readonly RegExp[]): RegExp {
  return new RegExp(regexes.map(({ source }) => source).join('|'));
}

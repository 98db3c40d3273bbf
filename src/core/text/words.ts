import { remembering } from '../json/collections';

/** A name's last words say what it is, and a name may be a whole document. */
const TELLING_END = 100;

/** A member name as words in lower case, whatever its style: `X-Request-ID` and `xRequestId` give `x request id`. */
export const wordsOf = remembering((name) =>
  name
    .slice(-TELLING_END)
    .replace(/(?<=[a-z\d])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z](?![A-Z\W_]|$))|[^A-Za-z\d]+/g, ' ')
    .trim()
    .toLowerCase(),
);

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

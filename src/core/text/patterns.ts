import { isUuid, UUID_SOURCE } from './id-forms';
import { haveSameSeparators, piecesOf } from './runs';
import { isStamp, SURELY_HEX } from './tokens';

/** Fewer digits may be a year or a code, whose length is fixed. */
const SHORTEST_SERIAL = 5;

/** Text as a regex that matches it alone. */
export function literal(text: string): string {
  return text.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&');
}

/** A regex for the place just after a name, which never takes the end of a longer name: `t=` is not `start=`. */
export function afterLead(lead: string): string {
  return `(?<=${/^\w/.test(lead) ? String.raw`(?:^|[^\w.-])` : ''}${literal(lead)})`;
}

/** A regex for any token that the maker of these could give, where a name stands before it. */
export function alphabetOf(...tokens: string[]): string {
  if (tokens.every(isUuid)) return UUID_SOURCE;
  const all = tokens.join('');
  if (/^\d+$/.test(all)) return String.raw`\d+\b`;
  const marks = /[+/=%]/.test(all) ? `${all}+=%` : all;
  return `[\\w${literal([...new Set(marks.match(/[^\w-]/g))].sort().join(''))}-]+`;
}

/** The same where nothing but its own build marks a token: words that all these share stay, and lengths count. */
export function outlineOf(...tokens: string[]): string | undefined {
  if (tokens.every(isUuid)) return String.raw`\b${UUID_SOURCE}\b`;
  const [first, ...others] = tokens.map(piecesOf);
  if (!others.every((other) => haveSameSeparators(first, other))) return undefined;
  const outline = first.map((piece, at) => {
    const words = [piece, ...others.map((other) => other[at])];
    const isFixed =
      at % 2 === 1 ||
      (first.length > 1 && /^[a-z]*$/i.test(piece) && at === 0 && words.every((word) => word === piece));
    return isFixed ? literal(piece) : classOf(words);
  });
  return String.raw`\b${outline.join('')}\b`;
}

function classOf(words: readonly string[]): string {
  const lengths = words.map(({ length }) => length);
  const [shortest, longest] = [Math.min(...lengths), Math.max(...lengths)];
  const all = words.join('');
  // A serial number outgrows its length; a time does not.
  if (/^\d+$/.test(all) && shortest >= SHORTEST_SERIAL)
    return isStamp(words[0]) || /^20\d{6}$/.test(words[0]) ? `\\d{${shortest}}` : `\\d{${shortest - 1},}`;
  const length = shortest === longest ? `{${shortest}}` : `{${shortest},${longest}}`;
  return (/^[\da-f]+$/.test(all) && all.length >= SURELY_HEX ? '[0-9a-f]' : '[0-9A-Za-z]') + length;
}

import { isSecretName, secrecyOf } from './secret-names';

// The upper bounds in these patterns keep a search linear in a long text.
const QUOTE = String.raw`\\{0,8}["']|%22|&quot;`;
const NAME = String.raw`(?<![\w.-])(?:%[\dA-F]{2})?([\w.-]{1,60}?)`;
const TAG_END = String.raw`(?:(?:${QUOTE})|</\w+>\s*<[\w:]*(?:[Vv]alue|string)|(?: [\w:]+=(?:"[^"<>]*"|'[^'<>]*')){1,4})?>`;
/** What may stand between a name and its value, with what then ends a value that has no quotes. */
const SIGNS: readonly (readonly [sign: string, end: RegExp])[] = [
  // A multipart field, and the `name` and `value` of an XML element or of broken JSON.
  [String.raw`"(?:\r?\n[\w-]+: [^\r\n]*){0,4}\r?\n\r?\n`, /\r?\n--|$/g],
  [String.raw`(?:${QUOTE}),? ?(?:${QUOTE})?[Vv]alue(?:${QUOTE})? ?[=:] ?`, /\s|$/g],
  [String.raw`${TAG_END}<!\[CDATA\[`, /\]\]>|$/g],
  [TAG_END, /<|$/g],
  [String.raw`(?:\]|%5D)?(?:=(?![> ])|%3[Dd])`, /[\s&;,"'<>)\\]|%26|$/g],
  [String.raw`(?:${QUOTE})?(?:[ \t]{0,20}(?:=>|:=|=|:|%3A)[ \t]{0,20})(?:\[ ?)?`, /[\r\n,;"'<>)}\\]|$/g],
  [String.raw`(?<=--[\w-]+) `, /\s|$/g],
];
/** What each of those holds. Most texts have none, and are spared the search. */
const ANY_SIGN = /[=:>\n]|%3|--/;
const NAMED = new RegExp(`${NAME}(?:${SIGNS.map(([sign]) => `(${sign})`).join('|')})((?:${QUOTE}){1,3})?`, 'g');

/**
 * Shows `take` the value after each name that may be a secret's: in a query, a header line, JSON, XML, GraphQL or a
 * config file. Where it gives `true`, the search goes on after that value.
 */
export function forEachNamedValue(text: string, take: (name: string, value: string, start: number) => boolean): void {
  if (!ANY_SIGN.test(text)) return;
  for (let from = 0; ;) {
    NAMED.lastIndex = from;
    const found = NAMED.exec(text);
    if (!found) return;
    const name = found[1];
    const start = NAMED.lastIndex;
    // What follows a harmless name may hold the name of a secret, as an element's attributes do.
    from = found.index + name.length;
    if (secrecyOf(name) === undefined) continue;
    const quote = found.at(-1);
    const sign = SIGNS.findIndex((_, index) => found.at(index + 2) !== undefined);
    const value = text.slice(start, start + lengthOfValue(text.slice(start), name, quote, SIGNS[sign][1]));
    // After a colon comes prose as often as a secret.
    const isProse = found[0].endsWith(': ') && secrecyOf(name) !== 'password' && /^[A-Za-z]?[a-z ]*[.!]?$/.test(value);
    if ((quote || !(isProse || /^[{[$]/.test(value))) && take(name, value, start)) from = start + value.length;
  }
}

function lengthOfValue(rest: string, name: string, quote: string | undefined, end: RegExp): number {
  if (!isSecretName(name)) return /^[\w+/=%.~-]{0,512}/.exec(rest)?.[0].length ?? 0;
  if (quote === undefined) return rest.search(/cookie$/i.test(name) ? /[\r\n"]|$/ : end);
  let close = rest.indexOf(quote);
  while (close > 0 && rest[close - 1] === '\\') close = rest.indexOf(quote, close + 1);
  return close < 0 ? rest.length : close;
}

import { scalarText } from '../json/value';
import { afterLead } from '../text/patterns';
import { COOKIE_ATTRIBUTE, isSecretName } from '../text/secret-names';
import { Ms, readTime } from '../text/times';
import { hasRandomCase, isPlausibleId, isScrubbed, looksRandom } from '../text/tokens';
import { namedPiece, type Sign, type Signal } from './signal';

const HEADER = /^(?:set)?cookies?2?$/;
/** A cookie's name and value. More than 100 characters before a `=` are data, and no name. */
const COOKIE = /(?:^|[;,] ?)([\w.%~|-]{1,100})=([^;,\s]+)/g;
const EXPIRY = String.raw`(?<=\b[Ee]xpires=)\w{3,9}, \d\d?[ -]\w{3}[ -](?:20\d\d|[0-6]\d) [\d:]{8}`;
/** A fixed date is at midnight or a second beside it: one that deletes the cookie, or "never". */
const BESIDE_MIDNIGHT = Ms.Second;
/** Eight digits spell a day or more, and `01T10` is part of a time. */
const HOLDS_TIME = /\d{8}|\d\dT\d\d/;
/** A setting, such as a language or a theme, is shorter than this. */
const SHORTEST_UNNAMED_ID = 20;

/** A long value may not become `undefined` or `deleted`. */
const NO_WORD = '{10,}';

/** A cookie's generated value, and its expiry. Its name and flags are data. */
export const cookie: Signal = {
  kind: 'cookie',
  summary: 'session cookie',
  names: ({ plain }) => HEADER.test(plain) || plain === 'value',
  provesRecording: true,
  detect({ parent, step, text }, recording) {
    // Some recorders take cookies apart: `cookies: [{ name, value }]`.
    const name = step === 'value' && parent?.name.plain === 'cookies' ? scalarText(parent.member('name')) : '';
    if (name === '' || !isGenerated(name, text) || !recording.isResponse) return undefined;
    return { reason: 'it is a cookie with a generated value', effect: { kind: 'mask' } };
  },
  detectPieces: ({ name, text }, recording) =>
    HEADER.test(name.plain) && recording.isRecorded ? [...valuesIn(text), ...expiriesIn(text)] : [],
};

/** Whether a name is that of a header with cookies in it, which no rule may hide whole. */
export function isCookieHeader(plainName: string): boolean {
  return HEADER.test(plainName);
}

function valuesIn(text: string): Sign[] {
  return [...text.matchAll(COOKIE)].flatMap(({ index, 0: whole, 1: name, 2: value }) => {
    if (COOKIE_ATTRIBUTE.test(name) || !isGenerated(name, value)) return [];
    const end = index + whole.length;
    const regex = `${afterLead(`${name}=`)}[^;,\\s]${value.length >= SHORTEST_UNNAMED_ID ? NO_WORD : '+'}`;
    return namedPiece('it holds a cookie with a generated value', regex, end - value.length, end);
  });
}

function expiriesIn(text: string): Sign[] {
  return [...text.matchAll(new RegExp(EXPIRY, 'g'))].flatMap(({ index, 0: date }) => {
    const time = readTime(date);
    if (time === undefined || Math.min(time % Ms.Day, Ms.Day - (time % Ms.Day)) <= BESIDE_MIDNIGHT) return [];
    return namedPiece("it holds a cookie's expiry", EXPIRY, index, index + date.length);
  });
}

function isGenerated(name: string, value: string): boolean {
  if (looksRandom(value)) return true;
  const isSession = isSecretName(name) || /sess/i.test(name);
  if (isSession && (isPlausibleId(value) || hasRandomCase(value))) return true;
  return (
    (HOLDS_TIME.test(value) && !isScrubbed(value)) || (value.length >= SHORTEST_UNNAMED_ID && isPlausibleId(value))
  );
}

import { Ms } from './times';
import { endsInState, isWords } from './words';

// What this file decides enters fingerprints, so changing it takes a new lock version.

/** A UUID, as a regex's source. */
export const UUID_SOURCE = String.raw`[\da-fA-F]{8}(?:-[\da-fA-F]{4}){3}-[\da-fA-F]{12}`;

const UUID = new RegExp(`^${UUID_SOURCE}$`);
const HOLDS_UUID = new RegExp(UUID_SOURCE);
/** Lower-case words, or a few capitals before a plain number, as in `INV-0001`. More capitals may be random. */
const PREFIX = /^(?:(?:[a-z]{2,12}[_-])+|[A-Z]{2,5}[_-](?=[\d-]{4,}$))/;
/** Groups such as `abc-d2e-f3g` are all random, though the first may have no digit. `us-east-1` is not so. */
const SHORT_GROUPS =
  /^(?![a-z-]+[\d-]+$)(?:[a-z\d]{2,5}(?:-[a-z\d]{2,5}){2,}|[a-z\d]{3}-[a-z\d]{3}|[a-z\d]{4}-[a-z\d]{4})$/;
const NO_ID = /^(?:undefined|null|nil|none|nan|\[object Object\]|-1|[0-]*)$/i;
const UUID_LENGTH = 36;
/** Up to these lengths, random letters spell a word in more than one id of ten thousand. */
const LONGEST_CHANCE_WORD = { inOneCase: 16, inBothCases: 7 };
/** URL-safe base64 starts with a word of this length and a `_` or `-` in about one token of ten thousand. */
const SHORTEST_SURE_PREFIX = 4;
const NUMBERED = /^(?:[A-Za-z]*[_:-]?\d{4,}|\d+|\d{4}-\d\d-\d\d.*)$/;
const LONG_TOKEN = /^(?=.*\d[A-Za-z]+\d)[\w-]{12,}$/;

/** Whether a text is a UUID and nothing else. */
export function isUuid(text: string): boolean {
  return text.length === UUID_LENGTH && UUID.test(text);
}

/** Whether a text is what a bug leaves where an id should be, such as `undefined` or `0`. */
export function isMissingId(text: string): boolean {
  return NO_ID.test(text);
}

/** Whether a generator could have made a text that stands where an id should. A word is no id. */
export function isId(text: string): boolean {
  return !isMissingId(text) && !isWords(text);
}

/** An id's prefix and family: `cs_test_token`, `UUID`, or `text` for one with spaces. Digits alone are a token too. */
export function idFormOf(id: string): string {
  if (/\s/.test(id)) return 'text';
  const head = id.slice(0, -UUID_LENGTH);
  const endsInUuid = isUuid(id.slice(head.length)) && (head === '' || /[_-]$/.test(head));
  return endsInUuid ? `${prefixOf(head)}UUID` : `${prefixOf(id)}token`;
}

/** All the words before the random part. */
function prefixOf(id: string): string {
  const prefix = PREFIX.exec(id)?.[0] ?? '';
  return prefix.endsWith('-') && SHORT_GROUPS.test(id) ? '' : prefix;
}

/** Whether two ids could come from one generator. By chance, a random token can seem to have a prefix, or be a word. */
export function haveOneForm(a: string, b: string): boolean {
  if (!isId(a)) return isId(b) && isWordByChance(a, b);
  if (!isId(b)) return isWordByChance(b, a);
  const [first, second] = [idFormOf(a), idFormOf(b)];
  if (first === second) return true;
  if (a.length !== b.length || !first.endsWith('token') || !second.endsWith('token')) return false;
  const [short, long] = [prefixOf(a), prefixOf(b)].sort((one, other) => one.length - other.length);
  const more = long.slice(short.length);
  return long.startsWith(short) && !(more.length > SHORTEST_SURE_PREFIX && isWords(more));
}

/** Whether the generator of an id could have made a word as well: it has the same layout, and letters of the same case. */
function isWordByChance(word: string, id: string): boolean {
  if (word.length !== id.length || isMissingId(word) || endsInState(word)) return false;
  // The id may be a word that is oddly spelt, and one word in place of another is a change.
  if (isWords(id, true)) return false;
  const layoutOf = (text: string): string => text.replace(/[A-Za-z\d]/g, 'x');
  const prefix = prefixOf(id);
  if (layoutOf(word) !== layoutOf(id) || !word.startsWith(prefix)) return false;
  const [random, letters] = [id, word].map((text) => text.slice(prefix.length));
  const [hasLower, hasUpper] = [/[a-z]/.test(random), /[A-Z]/.test(random)];
  if (hasLower && hasUpper) return random.length <= LONGEST_CHANCE_WORD.inBothCases;
  const isInOneCase = hasLower ? letters === letters.toLowerCase() : hasUpper && letters === letters.toUpperCase();
  return isInOneCase && random.length <= LONGEST_CHANCE_WORD.inOneCase;
}

/** Whether a member's name is plainly an id, a number or a date, and so names a record and not a field. */
export function isRecordKey(name: string): boolean {
  return /\d/.test(name) && (NUMBERED.test(name) || LONG_TOKEN.test(name) || HOLDS_UUID.test(name));
}

const GREGORIAN_TO_1970 = 12_219_292_800_000;
const CROCKFORD = '0123456789ABCDEFGHJKMNPQRSTVWXYZ';
const MAY_BE_TIMED = /^(?:[A-Za-z]{1,12}_)?(?:[\dA-Za-z]{24}|[\dA-Fa-f]{8}-.{4}-[17])/;
const ANY_PREFIX = /^[A-Za-z]{1,12}_/;
const TIMED_UUID = /^[\da-f]{8}-?[\da-f]{4}-?[17][\da-f]{3}-?[89ab][\da-f]{3}-?[\da-f]{12}$/i;
const OBJECT_ID = /^[\da-f]{24}$/;
const ULID = /^0[\dA-HJKMNP-TV-Z]{25}$/i;

/** When an id says it was made: UUIDs of versions 1 and 7, ObjectIds and ULIDs, with or without a `prefix_`. */
export function timeInId(text: string): number | undefined {
  // An ObjectId is the shortest of them, and most texts are spared the search.
  if (text.length < 24 || !MAY_BE_TIMED.test(text)) return undefined;
  const id = text.replace(ANY_PREFIX, '');
  if (OBJECT_ID.test(id)) return parseInt(id.slice(0, 8), 16) * Ms.Second;
  if (ULID.test(id))
    return Array.from(id.slice(0, 10).toUpperCase()).reduce((time, unit) => time * 32 + CROCKFORD.indexOf(unit), 0);
  if (!TIMED_UUID.test(id)) return undefined;
  const hex = id.replaceAll('-', '');
  if (hex[12] === '7') return parseInt(hex.slice(0, 12), 16);
  return parseInt(hex.slice(13, 16) + hex.slice(8, 12) + hex.slice(0, 8), 16) / 10_000 - GREGORIAN_TO_1970;
}

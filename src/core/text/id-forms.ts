import { Ms } from './times';

// What this file decides enters fingerprints, so changing it takes a new lock version.

/** A UUID, as a regex's source. */
export const UUID_SOURCE = String.raw`[\da-fA-F]{8}(?:-[\da-fA-F]{4}){3}-[\da-fA-F]{12}`;

const UUID = new RegExp(`^${UUID_SOURCE}$`);
const HOLDS_UUID = new RegExp(UUID_SOURCE);
const PREFIX = /^(?:[a-z]{2,12}|[A-Z]{2,12})[_-]/;
const NO_ID = /^(?:undefined|null|nil|none|nan|\[object Object\])$/i;
const NUMBERED = /^(?:[A-Za-z]*[_:-]?\d{4,}|\d+|\d{4}-\d\d-\d\d.*)$/;
const LONG_TOKEN = /^(?=.*\d[A-Za-z]+\d)[\w-]{12,}$/;

/** Whether a text is a UUID and nothing else. */
export function isUuid(text: string): boolean {
  return text.length === 36 && UUID.test(text);
}

/** Whether a text is what a bug leaves where an id should be, such as `undefined`. */
export function isMissingId(text: string): boolean {
  return NO_ID.test(text);
}

/** An id's prefix and family: `ord_token`, `UUID`, or `text` for one with spaces. Digits alone are a token too. */
export function idFormOf(id: string): string {
  if (isUuid(id)) return 'UUID';
  if (/\s/.test(id)) return 'text';
  const prefix = PREFIX.exec(id)?.[0] ?? '';
  return prefix + (isUuid(id.slice(prefix.length)) ? 'UUID' : 'token');
}

/** Whether two ids could come from one generator. A random token in URL-safe base64 can seem to have a prefix. */
export function haveOneForm(a: string, b: string): boolean {
  const [first, second] = [idFormOf(a), idFormOf(b)];
  if (first === second) return isMissingId(a) === isMissingId(b);
  return a.length === b.length && first.length !== second.length && first.endsWith('token') && second.endsWith('token');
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

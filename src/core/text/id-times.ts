import { Ms } from './times';

const GREGORIAN_TO_1970 = 12_219_292_800_000;
const CROCKFORD = '0123456789ABCDEFGHJKMNPQRSTVWXYZ';
const MAY_BE_TIMED = /^(?:[A-Za-z]{1,12}_)?(?:[\dA-Za-z]{24}|[\dA-Fa-f]{8}-.{4}-[17])/;
const PREFIX = /^[A-Za-z]{1,12}_/;
const TIMED_UUID = /^[\da-f]{8}-?[\da-f]{4}-?[17][\da-f]{3}-?[89ab][\da-f]{3}-?[\da-f]{12}$/i;
const OBJECT_ID = /^[\da-f]{24}$/;
const ULID = /^0[\dA-HJKMNP-TV-Z]{25}$/i;

/** When an id says it was made: UUIDs of versions 1 and 7, ObjectIds and ULIDs, with or without a `prefix_`. */
export function timeInId(text: string): number | undefined {
  if (text.length < 24 || text.length > 49 || !MAY_BE_TIMED.test(text)) return undefined;
  const id = text.replace(PREFIX, '');
  if (OBJECT_ID.test(id)) return parseInt(id.slice(0, 8), 16) * Ms.Second;
  if (ULID.test(id))
    return Array.from(id.slice(0, 10).toUpperCase()).reduce((time, unit) => time * 32 + CROCKFORD.indexOf(unit), 0);
  if (!TIMED_UUID.test(id)) return undefined;
  const hex = id.replaceAll('-', '');
  if (hex[12] === '7') return parseInt(hex.slice(0, 12), 16);
  return parseInt(hex.slice(13, 16) + hex.slice(8, 12) + hex.slice(0, 8), 16) / 10_000 - GREGORIAN_TO_1970;
}

import { Ascii } from '../json/tape';

/** What a scalar's bytes allow it to be. Most have no mark, and are passed over before any text is made of them. */
export const enum Look {
  /** An id that another field leads: it has a digit, or is one long word. */
  Id = 1,
  /** A time, or an id that holds one. */
  Time = 2,
  /** A text in which some piece moves. */
  Pieces = 4,
  /** A text with a query, which may be signed. */
  Query = 8,
  /** A text with a word as long as a key, or with a named value. */
  Secret = 16,
  Any = 31,
}

const enum Byte {
  Digit = 1,
  /** Ends a word. */
  Break = 2,
  Colon = 4,
  /** Leads a named value. */
  Lead = 8,
  Query = 16,
  Escape = 32,
  Slash = 64,
}

/** The shortest id that is followed, a day, a token that may hold a time, digits that may spell one, and a key. */
const SHORTEST = { id: 6, time: 10, token: 20, run: 8, key: 16 };
/** No time or timed id is longer, and no UTC time in nanoseconds is longer than the second. */
const LONGEST_TIME = 80;
const LONGEST_UTC_TIME = 30;
const [UPPER_T, UPPER_Z] = Buffer.from('TZ');
const KINDS = new Uint8Array(256);
for (const [letters, kind] of [
  ['0123456789', Byte.Digit],
  [' .', Byte.Break],
  [':', Byte.Colon],
  ["=<%'", Byte.Lead],
  ['?', Byte.Query],
  ['/', Byte.Slash],
  ['\\', Byte.Escape],
] as const) {
  for (const byte of Buffer.from(letters)) KINDS[byte] = kind;
}

/** The looks of the scalar that is spelt between these offsets. */
export function looksOf(bytes: Uint8Array, start: number, end: number): number {
  const length = end - start;
  if (length < SHORTEST.id) return 0;
  return bytes[start] === Ascii.Quote ? stringLooks(bytes, start + 1, end - 1) : numberLooks(bytes, start, end);
}

function numberLooks(bytes: Uint8Array, start: number, end: number): number {
  if (end - start < SHORTEST.time) return Look.Id;
  let whole = start;
  while (whole < end && KINDS[bytes[whole]] === Byte.Digit) whole++;
  // Java writes a time as 1.71455864E9.
  const hasExponent = whole === start + 1 && bytes[whole] === Ascii.Dot && bytes[start] <= Ascii.Zero + 2;
  return whole - start >= SHORTEST.time || hasExponent ? Look.Id | Look.Time : Look.Id;
}

function stringLooks(bytes: Uint8Array, start: number, end: number): number {
  let kinds = 0;
  let digits = 0;
  let run = 0;
  let hasLongRun = false;
  let wordStart = start;
  let hasLongWord = false;
  for (let at = start; at < end; at++) {
    const kind = KINDS[bytes[at]];
    if (kind === Byte.Digit) {
      digits++;
      run++;
      hasLongRun ||= run >= SHORTEST.run;
    } else {
      run = 0;
      if (kind === 0) continue;
      hasLongWord ||= at - wordStart >= SHORTEST.key;
      wordStart = at + 1;
      if (kind !== Byte.Colon || bytes[at + 1] !== Ascii.Slash) kinds |= kind;
    }
  }
  if (kinds & Byte.Escape) return Look.Any;
  const length = end - start;
  if (length <= LONGEST_UTC_TIME && digits * 2 > length && bytes[start + 10] === UPPER_T && bytes[end - 1] === UPPER_Z)
    return Look.Id | Look.Time;
  const isToken = length >= SHORTEST.token && (kinds & Byte.Break) === 0;
  const isTime =
    length >= SHORTEST.time && length <= LONGEST_TIME && (isToken || kinds & Byte.Colon || digits * 2 > length);
  return (
    (digits > 0 || (length >= SHORTEST.time && (kinds & Byte.Break) === 0) || kinds & Byte.Slash ? Look.Id : 0) |
    (isTime ? Look.Time : 0) |
    (hasLongRun || kinds & (Byte.Colon | Byte.Lead) ? Look.Pieces : 0) |
    (kinds & Byte.Query ? Look.Query : 0) |
    (hasLongWord || end - wordStart >= SHORTEST.key || kinds & (Byte.Colon | Byte.Lead) ? Look.Secret : 0)
  );
}

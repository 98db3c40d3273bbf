/* eslint-disable @typescript-eslint/no-duplicate-enum-values -- kinds of token name the same slot differently */

/**
 * The tape is a flat list of byte offsets into the input, in source order. A token is an index into it.
 *
 *     scalar     start, end
 *     key        start, end, next key in canonical order (0 after the last); its value follows
 *     container  start, end, token after it, first key in canonical order (object) or length (array)
 *
 * A negative `end` is the complement of the real one, and is a flag: a scalar is not spelt canonically, a key
 * holds an escape, a container is folded (its contents are left off the tape, to be read again on demand).
 */
export const enum Slot {
  End = 1,
  NextKey = 2,
  After = 2,
  FirstKey = 3,
  Length = 3,
}

/** How many slots each kind of token takes. */
export const enum Width {
  Scalar = 2,
  Key = 3,
  Container = 4,
}

/** The offset just past a token's text. */
export function endOf(tape: Int32Array, token: number): number {
  const end = tape[token + Slot.End];
  return end < 0 ? ~end : end;
}

/** Whether a value that starts with this byte is an object or an array. */
export function opensContainer(byte: number): boolean {
  return (byte | 0x20) === 0x7b;
}

/** The token that follows a value and all it holds. */
export function tokenAfter(bytes: Uint8Array, tape: Int32Array, token: number): number {
  return opensContainer(bytes[tape[token]]) ? tape[token + Slot.After] : token + Width.Scalar;
}

/** The bytes that JSON's grammar names; a const enum, so hot loops compare against literals. */
export const enum Ascii {
  Tab = 0x09,
  LineFeed = 0x0a,
  Return = 0x0d,
  Space = 0x20,
  Quote = 0x22,
  Apostrophe = 0x27,
  Star = 0x2a,
  Plus = 0x2b,
  Comma = 0x2c,
  Minus = 0x2d,
  Dot = 0x2e,
  Slash = 0x2f,
  Zero = 0x30,
  Nine = 0x39,
  Colon = 0x3a,
  OpenBracket = 0x5b,
  Backslash = 0x5c,
  CloseBracket = 0x5d,
  LowerB = 0x62,
  LowerE = 0x65,
  LowerF = 0x66,
  LowerN = 0x6e,
  LowerR = 0x72,
  LowerT = 0x74,
  LowerU = 0x75,
  OpenBrace = 0x7b,
  CloseBrace = 0x7d,
}

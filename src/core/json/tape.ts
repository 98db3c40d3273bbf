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

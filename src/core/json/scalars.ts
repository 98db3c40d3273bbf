import { errorAt } from './input';
import { MOST_PLACES, MOST_WHOLE_DIGITS } from './numbers';
import { describeCharacter, unexpected } from './syntax-errors';
import { Ascii } from './tape';

/** The offset of the first quote, backslash or control character from `at`, or `end`; reads four bytes at a time. */
export function skipPlainText(bytes: Buffer, words: DataView, at: number, end: number): number {
  for (const lastWord = end - 4; at <= lastWord; at += 4) {
    const word = words.getInt32(at, true);
    // Flipping bit 1 turns a quote into 0x20, so one subtraction finds quotes and control characters alike.
    const special = (((word ^ 0x02020202) - 0x21212121) | ((word ^ 0x5c5c5c5c) - 0x01010101)) & ~word & 0x80808080;
    if (special !== 0) return at + ((31 - Math.clz32(special & -special)) >> 3);
  }
  while (at < end && bytes[at] >= Ascii.Space && bytes[at] !== Ascii.Quote && bytes[at] !== Ascii.Backslash) at++;
  return at;
}

/** Finishes a string from a special byte at `at`. Gives its end, complemented if it is not spelt canonically. */
export function finishString(bytes: Buffer, words: DataView, at: number, end: number): number {
  let canonical = true;
  for (;;) {
    if (at >= end) throw unexpected(bytes, at, end, 'a closing quote');
    const byte = bytes[at];
    if (byte === Ascii.Quote) return canonical ? at + 1 : ~(at + 1);
    if (byte === Ascii.LineFeed || byte === Ascii.Return)
      throw errorAt(bytes, at, 'a string is not closed on its line');
    if (byte !== Ascii.Backslash)
      throw errorAt(bytes, at, `a string holds a raw ${describeCharacter(byte)}; escape it`);
    switch (at + 1 < end ? bytes[at + 1] : -1) {
      case Ascii.Quote:
      case Ascii.Backslash:
      case Ascii.LowerN:
      case Ascii.LowerR:
      case Ascii.LowerT:
      case Ascii.LowerB:
      case Ascii.LowerF:
        break;
      case Ascii.Slash:
        canonical = false;
        break;
      case Ascii.LowerU:
        if (at + 6 > end || hexUnitAt(bytes, at + 2) < 0) throw errorAt(bytes, at, '\\u takes four hex digits');
        canonical = false;
        at += 4;
        break;
      default:
        throw unexpected(bytes, at + 1, end, 'a JSON escape after the backslash');
    }
    at = skipPlainText(bytes, words, at + 2, end);
  }
}

/** The UTF-16 unit that four hex digits spell, or a negative number. */
export function hexUnitAt(bytes: Uint8Array, at: number): number {
  let unit = 0;
  for (let index = at; index < at + 4; index++) {
    const byte = bytes[index];
    const letter = byte | 0x20;
    if (isDigit(byte)) unit = unit * 16 + byte - Ascii.Zero;
    else if (letter >= 0x61 && letter <= 0x66) unit = unit * 16 + letter - 0x57;
    else return -1;
  }
  return unit;
}

/** Scans a number. Gives its end, complemented if it may not be spelt canonically. */
export function scanNumber(bytes: Buffer, words: DataView, start: number, end: number): number {
  const first = bytes[start] === Ascii.Minus ? start + 1 : start;
  let at = skipDigits(bytes, words, first, end);
  const belowOne = bytes[first] === Ascii.Zero;
  if (belowOne && at > first + 1) throw errorAt(bytes, first, 'a number may not have a leading zero');
  let canonical = at - first <= MOST_WHOLE_DIGITS;
  if (at < end && bytes[at] === Ascii.Dot) {
    const fraction = at + 1;
    at = skipDigits(bytes, words, fraction, end);
    const tiny = belowOne && at - fraction > MOST_PLACES && words.getInt32(fraction) === 0x30303030;
    if (tiny || bytes[at - 1] === Ascii.Zero) canonical = false;
  } else if (belowOne && first > start) canonical = false;
  if (at < end && (bytes[at] | 0x20) === Ascii.LowerE) {
    const signed = at + 1 < end && (bytes[at + 1] === Ascii.Plus || bytes[at + 1] === Ascii.Minus);
    return ~skipDigits(bytes, words, at + (signed ? 2 : 1), end);
  }
  return canonical ? at : ~at;
}

function skipDigits(bytes: Buffer, words: DataView, start: number, end: number): number {
  let at = start;
  for (const lastWord = end - 4; ; at += 4) {
    if (at > lastWord) {
      while (at < end && isDigit(bytes[at])) at++;
      break;
    }
    const word = words.getInt32(at, true) ^ 0x30303030;
    const others = (word | (word + 0x76767676)) & 0x80808080;
    if (others !== 0) {
      at += (31 - Math.clz32(others & -others)) >> 3;
      break;
    }
  }
  if (at === start) throw unexpected(bytes, at, end, 'a digit');
  return at;
}

function isDigit(byte: number): boolean {
  return byte >= Ascii.Zero && byte <= Ascii.Nine;
}

const TRUE = 0x74727565;
const NULL = 0x6e756c6c;
const ALSE = 0x616c7365;

/** Scans `true`, `false` or `null`, and gives its end. */
export function scanLiteral(bytes: Buffer, words: DataView, at: number, end: number): number {
  if (at + 4 <= end) {
    const word = words.getInt32(at);
    if (word === TRUE || word === NULL) return at + 4;
    if (at + 5 <= end && bytes[at] === Ascii.LowerF && words.getInt32(at + 1) === ALSE) return at + 5;
  }
  throw unexpected(bytes, at, end, 'a value');
}

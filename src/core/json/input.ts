import { Ascii } from './tape';

/** A place in a file, counted from 1. Columns count UTF-16 units, as editors do, and skip a BOM. */
export interface Position {
  readonly line: number;
  readonly column: number;
}

/** A stretch of a file; `end` is just past it. */
export interface Range {
  readonly start: Position;
  readonly end: Position;
}

/** A stretch of bytes; `end` is just past it. */
export interface Span {
  readonly start: number;
  readonly end: number;
}

/** How many bytes of byte order mark open the file. */
export function bomLength(bytes: Uint8Array): number {
  return bytes.length >= 3 && bytes[0] === 0xef && bytes[1] === 0xbb && bytes[2] === 0xbf ? 3 : 0;
}

/** The positions of many byte offsets, in any order, for the price of one pass. */
function positionsAt(bytes: Uint8Array, offsets: readonly number[]): Position[] {
  const positions = new Array<Position>(offsets.length);
  const ascending = offsets.map((_, index) => index).sort((a, b) => offsets[a] - offsets[b]);
  const words = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  let at = bomLength(bytes);
  let line = 1;
  let column = 1;
  for (const index of ascending) {
    for (const target = Math.min(offsets[index], bytes.length); at < target; at++) {
      const plainEnd = skipPlainAscii(words, at, target - 1);
      column += plainEnd - at;
      at = plainEnd;
      const byte = bytes[at];
      if (byte > Ascii.Return && byte < 0x80) column++;
      else if (byte === Ascii.LineFeed || (byte === Ascii.Return && bytes[at + 1] !== Ascii.LineFeed)) {
        line++;
        column = 1;
      } else if (byte >= 0xf0) column += 2;
      else if ((byte & 0xc0) !== 0x80) column++;
    }
    positions[index] = { line, column };
  }
  return positions;
}

/** Passes over ASCII that is above the line ends, eight bytes at a time, and never past `end`. */
function skipPlainAscii(words: DataView, at: number, end: number): number {
  for (; at + 8 <= end; at += 8) {
    const first = words.getInt32(at, true);
    const second = words.getInt32(at + 4, true);
    if (((first | second | (first - 0x0e0e0e0e) | (second - 0x0e0e0e0e)) & 0x80808080) !== 0) break;
  }
  return at;
}

/** The position of one byte offset. */
export function positionAt(bytes: Uint8Array, offset: number): Position {
  return positionsAt(bytes, [offset])[0];
}

/** The position of a UTF-16 offset in text. */
export function positionInText(text: string, offset: number): Position {
  const before = Buffer.from(text.slice(0, offset));
  return positionAt(before, before.length);
}

/** The ranges of many spans. */
export function rangesOf(bytes: Uint8Array, spans: readonly Span[]): Range[] {
  const offsets = spans.flatMap((span) => [span.start, span.end]);
  const positions = positionsAt(bytes, offsets);
  return spans.map((_, index) => ({ start: positions[2 * index], end: positions[2 * index + 1] }));
}

/** The offset of the first line end, or the length if there is none. */
export function firstLineEnd(bytes: Buffer): number {
  return Math.min(indexOrEnd(bytes, Ascii.LineFeed, 0), indexOrEnd(bytes, Ascii.Return, 0));
}

/** Visits each line that LF, CRLF or CR ends, then any rest, and gives how many line ends there were. */
export function splitLines(bytes: Buffer, visit?: (start: number, end: number, index: number) => void): number {
  let count = 0;
  for (let at = 0, feed = -1, carriage = -1; at < bytes.length; count++) {
    if (feed < at) feed = indexOrEnd(bytes, Ascii.LineFeed, at);
    if (carriage < at) carriage = indexOrEnd(bytes, Ascii.Return, at);
    const end = Math.min(feed, carriage);
    visit?.(at, end, count);
    if (end === bytes.length) break;
    at = (feed === carriage + 1 ? feed : end) + 1;
  }
  return count;
}

function indexOrEnd(bytes: Buffer, byte: number, from: number): number {
  const found = bytes.indexOf(byte, from);
  return found < 0 ? bytes.length : found;
}

/** Input that we refuse: its cause in plain words, and where it is. */
export class InputError extends Error {
  override readonly name = 'InputError';
  readonly line: number;
  readonly column: number;

  /** `earlier` is a second place that takes part, such as the first of two equal keys. */
  constructor(
    readonly reason: string,
    position: Position = { line: 1, column: 1 },
    readonly earlier?: Position,
  ) {
    const also = earlier ? `, first at line ${earlier.line}, column ${earlier.column}` : '';
    super(`${position.line}:${position.column}: ${reason}${also}`);
    this.line = position.line;
    this.column = position.column;
  }

  /** The same error, for input that was cut from a file after `lines` earlier lines. */
  movedDown(lines: number): InputError {
    const move = ({ line, column }: Position): Position => ({ line: line + lines, column });
    return new InputError(this.reason, move(this), this.earlier && move(this.earlier));
  }
}

/** Input that is well formed but past a stated limit. */
export class LimitError extends InputError {}

/** An error at a byte offset. */
export function errorAt(bytes: Uint8Array, offset: number, reason: string): InputError {
  return new InputError(reason, positionAt(bytes, offset));
}

/** How many objects and arrays may nest: the writers recurse, and this many levels fit the stack. */
export const MAX_DEPTH = 1000;

/** The largest document, or line of JSON Lines: the tape holds offsets as 32-bit integers. */
export const MAX_DOCUMENT_BYTES = 2 ** 31 - 1;

import type { JsonDocument } from '../json/document';
import { hexUnitAt } from '../json/scalars';
import { Ascii } from '../json/tape';

/** Large enough that a call to the hash costs little beside its work. */
const BUFFER_BYTES = 64 * 1024;
/** From here a native copy is worth the call. */
const LONG_COPY = 256;
/** Room for a copy's overrun, and for the punctuation between two checks. */
const SLACK = 32;

let spare: { bytes: Buffer; words: DataView } | undefined;

/** Collects canonical bytes and hands them on in pieces, so that a whole form is never in memory. */
export class ByteSink {
  bytes: Buffer;
  words: DataView;
  size = 0;
  /** Writing may go on without a check while `size` stays below this. */
  limit: number;
  private holds = 0;

  /** `drain` must use or copy its bytes at once. */
  constructor(private readonly drain: (piece: Buffer) => void) {
    const bytes = spare?.bytes ?? Buffer.allocUnsafeSlow(BUFFER_BYTES);
    this.bytes = bytes;
    this.words = spare?.words ?? new DataView(bytes.buffer, 0, bytes.length);
    this.limit = bytes.length - SLACK;
    spare = undefined;
  }

  /** Ends the writing, and gives what has not been drained; that is valid until another sink is made. */
  close(): Buffer {
    if (this.bytes.length === BUFFER_BYTES) spare = { bytes: this.bytes, words: this.words };
    return this.bytes.subarray(0, this.size);
  }

  /** Makes room for `length` more bytes. */
  reserve(length: number): void {
    if (this.size + length <= this.limit) return;
    if (this.holds === 0) {
      this.drain(this.bytes.subarray(0, this.size));
      this.size = 0;
      if (length <= this.limit) return;
    }
    const larger = Buffer.allocUnsafeSlow(Math.max(this.size + length + SLACK, 2 * this.bytes.length));
    this.bytes.copy(larger, 0, 0, this.size);
    this.bytes = larger;
    this.words = new DataView(larger.buffer, 0, larger.length);
    this.limit = larger.length - SLACK;
  }

  byte(byte: number): void {
    this.reserve(1);
    this.bytes[this.size++] = byte;
  }

  text(text: string, encoding: 'utf8' | 'latin1' = 'utf8'): void {
    this.reserve(text.length < LONG_COPY ? 3 * text.length : Buffer.byteLength(text, encoding));
    const { bytes, size } = this;
    let done = 0;
    // A call into Node costs more than copying a short text here.
    if (text.length < LONG_COPY)
      for (; done < text.length && text.charCodeAt(done) < 0x80; done++) bytes[size + done] = text.charCodeAt(done);
    this.size += done === text.length ? done : bytes.write(text, size, encoding);
  }

  /** Copies a stretch of a document. */
  copy({ bytes, words }: JsonDocument, start: number, end: number): void {
    const length = end - start;
    if (length > this.limit && this.holds === 0) {
      this.reserve(this.limit);
      this.drain(bytes.subarray(start, end));
      return;
    }
    this.reserve(length);
    if (length >= LONG_COPY) this.bytes.set(bytes.subarray(start, end), this.size);
    else if (end + 8 <= bytes.length) copyWords(words, start, end, this.words, this.size);
    else for (let index = 0; index < length; index++) this.bytes[this.size + index] = bytes[start + index];
    this.size += length;
  }

  /** Copies a string token, with its escapes spelt as `JSON.stringify` would. */
  copyRespelt(document: JsonDocument, start: number, end: number): void {
    const { bytes } = document;
    let done = start;
    for (let at = start; at < end; at++) {
      if (bytes[at] !== Ascii.Backslash) continue;
      const escape = bytes[++at];
      if (escape !== Ascii.Slash && escape !== Ascii.LowerU) continue;
      this.copy(document, done, at - 1);
      done = at;
      if (escape === Ascii.Slash) continue;
      let code = hexUnitAt(bytes, at + 1);
      done = at + 5;
      const next =
        (code & 0xfc00) === 0xd800 && bytes[done] === Ascii.Backslash && bytes[done + 1] === Ascii.LowerU
          ? hexUnitAt(bytes, done + 2)
          : 0;
      if ((next & 0xfc00) === 0xdc00) {
        code = 0x10000 + ((code & 0x3ff) << 10) + (next & 0x3ff);
        done += 6;
      }
      this.character(code);
      at = done - 1;
    }
    this.copy(document, done, end);
  }

  /** Holds back what is written from here on, and gives the mark to hand to `takeBack`. */
  hold(): number {
    this.holds++;
    return this.size;
  }

  /** Removes and gives what was written since a mark, one character a byte. */
  takeBack(mark: number): string {
    const held = this.bytes.toString('latin1', mark, this.size);
    this.holds--;
    this.size = mark;
    return held;
  }

  private character(code: number): void {
    const escaped = code < Ascii.Space || code === Ascii.Quote || code === Ascii.Backslash || code >> 11 === 0x1b;
    if (escaped || code > 0xffff) this.text(JSON.stringify(String.fromCodePoint(code)).slice(1, -1));
    else if (code < 0x80) this.byte(code);
    else {
      if (code < 0x800) this.byte(0xc0 | (code >> 6));
      else {
        this.byte(0xe0 | (code >> 12));
        this.byte(0x80 | ((code >> 6) & 0x3f));
      }
      this.byte(0x80 | (code & 0x3f));
    }
  }
}

/** All that `write` puts in a sink. */
export function bytesOf(write: (sink: ByteSink) => void): Buffer {
  const pieces: Buffer[] = [];
  const sink = new ByteSink((piece) => pieces.push(Buffer.from(piece)));
  write(sink);
  return Buffer.concat([...pieces, sink.close()]);
}

/**
 * Copies eight bytes at a time, and up to seven too many. Little-endian UTF-8 never spells a NaN, which is the one
 * double whose bits an engine may change.
 */
export function copyWords(from: DataView, start: number, end: number, to: DataView, at: number): void {
  for (; start < end; start += 8, at += 8) to.setFloat64(at, from.getFloat64(start, true), true);
}

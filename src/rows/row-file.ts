import { closeSync, fstatSync, openSync, readSync } from 'node:fs';
import { firstLineEnd, MAX_DOCUMENT_BYTES, type Span } from '../core/json/input';

// A piece is worth a message to a thread, and all that are under way still take little memory.
const PIECE_BYTES = 256 * 1024;
// Most lines end within this, so finding an end takes one small read.
const FIRST_LOOK_BYTES = 512;
const CRLF = Buffer.from('\r\n');

/** A file of one row a line, read by byte offset, so that no more than a piece of it is ever in memory. */
export class RowFile {
  readonly size: number;
  private readonly descriptor: number;

  constructor(path: string) {
    this.descriptor = openSync(path, 'r');
    this.size = fstatSync(this.descriptor).size;
  }

  /** Cuts the file into stretches of whole lines. */
  *pieces(): Generator<Span> {
    for (let start = 0; start < this.size;) {
      let end = this.lineEnd(Math.min(start + PIECE_BYTES, this.size));
      end += this.read(end, end + 2).equals(CRLF) ? 2 : 1;
      yield { start, end: Math.min(end, this.size) };
      start = end;
    }
  }

  /** The bytes between two offsets, or as many of them as the file has. */
  read(start: number, end: number): Buffer {
    const bytes = Buffer.allocUnsafe(Math.max(0, Math.min(end, this.size) - start));
    for (let filled = 0; filled < bytes.length;) {
      const length = readSync(this.descriptor, bytes, filled, bytes.length - filled, start + filled);
      if (length === 0) throw new Error('the file became shorter while it was read');
      filled += length;
    }
    return bytes;
  }

  /** The bytes from an offset to the end of its line. */
  restOfLine(start: number): Buffer {
    const bytes = this.read(start, start + FIRST_LOOK_BYTES);
    const length = firstLineEnd(bytes);
    return length < bytes.length ? bytes.subarray(0, length) : this.read(start, this.lineEnd(start + length));
  }

  close(): void {
    closeSync(this.descriptor);
  }

  private lineEnd(from: number): number {
    for (let at = from, look = FIRST_LOOK_BYTES; at < this.size; look = Math.min(4 * look, PIECE_BYTES)) {
      const bytes = this.read(at, at + look);
      const length = firstLineEnd(bytes);
      at += length;
      if (at - from > MAX_DOCUMENT_BYTES - PIECE_BYTES) throw new Error('a line is past the limit of 2 GiB');
      if (length < bytes.length) return at;
    }
    return this.size;
  }
}

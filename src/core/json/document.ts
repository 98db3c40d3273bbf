import { isAscii } from 'node:buffer';
import type { Span } from './positions';
import type { SourceMap } from './source-map';
import { endOf, Slot } from './tape';
import { TapeBuilder } from './tape-builder';
import type { Value } from './value';

const SLICEABLE_BYTES = 4 * 1024 * 1024;
const KEY_SLOTS = 4096;
const LONGEST_SHARED_KEY = 64;

// Keys recur within and across files. Sharing their strings saves decoding, and makes them quick to look up.
const sharedKeys = new Array<string>(KEY_SLOTS).fill('');

/** Valid JSON: its bytes, and the tape that finds things in them. */
export class JsonDocument {
  private asciiText: string | null | undefined = undefined;

  constructor(
    readonly bytes: Buffer,
    /** The same bytes, for reading several at once. */
    readonly words: DataView,
    readonly tape: Int32Array,
    /** Whether it is JSON Lines; token 0 is then the array of its lines. */
    readonly lines: boolean,
    readonly comments: readonly Span[],
    /** The string that holds this document, unless it is a file. */
    readonly host: Value | undefined,
    /** The way back to its file, if that is not JSON. */
    readonly source?: SourceMap,
  ) {}

  /** A token's text as the source spells it. */
  spelling(token: number): string {
    return this.slice(this.tape[token], endOf(this.tape, token));
  }

  /** The content of a string token. */
  string(token: number): string {
    const end = this.tape[token + Slot.End];
    if (end >= 0) {
      const text = this.slice(this.tape[token] + 1, end - 1);
      if (!text.includes('\\')) return text;
    }
    return JSON.parse(this.spelling(token)) as string;
  }

  /** The content of a key token. */
  key(token: number): string {
    const { bytes, tape } = this;
    const start = tape[token] + 1;
    const length = tape[token + Slot.End] - 1 - start;
    if (length < 0 || length > LONGEST_SHARED_KEY) return this.string(token);
    let hash = length;
    let allBits = 0;
    for (let at = start; at < start + length; at++) {
      hash = (Math.imul(hash, 31) + bytes[at]) | 0;
      allBits |= bytes[at];
    }
    if (allBits >= 0x80) return this.string(token);
    const slot = Math.imul(hash, 0x9e3779b1) >>> 20;
    const known = sharedKeys[slot];
    let matched = 0;
    if (known.length === length) {
      while (matched < length && known.charCodeAt(matched) === bytes[start + matched]) matched++;
      if (matched === length) return known;
    }
    return (sharedKeys[slot] = bytes.toString('latin1', start, start + length));
  }

  /** A folded container, read again as a document of its own over the same bytes. */
  unfold(token: number): JsonDocument {
    const start = this.tape[token];
    const end = endOf(this.tape, token);
    const builder = new TapeBuilder(this.bytes, this.words, { strict: false, depth: 0, foldBelow: 0 }, end - start);
    builder.readValue(start, end);
    return new JsonDocument(this.bytes, this.words, builder.finish(), false, [], this.host, this.source);
  }

  private slice(start: number, end: number): string {
    // Slicing one string is several times quicker than decoding each piece.
    if (this.asciiText === undefined) {
      const { bytes } = this;
      const wholeFile = this.tape[Slot.End] - this.tape[0] > bytes.length / 2;
      this.asciiText = wholeFile && bytes.length <= SLICEABLE_BYTES && isAscii(bytes) ? bytes.toString('latin1') : null;
    }
    return this.asciiText === null ? this.bytes.toString('utf8', start, end) : this.asciiText.slice(start, end);
  }
}

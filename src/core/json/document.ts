import { isAscii } from 'node:buffer';
import type { Span } from './input';
import { canonicalNumber } from './numbers';
import { Ascii, endOf, opensContainer, Slot, tokenAfter, Width } from './tape';
import { TapeBuilder } from './tape-builder';
import { type Format, isContainer, type JsonType, type Value, type Wrapping } from './value';

// These bound the memory that is spent on reading strings quickly.
const SLICEABLE_BYTES = 4 * 1024 * 1024;
const KEY_SLOTS = 4096;
const LONGEST_SHARED_KEY = 64;

// Keys recur within and across files. Sharing their strings saves decoding, and makes them quick to look up.
const sharedKeys = new Array<string>(KEY_SLOTS).fill('');

/** Valid JSON: its bytes, and the tape that finds things in them. */
export class JsonDocument {
  /** What `oncePerDocument` has worked out. */
  answers: Map<object, unknown> | undefined = undefined;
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
    // A few bytes choose the slot. A shared key is ASCII, so a match needs no other check.
    const end = start + length;
    const sample = (bytes[start] << 24) | (bytes[start + (length >> 1)] << 16) | (bytes[end - 2] << 8) | bytes[end - 1];
    const slot = Math.imul(sample ^ (length << 3), 0x9e3779b1) >>> 20;
    const known = sharedKeys[slot];
    let matched = 0;
    if (known.length === length) {
      while (matched < length && known.charCodeAt(matched) === bytes[start + matched]) matched++;
      if (matched === length) return known;
    }
    const key = bytes.toString('utf8', start, end);
    if (key.length === length) sharedKeys[slot] = key;
    return key;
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

/** An object with more is a map of records, whose names would only fill memory. */
const MOST_REMEMBERED_NAMES = 200;
const NO_TOKENS: readonly number[] = [];

/** A value that is read straight from a document's tape. */
export class TapeValue implements Value {
  readonly type: JsonType;
  private tokens: ArrayLike<number> | undefined = undefined;
  private contents: JsonDocument | undefined = undefined;
  private names: (string | undefined)[] | undefined = undefined;

  constructor(
    readonly document: JsonDocument,
    readonly token: number,
    readonly wrapping?: Wrapping,
  ) {
    this.type = token === 0 && document.lines ? 'array' : typeOpenedBy(document.bytes[document.tape[token]]);
  }

  get format(): Format | undefined {
    return this.token === 0 && this.document.lines ? 'lines' : undefined;
  }

  get host(): Value | undefined {
    return this.document.host;
  }

  get start(): number {
    return this.document.tape[this.token];
  }

  get end(): number {
    return endOf(this.document.tape, this.token);
  }

  get size(): number {
    return this.type === 'array' ? this.document.tape[this.token + Slot.Length] : this.childTokens().length;
  }

  key(index: number): string {
    const tokens = this.childTokens();
    const document = this.contents ?? this.document;
    if (tokens.length > MOST_REMEMBERED_NAMES) return document.key(tokens[index] - Width.Key);
    this.names ??= new Array<string | undefined>(tokens.length);
    return (this.names[index] ??= document.key(tokens[index] - Width.Key));
  }

  child(index: number): TapeValue {
    const token = this.childTokens()[index];
    return new TapeValue(this.contents ?? this.document, token);
  }

  text(): string {
    const { document, token } = this;
    if (this.type === 'string') return document.string(token);
    const isRespelt = this.type === 'number' && document.tape[token + Slot.End] < 0;
    return isRespelt ? canonicalNumber(document.spelling(token)) : document.spelling(token);
  }

  private childTokens(): ArrayLike<number> {
    if (this.tokens) return this.tokens;
    if (!isContainer(this)) return NO_TOKENS;
    if (this.document.tape[this.token + Slot.End] < 0) this.contents = this.document.unfold(this.token);
    const document = this.contents ?? this.document;
    const token = this.contents ? 0 : this.token;
    return (this.tokens = this.type === 'array' ? itemTokens(document, token) : memberTokens(document, token));
  }
}

/** A function that keeps its answer in the document. A WeakMap would make each document outlive the young heap. */
export function oncePerDocument<Answer>(answerFor: (document: JsonDocument) => Answer): typeof answerFor {
  return (document) => {
    const answers = (document.answers ??= new Map<object, unknown>());
    if (!answers.has(answerFor)) answers.set(answerFor, answerFor(document));
    return answers.get(answerFor) as Answer;
  };
}

/** A document's top value. */
export function rootOf(document: JsonDocument): TapeValue {
  return new TapeValue(document, 0);
}

function typeOpenedBy(byte: number): JsonType {
  if (byte === Ascii.Quote) return 'string';
  if (byte <= Ascii.Nine) return 'number';
  if (opensContainer(byte)) return byte === Ascii.OpenBrace ? 'object' : 'array';
  return byte === Ascii.LowerN ? 'null' : 'boolean';
}

function itemTokens({ bytes, tape }: JsonDocument, array: number): ArrayLike<number> {
  const length = tape[array + Slot.Length];
  const tokens = tokenList(length);
  for (let index = 0, token = array + Width.Container; index < length; index++) {
    tokens[index] = token;
    token = tokenAfter(bytes, tape, token);
  }
  return tokens;
}

function memberTokens({ tape }: JsonDocument, object: number): ArrayLike<number> {
  let length = 0;
  for (let key = tape[object + Slot.FirstKey]; key !== 0; key = tape[key + Slot.NextKey]) length++;
  const tokens = tokenList(length);
  for (let index = 0, key = tape[object + Slot.FirstKey]; key !== 0; key = tape[key + Slot.NextKey]) {
    tokens[index++] = key + Width.Key;
  }
  return tokens;
}

/** A typed array is half the size, but slow to make. */
function tokenList(length: number): Int32Array | number[] {
  return length > 256 ? new Int32Array(length) : new Array<number>(length);
}

/** The way back to a file from the JSON that was made of it. */
export interface SourceMap {
  /** The file as it is on disk. */
  readonly bytes: Buffer;
  /** The stretch of the file that a stretch of the JSON came from. */
  spanOf(span: Span): Span;
  /** The same for a part of a string, if the file spells it right there: not through an alias, and not in base64. */
  spellingOf(span: Span): Span | undefined;
}

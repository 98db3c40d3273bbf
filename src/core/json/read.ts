import { JsonDocument, type SourceMap } from './document';
import { bomLength, errorAt, InputError, LimitError, MAX_DOCUMENT_BYTES, positionInText, splitLines } from './input';
import { requireUtf8, unexpected } from './syntax-errors';
import { Slot, Width } from './tape';
import { type Grammar, TapeBuilder } from './tape-builder';
import type { Value } from './value';

// Folding saves memory and costs a second reading. A large file folds once its tape is this share of its size.
const LARGE_FILE = { fromBytes: 32 * 1024 * 1024, tapeShare: 0.8 };
const FOLD_ALL_FROM_BYTES = 256 * 1024 * 1024;
const FOLD_BELOW_BYTES = 64 * 1024;

/** How to read a file. */
export interface ReadOptions {
  /** One value a line, as JSON Lines has it. */
  readonly lines?: boolean;
  /** Accepts JSON Lines with no value at all, as a piece of a longer stream may be. */
  readonly mayBeEmpty?: boolean;
  /** Trades time for memory: containers shorter than this are read again on demand. Large files do so unasked. */
  readonly foldBelow?: number;
  /** For JSON that was made of a file in another format. */
  readonly source?: SourceMap;
}

/** Refuses a size past the limit, so that callers can do so before they load anything. */
export function requireReadableSize(size: number): void {
  if (size > MAX_DOCUMENT_BYTES) throw new LimitError('the document is past the limit of 2 GiB');
}

/** The error for input that holds no value. */
export function emptyInput(): InputError {
  return new InputError('the file is empty: it holds no JSON value');
}

/** Reads a file's bytes, or its text, without losing anything. Throws an `InputError` for bad input. */
export function readDocument(input: Uint8Array | string, options: ReadOptions = {}): JsonDocument {
  const bytes = toBytes(input);
  requireReadableSize(bytes.length);
  requireUtf8(bytes);
  const lines = options.lines ?? false;
  const folding = options.foldBelow === undefined ? foldingFor(bytes.length) : { foldBelow: options.foldBelow };
  const words = wordsOf(bytes);
  const builder = new TapeBuilder(bytes, words, { strict: false, depth: 0, ...folding }, bytes.length);
  const count = lines ? readLines(builder, bytes) : readOnlyValue(builder, bytes, bomLength(bytes), bytes.length);
  if (count === 0 && !options.mayBeEmpty) throw emptyInput();
  return new JsonDocument(bytes, words, builder.finish(), lines, builder.comments, undefined, options.source);
}

/** Reads the strict JSON that a string value holds, `depth` containers deep in its file. */
export function readEmbedded(host: Value, bytes: Buffer, depth: number): JsonDocument {
  const words = wordsOf(bytes);
  const builder = new TapeBuilder(bytes, words, { strict: true, depth, foldBelow: 0 }, bytes.length);
  if (readOnlyValue(builder, bytes, 0, bytes.length) === 0) throw emptyInput();
  return new JsonDocument(bytes, words, builder.finish(), false, [], host);
}

/** A file's bytes, whether it comes as bytes or as text. */
export function toBytes(input: Uint8Array | string): Buffer {
  if (typeof input !== 'string') {
    return Buffer.isBuffer(input) ? input : Buffer.from(input.buffer, input.byteOffset, input.length);
  }
  if (input.isWellFormed()) return Buffer.from(input);
  // UTF-8 cannot hold a lone surrogate, but an escape spells the same data. After a backslash it never was JSON.
  return Buffer.from(
    input.replace(/\\[^]|\p{Surrogate}/gu, (found, offset: number) => {
      if (found.isWellFormed()) return found;
      if (found.length > 1) throw new InputError('expected a JSON escape', positionInText(input, offset));
      return JSON.stringify(found).slice(1, -1);
    }),
  );
}

function foldingFor(size: number): Pick<Grammar, 'foldBelow' | 'foldAfter'> {
  if (size < LARGE_FILE.fromBytes) return { foldBelow: 0 };
  const tapeBytes = size < FOLD_ALL_FROM_BYTES ? size * LARGE_FILE.tapeShare : 0;
  return { foldBelow: FOLD_BELOW_BYTES, foldAfter: Math.floor(tapeBytes / Int32Array.BYTES_PER_ELEMENT) };
}

function wordsOf(bytes: Buffer): DataView {
  return new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
}

/** Reads the one value between two offsets, and gives how many it found: 1, or 0 if all is blank. */
function readOnlyValue(builder: TapeBuilder, bytes: Buffer, from: number, to: number): number {
  const start = builder.skipBlank(from, to);
  if (start === to) return 0;
  const rest = builder.skipBlank(builder.readValue(start, to), to);
  if (rest === to) return 1;
  if (!/[[{"\d]/.test(String.fromCharCode(bytes[rest]))) throw unexpected(bytes, rest, to, 'nothing after the value');
  throw errorAt(bytes, rest, 'a second value starts here; for one value a line, name the file .jsonl');
}

/** Reads lines as the items of an array, which is token 0 and has no brackets. */
function readLines(builder: TapeBuilder, bytes: Buffer): number {
  builder.size = Width.Container;
  let count = 0;
  splitLines(bytes, (start, end) => {
    count += readOnlyValue(builder, bytes, start === 0 ? bomLength(bytes) : start, end);
  });
  builder.tape[0] = 0;
  builder.tape[Slot.End] = bytes.length;
  builder.tape[Slot.After] = builder.size;
  builder.tape[Slot.Length] = count;
  return count;
}

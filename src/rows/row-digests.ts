/* eslint-disable @typescript-eslint/no-unsafe-enum-comparison -- bytes are compared with the enum that names them */
import { ByteSink } from '../core/fingerprint/byte-sink';
import { numberIds } from '../core/fingerprint/id-numbers';
import { ViewWriter } from '../core/fingerprint/view-writer';
import { type JsonDocument, TapeValue } from '../core/json/document';
import { InputError } from '../core/json/input';
import { readDocument } from '../core/json/read';
import { Ascii, endOf, Slot, Width } from '../core/json/tape';
import { TOP_NESTING } from '../core/rules/encodings/limits';
import { NO_RULES, RELATING_BITS, type RuleSet } from '../core/rules/rule-set';
import { View } from '../core/rules/view';
import { ViewNode } from '../core/rules/view-node';
import { type RunningHash, sha256, startSha256 } from '../core/text/sha256';

/** UTF-8 never holds this byte, so a hashed key cannot equal one that is kept whole. */
const HASHED = '\xff';

/** Gives the key and fingerprint of each row in one document, one byte a character. After an error, make another. */
export class RowDigests {
  private running: RunningHash | undefined = undefined;
  private readonly sink = new ByteSink((piece) => (this.running ??= startSha256()).update(piece));
  private readonly view: View;
  private readonly writer: ViewWriter;

  constructor(
    private readonly document: JsonDocument,
    private readonly rules: RuleSet,
    private readonly keyFields: readonly string[],
  ) {
    // Ids belong to one row, so a view of many rows must not collect them.
    this.view = new View(document, this.hasIds ? NO_RULES : rules);
    this.writer = new ViewWriter(this.sink, this.view, undefined);
  }

  /** The canonical form of a row's key if that is short, and else its hash. */
  key(row: number): string {
    const { document, sink } = this;
    for (const field of this.keyFields) {
      if (sink.size > 0 || this.running) sink.byte(Ascii.Comma);
      const value = new TapeValue(document, keyToken(document, row, field));
      this.writer.write(new ViewNode(this.view, value, NO_RULES.start, TOP_NESTING));
    }
    if (sink.size > DIGEST_BYTES || this.running) return HASHED + this.takeHash();
    const whole = sink.bytes.toString('latin1', 0, sink.size);
    sink.size = 0;
    return whole;
  }

  /** The content fingerprint that the row would have as a document of its own. */
  fingerprint(row: number): string {
    const { document, rules } = this;
    if (this.hasIds) {
      const bytes = document.bytes.subarray(document.tape[row], endOf(document.tape, row));
      const view = new View(readDocument(bytes), rules);
      new ViewWriter(this.sink, view, numberIds(view)).write(view.root);
    } else this.writer.write(new ViewNode(this.view, new TapeValue(document, row), rules.start, TOP_NESTING));
    return this.takeHash();
  }

  /** Hands the sink's buffer on to the next one. */
  close(): void {
    this.sink.close();
  }

  private get hasIds(): boolean {
    return (this.rules.start.reach & RELATING_BITS) !== 0;
  }

  private takeHash(): string {
    const { sink, running } = this;
    const rest = new Uint8Array(sink.bytes.buffer, 0, sink.size);
    sink.size = 0;
    this.running = undefined;
    return running ? running.update(rest).digest('binary') : sha256(rest, 'binary');
  }
}

/** A row that is valid JSON and still has no key to be matched by. */
export class KeyError extends InputError {}

/** The token of one key field in a row, read before any rule can hide it. */
export function keyToken(document: JsonDocument, row: number, field: string): number {
  const { bytes, tape } = document;
  if (bytes[tape[row]] !== Ascii.OpenBrace) throw new KeyError('the row is not an object');
  for (let key = tape[row + Slot.FirstKey]; key !== 0; key = tape[key + Slot.NextKey]) {
    if (document.key(key) !== field) continue;
    if (bytes[tape[key + Width.Key]] === Ascii.LowerN) break;
    return key + Width.Key;
  }
  throw new KeyError(`the key ${JSON.stringify(field)} is missing or null`);
}

/** How many 64-bit words stand for a row: two of its key, two of its fingerprint, and its offset in its file. */
export const ENTRY_WORDS = 5;

/** How many bytes an entry keeps of a key, and of a fingerprint: too many for two to match by chance. */
const DIGEST_BYTES = 16;

const ENTRY_BYTES = 8 * ENTRY_WORDS;

/** Packs rows' entries into one buffer, which passes between threads without a copy. */
export class EntryList {
  count = 0;
  private bytes = new Uint8Array(4096 * ENTRY_BYTES);
  private view = new DataView(this.bytes.buffer);

  /** `key` and `fingerprint` hold one byte a character; a short key is padded with zeros. */
  add(key: string, fingerprint: string, offset: number): void {
    const at = ENTRY_BYTES * this.count++;
    if (at === this.bytes.length) this.grow();
    const { bytes, view } = this;
    const keyLength = Math.min(key.length, DIGEST_BYTES);
    for (let index = 0; index < keyLength; index++) bytes[at + index] = key.charCodeAt(index);
    for (let index = 0; index < DIGEST_BYTES; index++) bytes[at + DIGEST_BYTES + index] = fingerprint.charCodeAt(index);
    view.setUint32(at + 2 * DIGEST_BYTES, offset >>> 0, true);
    view.setUint32(at + 2 * DIGEST_BYTES + 4, Math.floor(offset / 2 ** 32), true);
  }

  words(): BigUint64Array<ArrayBuffer> {
    return new BigUint64Array(this.bytes.buffer, 0, ENTRY_WORDS * this.count);
  }

  private grow(): void {
    const larger = new Uint8Array(2 * this.bytes.length);
    larger.set(this.bytes);
    this.bytes = larger;
    this.view = new DataView(larger.buffer);
  }
}

import { ByteSink } from '../core/fingerprint/byte-sink';
import { numberIds } from '../core/fingerprint/id-numbers';
import { ViewWriter } from '../core/fingerprint/view-writer';
import { type JsonDocument, TapeValue } from '../core/json/document';
import { readDocument } from '../core/json/read';
import { Ascii, endOf } from '../core/json/tape';
import { TOP_NESTING } from '../core/rules/encodings/limits';
import { NO_RULES, type RuleSet } from '../core/rules/rule-set';
import { RELATING_BITS } from '../core/rules/rule-state';
import { View } from '../core/rules/view';
import { ViewNode } from '../core/rules/view-node';
import { type RunningHash, sha256, startSha256 } from '../core/text/sha256';
import { DIGEST_BYTES } from './entries';
import { keyToken } from './row-key';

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

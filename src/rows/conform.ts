/* eslint-disable @typescript-eslint/no-unsafe-enum-comparison -- bytes are compared with the enum that names them */
import { ByteSink } from '../core/fingerprint/byte-sink';
import type { JsonDocument } from '../core/json/document';
import { readDocument } from '../core/json/read';
import { Ascii, endOf, Slot, tokenAfter, Width } from '../core/json/tape';
import { RESPELL, type Spelling } from './spellings';

/** What a Parquet schema says about how one place in a row may be written. */
export interface ParquetLayout {
  /** Columns and struct fields: for these, null and absent are one. */
  readonly fields?: ReadonlyMap<string, ParquetLayout>;
  /** The items of a list, or the values of a map. */
  readonly inner?: ParquetLayout;
  readonly spelling?: Spelling;
}

/** All that either of two schemas says. */
export function mergeLayouts(a: ParquetLayout | undefined, b: ParquetLayout | undefined): ParquetLayout | undefined {
  if (!a || !b) return a ?? b;
  const fields = new Map<string, ParquetLayout>();
  for (const name of [...(a.fields?.keys() ?? []), ...(b.fields?.keys() ?? [])]) {
    fields.set(name, mergeLayouts(a.fields?.get(name) ?? a.inner, b.fields?.get(name) ?? b.inner) ?? {});
  }
  return { fields, inner: mergeLayouts(a.inner, b.inner), spelling: a.spelling ?? b.spelling };
}

/**
 * Rewrites a row, or each line of JSON Lines, in the one form that a Parquet schema gives its values: null columns
 * are absent, and timestamps and the like have one spelling. Rows keep their number and order.
 */
export function conform(document: JsonDocument, row: ParquetLayout | undefined): JsonDocument {
  if (!row) return document;
  const rewrite = new Rewrite(document);
  if (document.lines) rewrite.visitItems(0, row);
  else rewrite.visit(0, row);
  const bytes = rewrite.finish();
  return bytes ? readDocument(bytes, { lines: document.lines, foldBelow: 0 }) : document;
}

/** Walks a tape in source order, and copies the text only from the first edit on. */
class Rewrite {
  private readonly pieces: Buffer[] = [];
  private sink: ByteSink | undefined = undefined;
  private copied = 0;

  constructor(private readonly document: JsonDocument) {}

  visit(token: number, layout: ParquetLayout): void {
    const first = this.document.bytes[this.document.tape[token]];
    if (first === Ascii.OpenBrace) this.visitMembers(token, layout);
    else if (first === Ascii.OpenBracket) this.visitItems(token, layout.inner);
    else if (layout.spelling) this.respell(token, first, layout.spelling);
  }

  visitItems(array: number, item: ParquetLayout | undefined): void {
    if (!item) return;
    const { bytes, tape } = this.document;
    const after = tape[array + Slot.After];
    for (let token = array + Width.Container; token < after; token = tokenAfter(bytes, tape, token)) {
      this.visit(token, item);
    }
  }

  /** The new text, if anything was edited. */
  finish(): Buffer | undefined {
    if (!this.sink) return undefined;
    this.sink.copy(this.document, this.copied, this.document.bytes.length);
    return Buffer.concat([...this.pieces, this.sink.close()]);
  }

  private visitMembers(object: number, { fields, inner }: ParquetLayout): void {
    const { document } = this;
    const { bytes, tape } = document;
    const after = tape[object + Slot.After];
    for (let key = object + Width.Container; key < after;) {
      const value = key + Width.Key;
      const next = tokenAfter(bytes, tape, value);
      const field = fields?.get(document.key(key));
      const layout = field ?? inner;
      if (field && bytes[tape[value]] === Ascii.LowerN) {
        // The comma goes with the member before it; the reader allows the trailing one that this may leave.
        this.replace(tape[key], next < after ? tape[next] : endOf(tape, object) - 1, '');
      } else if (layout) this.visit(value, layout);
      key = next;
    }
  }

  private respell(token: number, first: number, spelling: Spelling): void {
    const { document } = this;
    const quoted = first === Ascii.Quote;
    if (spelling === 'float' ? quoted || first > Ascii.Nine : !quoted) return;
    const text = quoted ? document.string(token) : document.spelling(token);
    const normal = RESPELL[spelling](text);
    if (normal === text) return;
    this.replace(document.tape[token], endOf(document.tape, token), quoted ? `"${normal}"` : normal);
  }

  private replace(start: number, end: number, text: string): void {
    this.sink ??= new ByteSink((piece) => this.pieces.push(Buffer.from(piece)));
    this.sink.copy(this.document, this.copied, start);
    if (text !== '') this.sink.text(text, 'latin1');
    this.copied = end;
  }
}

import type { JsonDocument } from './document';
import { type Range, rangesOf, type Span } from './positions';

/** The way back to a file from the JSON that was made of it. */
export interface SourceMap {
  /** The file as it is on disk. */
  readonly bytes: Buffer;
  /** The stretch of the file that a stretch of the JSON came from. */
  spanOf(span: Span): Span;
}

/** The bytes of the file that a document was read from. */
export function fileBytesOf({ source, bytes }: JsonDocument): Buffer {
  return source?.bytes ?? bytes;
}

/** The lines and columns, in its file, of some stretches of a document. */
export function rangesIn(document: JsonDocument, spans: readonly Span[]): Range[] {
  const { source } = document;
  return rangesOf(fileBytesOf(document), source ? spans.map((span) => source.spanOf(span)) : spans);
}

import { lastAtMost, remember } from './collections';
import { type JsonDocument, oncePerDocument, TapeValue } from './document';
import { LimitError, type Range, rangesOf, type Span } from './input';
import { hexUnitAt } from './scalars';
import { Ascii } from './tape';
import type { Origin, Value } from './value';

/** For each escape in a string: the UTF-8 offset just past it in the content, and in the source. */
interface EscapeEnds {
  readonly content: number[];
  readonly source: number[];
}

const escapeEndsIn = oncePerDocument(() => new Map<number, EscapeEnds>());

/** The bytes of the file that spell a value: itself, even inside escaped strings, or the packed string that holds it. */
export function spanOf({ host, start, end }: Origin): Span {
  if (!host) return { start, end };
  if (start < 0 || host.start < 0) return spanOf(host);
  return spanOf({ host: host.host, start: sourceOffset(host, start), end: sourceOffset(host, end) });
}

/** The error for a value that passes a limit, placed in its file. */
export function limitErrorAt(value: Value, reason: string): LimitError {
  let outermost = value;
  while (outermost.host) outermost = outermost.host;
  if (!(outermost instanceof TapeValue)) return new LimitError(reason);
  return new LimitError(reason, rangesIn(outermost.document, [spanOf(value)])[0].start);
}

function sourceOffset(host: Value, offset: number): number {
  if (!(host instanceof TapeValue)) return host.start + offset;
  const known = escapeEndsIn(host.document);
  const ends = known.get(host.token) ?? remember(known, host.token, findEscapeEnds(host));
  const low = lastAtMost(ends.content, offset);
  return ends.source[low] + offset - ends.content[low];
}

function findEscapeEnds({ document: { bytes }, start, end }: TapeValue): EscapeEnds {
  const ends: EscapeEnds = { content: [0], source: [start + 1] };
  for (let at = start + 1, offset = 0; at < end;) {
    if (bytes[at] !== Ascii.Backslash) {
      at++;
      offset++;
      continue;
    }
    const unit = bytes[at + 1] === Ascii.LowerU ? hexUnitAt(bytes, at + 2) : -1;
    // Each half of a surrogate pair stands for two of its four bytes.
    offset += unit < 0x80 ? 1 : unit < 0x800 || (unit & 0xf800) === 0xd800 ? 2 : 3;
    at += unit < 0 ? 2 : 6;
    ends.content.push(offset);
    ends.source.push(at);
  }
  return ends;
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

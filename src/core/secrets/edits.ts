import type { Span } from '../json/input';
import { packedLike } from '../rules/encodings/packing';

/** New bytes for a stretch of some others. */
export interface ByteEdit extends Span {
  /** One line, unless it is base64 that was wrapped. */
  readonly lines: readonly Buffer[];
  /** Where the old text has its first line break. The new lines are parted by the same bytes, escapes and indent too. */
  readonly lineBreak?: Span | undefined;
}

/** An edit that puts some text in the place of a stretch. */
export function editOf({ start, end }: Span, text: string | Buffer): ByteEdit {
  return { start, end, lines: [Buffer.from(text)] };
}

/** Some bytes after edits that do not overlap. */
export function edited(bytes: Buffer, edits: readonly ByteEdit[]): Buffer {
  const pieces: Buffer[] = [];
  let done = 0;
  for (const { start, end, lines, lineBreak = { start: 0, end: 0 } } of edits.toSorted((a, b) => a.start - b.start)) {
    pieces.push(bytes.subarray(done, start), lines[0]);
    for (const line of lines.slice(1)) pieces.push(bytes.subarray(lineBreak.start, lineBreak.end), line);
    done = end;
  }
  return Buffer.concat([...pieces, bytes.subarray(done)]);
}

/** The same edit in the text around its own; `undefined` where that does not spell its stretch. */
export function movedOut(edit: ByteEdit, spellingOf: (span: Span) => Span | undefined): ByteEdit | undefined {
  const span = spellingOf(edit);
  if (!span || !edit.lineBreak) return span && { ...edit, ...span };
  // Folding moves white space, so a break is found by the characters on either side of it.
  const { start, end } = edit.lineBreak;
  const [before, after] = [start - 1, end].map((at) => spellingOf({ start: at, end: at + 1 }));
  return before && after && { ...edit, ...span, lineBreak: { start: before.end, end: after.start } };
}

/** The edit that packs other bytes as a text at some offset packs its own, in lines as long. */
export function repacking(written: string, at: number, bytes: Buffer): ByteEdit {
  const text = packedLike(written.replace(/\s/g, ''), bytes);
  const span = { start: at, end: at + written.trimEnd().length };
  const gap = /\s+(?=\S)/.exec(written);
  if (!gap) return editOf(span, text);
  const lines = (text.match(new RegExp(`.{1,${gap.index}}`, 'g')) ?? ['']).map((line) => Buffer.from(line));
  return { ...span, lines, lineBreak: { start: at + gap.index, end: at + gap.index + gap[0].length } };
}

/** Where an offset is after some edits. One inside an edit keeps its share of that. */
export function offsetAfter(offset: number, edits: readonly ByteEdit[]): number {
  let moved = offset;
  for (const edit of edits.filter(({ start }) => start < offset)) {
    const { lines, lineBreak = { start: 0, end: 0 } } = edit;
    const length = Buffer.concat(lines).length + (lines.length - 1) * (lineBreak.end - lineBreak.start);
    const growth = length - (edit.end - edit.start);
    moved += Math.round(growth * Math.min(1, (offset - edit.start) / (edit.end - edit.start)));
  }
  return moved;
}

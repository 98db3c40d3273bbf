import { type JsonDocument, rootOf, type TapeValue } from './document';
import { bomLength, LimitError, type Span } from './input';
import { Ascii, Width } from './tape';
import { childrenOf, isContainer } from './value';

/** The result is one string, which V8 holds to about 512 MiB, and indents make it longer than its source. */
const LARGEST_PRETTY_BYTES = 200 * 1024 * 1024;
/** The indent and the line end are taken from the head, so that a file of one line is not searched whole. */
const HEAD_BYTES = 65_536;

/** What the text itself may not show. */
export interface LayoutHints {
  /** The indent for text that has none. */
  readonly indent?: string;
  /** The line end for text that has none. */
  readonly lineEnd?: string;
  /** The indent of the line on which a selection starts. */
  readonly margin?: string;
}

interface Entry {
  /** Its place in the output. */
  readonly rank: number;
  readonly start: number;
  readonly label: string;
  readonly value: TapeValue;
}

/** Sorts keys and lays the text out, keeping spellings, comments, indent, line ends, BOM and final newline. */
export function prettyText(document: JsonDocument, hints: LayoutHints = {}): string {
  const { bytes } = document;
  if (bytes.length > LARGEST_PRETTY_BYTES) throw new LimitError('the pretty form is limited to 200 MiB');
  const root = rootOf(document);
  const between = (start: number, end?: number): string => bytes.toString('utf8', start, end);
  if (document.lines) {
    const printer = new Printer(document, '', '');
    const lines = childrenOf(root);
    const gapAfter = (index: number): string => between(lines[index].end, lines.at(index + 1)?.start);
    return between(0, lines[0].start) + lines.map((line, index) => printer.print(line, '') + gapAfter(index)).join('');
  }
  const margin = hints.margin ?? '';
  const head = between(root.start, Math.min(root.end, root.start + HEAD_BYTES));
  const firstIndent = /[\r\n]([ \t]+)[^\s*/\]}]/.exec(head)?.[1] ?? '';
  const indent = (firstIndent.startsWith(margin) && firstIndent.slice(margin.length)) || (hints.indent ?? '  ');
  const lineEnd = /\r\n?|\n/.exec(between(0, HEAD_BYTES) + between(root.end))?.[0] ?? hints.lineEnd ?? '\n';
  // What surrounds the value stays as it is, but for blank space at the very start.
  const before = between(0, bomLength(bytes)) + between(bomLength(bytes), root.start).trimStart();
  return before + new Printer(document, indent, lineEnd).print(root, margin) + between(root.end);
}

/** Walks in source order, so that each comment is met beside its member, and sorts afterwards. */
class Printer {
  private nextComment = 0;

  /** An empty `lineEnd` prints on one line. */
  constructor(
    private readonly document: JsonDocument,
    private readonly indent: string,
    private readonly lineEnd: string,
  ) {}

  /** Prints a value, passing over the comments before it. */
  print(value: TapeValue, margin: string): string {
    this.takeComments(value.start);
    return isContainer(value) ? this.printContainer(value, margin) : value.document.spelling(value.token);
  }

  private printContainer(container: TapeValue, margin: string): string {
    const closer = container.end - 1;
    const entries = this.entriesOf(container);
    const inner = this.lineEnd + margin + this.indent;
    const onOpener = this.takeTrailing(container.start + 1, entries.at(0)?.start, closer);
    const lines = new Array<string>(entries.length);
    entries.forEach(({ rank, label, value }, index) => {
      const leading = this.takeComments(value.start).map((comment) => inner + comment);
      const printed = this.print(value, margin + this.indent);
      const comma = rank < entries.length - 1 ? ',' : '';
      const trailing = this.takeTrailing(value.end, entries.at(index + 1)?.start, closer);
      lines[rank] = leading.join('') + inner + label + printed + (this.lineEnd ? comma + trailing : trailing + comma);
    });
    const onCloser = this.takeComments(closer).map((comment) => inner + comment);
    const body = onOpener + lines.join('') + onCloser.join('');
    const [open, close] = container.type === 'array' ? '[]' : '{}';
    return body === '' ? open + close : open + body + this.lineEnd + margin + close;
  }

  private entriesOf(container: TapeValue): Entry[] {
    const colon = this.lineEnd ? ': ' : ':';
    const entries = childrenOf(container).map((value, rank): Entry => {
      if (container.type === 'array') return { rank, start: value.start, label: '', value };
      const key = value.token - Width.Key;
      return { rank, start: value.document.tape[key], label: value.document.spelling(key) + colon, value };
    });
    return entries.sort((a, b) => a.start - b.start);
  }

  private takeComments(before: number): string[] {
    const taken: string[] = [];
    for (let comment = this.peek(before); comment; comment = this.peek(before)) taken.push(this.take(comment));
    return taken;
  }

  /** The comments that end the line of what stops at `from`, unless they lead to the next entry on that same line. */
  private takeTrailing(from: number, nextEntry: number | undefined, closer: number): string {
    let taken = '';
    for (let comment = this.peek(nextEntry ?? closer); comment; comment = this.peek(nextEntry ?? closer)) {
      if (this.breaksLine(from, comment.start)) break;
      const beforeComma = nextEntry === undefined || this.commaFollows(comment);
      if (!beforeComma && !this.breaksLine(comment.end, nextEntry)) break;
      taken += ` ${this.take(comment)}`;
      from = comment.end;
    }
    return taken;
  }

  private commaFollows(comment: Span): boolean {
    const { bytes, comments } = this.document;
    let at = comment.end;
    for (let index = this.nextComment + 1; ; at++) {
      while (comments.at(index)?.start === at) at = comments[index++].end;
      if (bytes[at] > Ascii.Space) return bytes[at] === Ascii.Comma;
    }
  }

  private peek(before: number): Span | undefined {
    const comment = this.document.comments.at(this.nextComment);
    return comment && comment.start < before ? comment : undefined;
  }

  private take({ start, end }: Span): string {
    this.nextComment++;
    return this.document.bytes.toString('utf8', start, end);
  }

  private breaksLine(start: number, end: number): boolean {
    return this.document.bytes.subarray(start, end).some((byte) => byte === Ascii.LineFeed || byte === Ascii.Return);
  }
}

import { TapeValue } from '../json/document';
import { Ascii } from '../json/tape';
import { isContainer, wrappingKey } from '../json/value';
import type { Nesting } from '../rules/encodings/limits';
import { escaped, type Part } from '../rules/parts';
import { OPENING_BITS } from '../rules/rule-set';
import { type ViewContext, ViewNode } from '../rules/view-node';
import { type RunningHash, sha256, startSha256 } from '../text/sha256';
import { ByteSink } from './byte-sink';
import { TapeWriter } from './tape-writer';

/** The number of each id; where it is absent, all ids are written alike. */
export type IdNumbers = ReadonlyMap<string, number> | undefined;

/**
 * Writes the content form. A placeholder stands between the bytes 1 and 2, which canonical JSON always escapes, so
 * no data can spell one. Changing this form takes a new lock version.
 */
export class ViewWriter {
  private readonly tapeWriter: TapeWriter;
  /** The nesting of the node at which the tape writer took over. */
  private handedOverAt: Nesting = { depth: 0, layers: 0 };

  constructor(
    private readonly sink: ByteSink,
    private readonly view: ViewContext,
    private readonly numbers: IdNumbers,
  ) {
    this.tapeWriter = new TapeWriter(sink, (document, token, state, depth) => {
      const outer = this.handedOverAt;
      this.write(
        new ViewNode(view, new TapeValue(document, token), state, { depth: outer.depth + depth, layers: outer.layers }),
      );
      this.handedOverAt = outer;
    });
  }

  write(node: ViewNode): void {
    const { value, state, format } = node;
    const wrapping = wrappingKey(value);
    if (wrapping !== '') this.sink.text(`\x01${wrapping}\x02`);
    if (format === 'lines') this.writeLines(node);
    else if (value instanceof TapeValue && (state.effects & ~OPENING_BITS) === 0 && !this.view.follows) {
      this.handedOverAt = node.nesting;
      this.tapeWriter.write(value.document, value.token, state.reach === 0 ? undefined : state, 0);
    } else if (!isContainer(node)) this.sink.text(this.spell(node.parts(), node.type === 'string'));
    else {
      if (format && format !== 'headers') this.sink.text(`\x01${format}\x02`);
      if (node.type === 'object') this.writeObject(node);
      else this.writeArray(node);
    }
  }

  /** Writes one member of an object. */
  writeMember(object: ViewNode, index: number, keyParts: readonly Part[] | undefined): void {
    this.sink.text(`${keyParts ? this.spell(keyParts, true) : `"${escaped(object.key(index))}"`}:`);
    this.write(object.child(index));
  }

  /** Members with an id in their name come last, in an order that the ids' values do not decide. */
  private writeObject(object: ViewNode): void {
    const { sink } = this;
    const namedById: string[] = [];
    let written = 0;
    sink.byte(Ascii.OpenBrace);
    for (let index = 0, { size } = object; index < size; index++) {
      const keyParts = object.keyParts(index);
      if (keyParts) {
        const mark = sink.hold();
        this.writeMember(object, index, keyParts);
        namedById.push(sink.takeBack(mark));
      } else {
        if (written++ > 0) sink.byte(Ascii.Comma);
        this.writeMember(object, index, undefined);
      }
    }
    for (const member of namedById.sort()) sink.text(written++ > 0 ? `,${member}` : member, 'latin1');
    sink.byte(Ascii.CloseBrace);
  }

  private writeArray(array: ViewNode): void {
    this.sink.byte(Ascii.OpenBracket);
    this.writeItems(array, Ascii.Comma);
    this.sink.byte(Ascii.CloseBracket);
  }

  private writeLines(lines: ViewNode): void {
    this.writeItems(lines, Ascii.LineFeed);
    if (lines.size > 0) this.sink.byte(Ascii.LineFeed);
  }

  private writeItems(array: ViewNode, separator: number): void {
    const { sink } = this;
    const { size } = array;
    const sorted: string[] = [];
    if (array.unordered) {
      // A plain loop: callbacks here would overflow the stack at the nesting limit.
      for (let index = 0; index < size; index++) {
        const mark = sink.hold();
        this.write(array.child(index));
        sorted.push(sink.takeBack(mark));
      }
      sorted.sort();
    }
    for (let index = 0; index < size; index++) {
      if (index > 0) sink.byte(separator);
      if (sorted.length > 0) sink.text(sorted[index], 'latin1');
      else this.write(array.child(index));
    }
  }

  private spell(parts: readonly Part[], quoted: boolean): string {
    let spelt = '';
    for (const part of parts) {
      if (typeof part === 'string') spelt += quoted ? escaped(part) : part;
      else {
        const label = escaped(part.label);
        const number = part.kind === 'id' ? `${this.numbers?.get(part.original) ?? ''}${label && ':'}` : '';
        spelt += `\x01${part.kind}:${number}${label}\x02`;
      }
    }
    return quoted ? `"${spelt}"` : spelt;
  }
}

/** The SHA-256 of whatever `write` puts in the sink. */
export function sha256Of(write: (sink: ByteSink) => void, encoding: 'hex' | 'base64'): string {
  let running = undefined as RunningHash | undefined;
  const sink = new ByteSink((piece) => (running ??= startSha256()).update(piece));
  write(sink);
  return running ? running.update(sink.close()).digest(encoding) : sha256(sink.close(), encoding);
}

/** Text that is equal exactly for nodes of equal content, counting all ids as alike. */
export function digestIgnoringIds(node: ViewNode): string {
  return sha256Of((sink) => new ViewWriter(sink, node.view, undefined).write(node), 'base64');
}

/** As `digestIgnoringIds`, for a member with its name. */
export function memberDigestIgnoringIds(object: ViewNode, index: number): string {
  const keyParts = object.keyParts(index);
  return sha256Of(
    (sink) => new ViewWriter(sink, object.view, undefined).writeMember(object, index, keyParts),
    'base64',
  );
}

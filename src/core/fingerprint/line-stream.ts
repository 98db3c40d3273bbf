import { InputError, LimitError, MAX_DOCUMENT_BYTES, splitLines } from '../json/input';
import { emptyInput, readDocument } from '../json/read';
import { Ascii } from '../json/tape';
import { bitsWith, KIND_BITS, OPENING_BITS, RELATING_BITS, type RuleSet } from '../rules/rule-set';
import { View } from '../rules/view';
import { ViewNode } from '../rules/view-node';
import type { ByteSink } from './byte-sink';
import { sha256Of, ViewWriter } from './view-writer';

const WHOLE_LIST_BITS = bitsWith('needsWholeList') | OPENING_BITS;

/** Whether the rules relate one line to another, so that JSON Lines must be read whole. */
export function relatesLines({ start }: RuleSet): boolean {
  return (start.reach & RELATING_BITS) !== 0 || (start.effects & WHOLE_LIST_BITS) !== 0 || start.countsFromEnd;
}

/** The fingerprint of JSON Lines of any length, in constant memory. The rules must not relate its lines. */
export function fingerprintLineStream(chunks: Iterable<Buffer>, rules: RuleSet): string {
  return sha256Of((sink) => {
    let linesBefore = 0;
    let valuesBefore = 0;
    try {
      for (const piece of wholeLines(chunks)) {
        const view = new View(readDocument(piece, { lines: true, mayBeEmpty: true }), rules);
        valuesBefore += writeLines(sink, view, valuesBefore);
        linesBefore += splitLines(piece);
      }
    } catch (error) {
      throw error instanceof InputError ? error.movedDown(linesBefore) : error;
    }
    if (valuesBefore === 0) throw emptyInput();
  }, 'hex');
}

/** Cuts just before a line end, so that only the first piece can start with a BOM. */
function* wholeLines(chunks: Iterable<Buffer>): Generator<Buffer> {
  let pending: Buffer[] = [];
  let pendingBytes = 0;
  for (const chunk of chunks) {
    const feed = chunk.lastIndexOf(Ascii.LineFeed);
    const lineEnd = chunk[feed - 1] === Ascii.Return ? feed - 1 : feed;
    const cut = feed < 0 ? chunk.lastIndexOf(Ascii.Return) : lineEnd;
    // A line feed that opens the chunk may be the second half of a line end.
    if (cut > 0) {
      yield Buffer.concat([...pending, chunk.subarray(0, cut)]);
      pending = [];
      pendingBytes = 0;
    }
    pending.push(chunk.subarray(Math.max(cut, 0)));
    pendingBytes += chunk.length - Math.max(cut, 0);
    if (pendingBytes > MAX_DOCUMENT_BYTES) throw new LimitError('a line is past the limit of 2 GiB');
  }
  yield Buffer.concat(pending);
}

function writeLines(sink: ByteSink, view: View, valuesBefore: number): number {
  const writer = new ViewWriter(sink, view, undefined);
  const { value: lines, state } = view.root;
  for (let index = 0, { size } = lines; index < size; index++) {
    const lineState = state.item(valuesBefore + index, Infinity);
    if (lineState.effects & KIND_BITS.deny) continue;
    writer.write(new ViewNode(view, lines.child(index), lineState, { depth: 1, layers: 0 }));
    sink.byte(Ascii.LineFeed);
  }
  return lines.size;
}

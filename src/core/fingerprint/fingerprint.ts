import { isUtf8 } from 'node:buffer';
import { type JsonDocument, rootOf, TapeValue } from '../json/document';
import { bomLength, InputError, LimitError, MAX_DOCUMENT_BYTES, splitLines } from '../json/input';
import { emptyInput, readDocument } from '../json/read';
import { Ascii } from '../json/tape';
import { somewhereIn } from '../json/value';
import { readJsonPart } from '../rules/encodings/embedded-json';
import { bitsWith, KIND_BITS, NO_RULES, OPENING_BITS, RELATING_BITS, type RuleSet } from '../rules/rule-set';
import { View } from '../rules/view';
import { ViewNode } from '../rules/view-node';
import { sha256 } from '../text/sha256';
import { ByteSink, bytesOf } from './byte-sink';
import { numberIds } from './id-numbers';
import { sha256Of, ViewWriter } from './view-writer';

/** A document's two fingerprints, each 64 hex digits. */
export interface Fingerprints {
  readonly content: string;
  readonly raw: string;
}

/** The content fingerprint of a view. */
export function fingerprintView(view: View): string {
  return (view.fingerprint ??= sha256Of((sink) => writeContent(view, sink), 'hex'));
}

/** The fingerprint of a document under rules; with none, its raw fingerprint. */
export function fingerprintDocument(document: JsonDocument, rules: RuleSet = NO_RULES): string {
  return fingerprintView(new View(document, rules));
}

/** Both fingerprints of a view's document. */
export function fingerprintsOf(view: View): Fingerprints {
  const content = fingerprintView(view);
  return { content, raw: view.rules.start.reach === 0 ? content : rawFingerprintOf(view) };
}

/** The raw fingerprint of a view's document, together with those of the side files that it reads. */
function rawFingerprintOf({ document, sideFiles }: View): string {
  const own = fingerprintDocument(document);
  if (sideFiles.found.length === 0) return own;
  // A side file's layout is no more data than the fixture's own.
  const sides = sideFiles.found.map(({ bytes }) => {
    const json = readJsonPart(bytes.toString('utf8', bomLength(bytes)), somewhereIn(rootOf(document)), 0);
    return json instanceof TapeValue && isUtf8(bytes) ? fingerprintDocument(json.document) : sha256(bytes);
  });
  return sha256([own, ...sides].join());
}

/** Hands the exact hashed bytes to `take` in pieces, each valid only during the call. */
export function streamCanonical(view: View, take: (piece: Buffer) => void): void {
  const sink = new ByteSink(take);
  writeContent(view, sink);
  take(sink.close());
}

/** The exact hashed bytes of a view. */
export function contentBytes(view: View): Buffer {
  return bytesOf((sink) => writeContent(view, sink));
}

/** The exact hashed bytes of a document under rules; with none, its canonical form. */
export function canonicalBytes(document: JsonDocument, rules: RuleSet = NO_RULES): Buffer {
  return contentBytes(new View(document, rules));
}

function writeContent(view: View, sink: ByteSink): void {
  new ViewWriter(sink, view, numberIds(view)).write(view.root);
}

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

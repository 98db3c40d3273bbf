import { isUtf8 } from 'node:buffer';
import { type JsonDocument, rootOf, TapeValue } from '../json/document';
import { bomLength } from '../json/input';
import { somewhereIn } from '../json/value';
import { readJsonPart } from '../rules/encodings/embedded-json';
import { NO_RULES, type RuleSet } from '../rules/rule-set';
import { View } from '../rules/view';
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
  // A checkout may change a side file's line ends, which are not data in JSON.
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

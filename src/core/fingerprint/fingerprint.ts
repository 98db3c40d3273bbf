import type { JsonDocument } from '../json/document';
import { NO_RULES, type RuleSet } from '../rules/rule-set';
import { View } from '../rules/view';
import { ByteSink } from './byte-sink';
import { sha256Of } from './digest';
import { numberIds } from './id-numbers';
import { ViewWriter } from './view-writer';

/** A document's two fingerprints, each 64 hex digits. */
export interface Fingerprints {
  readonly content: string;
  readonly raw: string;
}

/** The content fingerprint of a view. */
export function fingerprintView(view: View): string {
  const numbers = numberIds(view);
  return sha256Of((sink) => {
    new ViewWriter(sink, view, numbers).write(view.root);
  }, 'hex');
}

/** The fingerprint of a document under rules; with none, its raw fingerprint. */
export function fingerprintDocument(document: JsonDocument, rules: RuleSet = NO_RULES): string {
  return fingerprintView(new View(document, rules));
}

/** Both fingerprints of a view's document. */
export function fingerprintsOf(view: View): Fingerprints {
  const content = fingerprintView(view);
  return { content, raw: view.rules.start.reach === 0 ? content : fingerprintDocument(view.document) };
}

/** Hands the exact hashed bytes to `take` in pieces, each valid only during the call. */
export function streamCanonical(view: View, take: (piece: Buffer) => void): void {
  const numbers = numberIds(view);
  const sink = new ByteSink(take);
  new ViewWriter(sink, view, numbers).write(view.root);
  take(sink.close());
}

/** The exact hashed bytes of a view. */
export function contentBytes(view: View): Buffer {
  const pieces: Buffer[] = [];
  streamCanonical(view, (piece) => pieces.push(Buffer.from(piece)));
  return Buffer.concat(pieces);
}

/** The exact hashed bytes of a document under rules; with none, its canonical form. */
export function canonicalBytes(document: JsonDocument, rules: RuleSet = NO_RULES): Buffer {
  return contentBytes(new View(document, rules));
}

import { checkedPrettyText } from '../core/fingerprint/checked-pretty';
import { type Fingerprints, fingerprintsOf, fingerprintView } from '../core/fingerprint/fingerprint';
import { fingerprintLineStream, relatesLines } from '../core/fingerprint/line-stream';
import { MAX_DOCUMENT_BYTES } from '../core/json/limits';
import { isJsonLinesPath, readDocument, requireReadableSize } from '../core/json/read';
import { forEachCovered } from '../core/rules/coverage';
import { NO_RULES, type RuleSet } from '../core/rules/rule-set';
import { View } from '../core/rules/view';
import type { Host } from './host';

const STREAMED_FROM_BYTES = 64 * 1024 * 1024;

/** A fixture's fingerprints, with the view that they came from. */
export interface Reading extends Fingerprints {
  /** For long JSON Lines, which is read as a stream, this is a view of its first lines only. */
  readonly view: View;
  readonly streamed: boolean;
}

/** A view of bytes that are, or were, the content of `file`. */
export function viewOfBytes(file: string, bytes: Uint8Array, rules: RuleSet): View {
  return new View(readDocument(bytes, { lines: isJsonLinesPath(file) }), rules);
}

/** A file's bytes, unless it is past the limit. */
export function readWhole(host: Host, file: string): Buffer {
  requireReadableSize(host.stat(file)?.size ?? 0);
  return host.read(file);
}

/** A view of a file. */
export function viewOfFile(host: Host, file: string, rules: RuleSet): View {
  return viewOfBytes(file, readWhole(host, file), rules);
}

/** One fingerprint of a file. JSON Lines is read as a stream where the rules allow. */
export function fingerprintFile(host: Host, file: string, rules: RuleSet, lines = isJsonLinesPath(file)): string {
  if (lines && !relatesLines(rules)) return fingerprintLineStream(host.chunks(file), rules);
  return fingerprintView(new View(readDocument(readWhole(host, file), { lines }), rules));
}

/** Both fingerprints of a file. */
export function readFixture(host: Host, file: string, rules: RuleSet): Reading {
  const streamed = isJsonLinesPath(file) && !relatesLines(rules) && (host.stat(file)?.size ?? 0) >= STREAMED_FROM_BYTES;
  if (!streamed) {
    const view = viewOfBytes(file, host.read(file), rules);
    return { ...fingerprintsOf(view), view, streamed };
  }
  const content = fingerprintFile(host, file, rules);
  const raw = rules.start.reach === 0 ? content : fingerprintFile(host, file, NO_RULES);
  const [head] = host.chunks(file);
  const firstLines = readDocument(head.subarray(0, head.lastIndexOf('\n') + 1), { lines: true, mayBeEmpty: true });
  return { content, raw, view: new View(firstLines, rules), streamed };
}

/** Whether a file is JSON Lines that can only be read as a stream, and so has a fingerprint but no diff. */
export function isTooLongToHold(host: Host, file: string): boolean {
  return isJsonLinesPath(file) && (host.stat(file)?.size ?? 0) > MAX_DOCUMENT_BYTES;
}

/** Whether a tolerance reaches a number in a file, or may in a stream, so that fingerprints alone cannot judge it. */
export function toleranceMayApply(host: Host, file: string, rules: RuleSet): boolean {
  if (!rules.rules.some(({ kind }) => kind === 'tolerance')) return false;
  const { view, streamed } = readFixture(host, file, rules);
  let found = streamed;
  forEachCovered(view, ({ rule }) => (found ||= rule.kind === 'tolerance'));
  return found;
}

/** Rewrites a file in its pretty form, and says whether that changed it. */
export function rewritePretty(host: Host, file: string, lines: boolean): boolean {
  const bytes = readWhole(host, file);
  const text = checkedPrettyText(bytes, lines);
  const differs = !bytes.equals(Buffer.from(text));
  if (differs) host.write(file, text);
  return differs;
}

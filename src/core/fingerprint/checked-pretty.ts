import { type LayoutHints, prettyText } from '../json/pretty';
import { readDocument } from '../json/read';
import { fingerprintDocument } from './fingerprint';

/** The pretty form of a file's bytes or text, proved to hold the same data and as many comments. */
export function checkedPrettyText(input: Uint8Array | string, lines: boolean, hints?: LayoutHints): string {
  const before = readDocument(input, { lines });
  const text = prettyText(before, hints);
  const after = readDocument(text, { lines });
  if (fingerprintDocument(after) !== fingerprintDocument(before) || after.comments.length !== before.comments.length) {
    throw new Error('laying the text out would have changed it, so it was left as it is');
  }
  return text;
}

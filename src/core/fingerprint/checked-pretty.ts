import type { FileFormat } from '../formats/file-format';
import { InputError } from '../json/input-error';
import { type LayoutHints, prettyText } from '../json/pretty';
import { fingerprintDocument } from './fingerprint';

/** The pretty form of a file's bytes or text, proved to hold the same data and as many comments. */
export function checkedPrettyText(input: Uint8Array | string, format: FileFormat, hints?: LayoutHints): string {
  if (format.neverRewritten !== undefined) throw new InputError(format.neverRewritten);
  const before = format.read(input);
  const text = prettyText(before, hints);
  const after = format.read(text);
  if (fingerprintDocument(after) !== fingerprintDocument(before) || after.comments.length !== before.comments.length) {
    throw new Error('laying the text out would have changed it, so it was left as it is');
  }
  return text;
}

import { isUtf8 } from 'node:buffer';
import { errorAt, InputError } from './input';

/** More bytes than any known mistake needs. */
const LOOKAHEAD = 40;
const KNOWN_MISTAKES: readonly (readonly [RegExp, string])[] = [
  [/^(?:<{7}|={7}|>{7}|\|{7})/, 'a merge conflict marker; resolve the conflict first'],
  [/^version https:\/\/git-lfs/, 'a Git LFS pointer, not the data; run "git lfs pull"'],
  [/^(?:NaN|Infinity|undefined|None|True|False)\b/, '$& is not a JSON value'],
  [/^['‘’“”]/, 'JSON strings take straight double quotes'],
  [/^```/, 'a Markdown code fence is not JSON; remove it'],
  [/^\0/, 'a NUL byte: the file is binary or UTF-16; save it as UTF-8'],
];

/** The error for finding something other than `expected` at `offset`; `end` is where the input stops. */
export function unexpected(bytes: Buffer, offset: number, end: number, expected: string): InputError {
  if (offset >= end) {
    if (end === bytes.length) return errorAt(bytes, end, `the text is cut off: expected ${expected}`);
    return errorAt(bytes, end, `the line is cut off: expected ${expected}; JSON Lines holds one whole value a line`);
  }
  const ahead = bytes.toString('utf8', offset, Math.min(end, offset + LOOKAHEAD));
  for (const [pattern, reason] of KNOWN_MISTAKES) {
    const found = pattern.exec(ahead);
    if (found) return errorAt(bytes, offset, found[0].replace(pattern, reason));
  }
  return errorAt(bytes, offset, `expected ${expected}, found ${describeCharacter(ahead.codePointAt(0) ?? 0)}`);
}

/** A character as it can safely be shown: itself if it is plain ASCII, else its code point. */
export function describeCharacter(code: number): string {
  if (code > 0x20 && code < 0x7f) return `'${String.fromCharCode(code)}'`;
  return `U+${code.toString(16).toUpperCase().padStart(4, '0')}`;
}

/** Refuses bytes that are not UTF-8, naming the first bad one. */
export function requireUtf8(bytes: Buffer): void {
  if (isUtf8(bytes)) return;
  if ((bytes[0] === 0xff && bytes[1] === 0xfe) || (bytes[0] === 0xfe && bytes[1] === 0xff)) {
    throw new InputError('the file is UTF-16, not UTF-8; save it as UTF-8');
  }
  if (bytes[0] === 0x1f && bytes[1] === 0x8b) throw new InputError('the file is gzip, not UTF-8 text; unpack it');
  let offset = 0;
  for (;;) {
    const lead = bytes[offset];
    const length = lead < 0x80 ? 1 : lead < 0xe0 ? 2 : lead < 0xf0 ? 3 : 4;
    if (length > 1 && !isUtf8(bytes.subarray(offset, offset + length))) {
      throw errorAt(bytes, offset, `byte 0x${lead.toString(16).toUpperCase()} is not UTF-8; save the file as UTF-8`);
    }
    offset += length;
  }
}

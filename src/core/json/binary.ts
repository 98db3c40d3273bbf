import { isUtf8 } from 'node:buffer';

/** Opens each string and name that stands for something JSON cannot hold. Text that starts with it has it doubled. */
export const RESERVED = '\0';

const BYTES = `${RESERVED}bytes:`;

/** Text as a string that nothing else can spell. */
export function unreserved(text: string): string {
  return text.startsWith(RESERVED) ? RESERVED + text : text;
}

/** Bytes as a string: UTF-8 is its text, and other bytes get a form that no text has. */
export function bytesAsString(bytes: Buffer): string {
  return isUtf8(bytes) ? unreserved(bytes.toString()) : BYTES + bytes.toString('base64');
}

/** The bytes that `bytesAsString` could not give as text; `undefined` for any other string. */
export function binaryIn(text: string): Buffer | undefined {
  return text.startsWith(BYTES) ? Buffer.from(text.slice(BYTES.length), 'base64') : undefined;
}

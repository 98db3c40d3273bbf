import { Ascii } from './ascii';

/** The offset of the first line end, or the length if there is none. */
export function firstLineEnd(bytes: Buffer): number {
  return Math.min(indexOrEnd(bytes, Ascii.LineFeed, 0), indexOrEnd(bytes, Ascii.Return, 0));
}

/** Visits each line that LF, CRLF or CR ends, then any rest, and gives how many line ends there were. */
export function splitLines(bytes: Buffer, visit?: (start: number, end: number, index: number) => void): number {
  let count = 0;
  for (let at = 0, feed = -1, carriage = -1; at < bytes.length; count++) {
    if (feed < at) feed = indexOrEnd(bytes, Ascii.LineFeed, at);
    if (carriage < at) carriage = indexOrEnd(bytes, Ascii.Return, at);
    const end = Math.min(feed, carriage);
    visit?.(at, end, count);
    if (end === bytes.length) break;
    at = (feed === carriage + 1 ? feed : end) + 1;
  }
  return count;
}

function indexOrEnd(bytes: Buffer, byte: number, from: number): number {
  const found = bytes.indexOf(byte, from);
  return found < 0 ? bytes.length : found;
}

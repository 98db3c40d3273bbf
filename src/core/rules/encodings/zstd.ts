import { Decompress } from 'fzstd';
import { MAX_DECODED_BYTES } from '../../json/limits';
import { DecodingLimit, tooLarge } from './limits';

const MAGIC = 0xfd2fb528;
const SHORTEST_FRAME = 9;
const SINGLE_SEGMENT = 0x20;
const WIDEST_WINDOW_LOG = 27;

/** What zstd frames hold; `undefined` for other bytes. */
export function expandZstd(bytes: Buffer): Buffer | undefined {
  if (bytes.length < SHORTEST_FRAME || bytes.readUInt32LE() !== MAGIC) return undefined;
  if (asksTooMuch(bytes)) throw tooLarge();
  const pieces: Uint8Array[] = [];
  let size = 0;
  try {
    new Decompress((piece) => {
      if ((size += piece.length) > MAX_DECODED_BYTES) throw tooLarge();
      pieces.push(piece);
    }).push(bytes, true);
  } catch (error) {
    if (error instanceof DecodingLimit) throw error;
    return undefined;
  }
  return Buffer.concat(pieces);
}

/** The decoder sets aside as much memory as a frame's header asks for: its window, or else its whole size. */
function asksTooMuch(bytes: Buffer): boolean {
  const descriptor = bytes[4];
  if ((descriptor & SINGLE_SEGMENT) === 0) return 10 + (bytes[5] >> 3) > WIDEST_WINDOW_LOG;
  return descriptor >> 6 >= 2 && (descriptor & 3) === 0 && bytes.readUInt32LE(5) > MAX_DECODED_BYTES;
}

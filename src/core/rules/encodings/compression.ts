import { brotliDecompressSync, gunzipSync, inflateRawSync, inflateSync, type Zlib } from 'node:zlib';
import { Decompress } from 'fzstd';
import { DecodingLimit, MAX_DECODED_BYTES, tooLarge } from './limits';

/** Gives what some bytes hold, or `undefined` if they are not wholly in its format. Throws past the size limit. */
export type Decompressor = (bytes: Buffer) => Buffer | undefined;

/** Those that zlib has. */
export const ZLIB_DECOMPRESSORS: readonly Decompressor[] = [
  (bytes): Buffer | undefined => (isGzip(bytes) ? withZlib(gunzipSync, bytes) : undefined),
  ...[inflateSync, brotliDecompressSync, inflateRawSync].map(
    (expand) => (bytes: Buffer) => (isGzip(bytes) ? undefined : withZlib(expand, bytes)),
  ),
];

/** All, in the order in which they are tried. */
export const DECOMPRESSORS: readonly Decompressor[] = [expandZstd, ...ZLIB_DECOMPRESSORS];

function isGzip(bytes: Buffer): boolean {
  return bytes[0] === 0x1f && bytes[1] === 0x8b;
}

function withZlib(expand: (bytes: Buffer, options: object) => Buffer, bytes: Buffer): Buffer | undefined {
  try {
    const options = { info: true, maxOutputLength: MAX_DECODED_BYTES };
    const { buffer, engine } = expand(bytes, options) as unknown as { buffer: Buffer; engine: Zlib };
    // zlib stops quietly at trailing bytes, which would then be lost.
    return engine.bytesWritten === bytes.length ? buffer : undefined;
  } catch (error) {
    if ((error as { code?: string }).code === 'ERR_BUFFER_TOO_LARGE') throw tooLarge();
    return undefined;
  }
}

const MAGIC = 0xfd2fb528;
/** The magic number, two bytes of header, and the header of one block. */
const SHORTEST_FRAME = 9;
const SINGLE_SEGMENT = 0x20;
/** 128 MiB, the most that zstd's own decoder allows unasked. */
const WIDEST_WINDOW_LOG = 27;

/** What zstd frames hold; `undefined` for other bytes. */
function expandZstd(bytes: Buffer): Buffer | undefined {
  if (bytes.length < SHORTEST_FRAME || bytes.readUInt32LE() !== MAGIC) return undefined;
  if (asksTooMuch(bytes)) throw tooLarge();
  const pieces: Uint8Array[] = [];
  let size = 0;
  try {
    new Decompress((piece) => {
      size += piece.length;
      if (size > MAX_DECODED_BYTES) throw tooLarge();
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

import { brotliDecompressSync, gunzipSync, inflateRawSync, inflateSync, type Zlib } from 'node:zlib';
import { MAX_DECODED_BYTES } from '../../json/limits';
import { tooLarge } from './limits';
import { expandZstd } from './zstd';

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

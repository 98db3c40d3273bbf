import {
  brotliDecompressSync,
  gunzipSync,
  gzipSync,
  deflateSync,
  deflateRawSync,
  brotliCompressSync,
  inflateRawSync,
  inflateSync,
  type Zlib,
} from 'node:zlib';
import { Decompress } from 'fzstd';
import { DecodingLimit, MAX_DECODED_BYTES, tooLarge } from './limits';

/** Gives what some bytes hold, or `undefined` if they are not wholly in its format. Throws past the size limit. */
export type Decompressor = (bytes: Buffer) => Buffer | undefined;

/** One way of compressing, both ways. `like` is what some content was compressed to before. */
interface Compression {
  readonly expand: Decompressor;
  readonly compress: (content: Buffer, like: Buffer) => Buffer;
}

const unlessGzip =
  (expand: (bytes: Buffer, options: object) => Buffer): Decompressor =>
  (bytes) =>
    isGzip(bytes) ? undefined : withZlib(expand, bytes);

/** In the order in which they are tried. */
const COMPRESSIONS: readonly Compression[] = [
  { expand: expandZstd, compress: storedInZstd },
  { expand: (bytes) => (isGzip(bytes) ? withZlib(gunzipSync, bytes) : undefined), compress: gzipLike },
  { expand: unlessGzip(inflateSync), compress: (content) => deflateSync(content) },
  { expand: unlessGzip(brotliDecompressSync), compress: (content) => brotliCompressSync(content) },
  { expand: unlessGzip(inflateRawSync), compress: (content) => deflateRawSync(content) },
];

/** All, in the order in which they are tried. */
export const DECOMPRESSORS: readonly Decompressor[] = COMPRESSIONS.map(({ expand }) => expand);

/** Those that zlib has. */
export const ZLIB_DECOMPRESSORS = DECOMPRESSORS.slice(1);

/** What some bytes hold if they are compressed, with the way to compress other content as they were. */
export function expanded(bytes: Buffer): { content: Buffer; compress: (content: Buffer) => Buffer } | undefined {
  for (const { expand, compress } of COMPRESSIONS) {
    const content = expand(bytes);
    if (content) return { content, compress: (other) => compress(other, bytes) };
  }
  return undefined;
}

/** Its time and its system stay, so that the bytes do not depend on the machine. */
function gzipLike(content: Buffer, like: Buffer): Buffer {
  const packed = gzipSync(content);
  like.copy(packed, 4, 4, 10);
  return packed;
}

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
const SHORTEST_HEADER = 6;
/** The magic number of a frame that holds no content, less its last four bits. */
const SKIPPABLE_MAGIC = 0x184d2a5;
const SINGLE_SEGMENT = 0x20;
const HAS_CHECKSUM = 0x04;
const ONE_BYTE_REPEATED = 1;
/** 128 MiB, the most that zstd's own decoder allows unasked. */
const WIDEST_WINDOW_LOG = 27;

/** The most that one block may hold. */
const BLOCK_BYTES = 128 * 1024;
const FOUR_BYTE_SIZE = 0x80;

/** A zstd frame whose blocks hold their content as it is. Node 20 has no zstd, and every decoder reads this. */
function storedInZstd(content: Buffer): Buffer {
  const header = Buffer.alloc(9);
  header.writeUInt32LE(MAGIC);
  header[4] = FOUR_BYTE_SIZE | SINGLE_SEGMENT;
  header.writeUInt32LE(content.length, 5);
  const pieces: Buffer[] = [header];
  for (let at = 0; at < content.length; at += BLOCK_BYTES) {
    const block = content.subarray(at, at + BLOCK_BYTES);
    const blockHeader = Buffer.alloc(3);
    blockHeader.writeUIntLE((block.length << 3) | (at + BLOCK_BYTES >= content.length ? 1 : 0), 0, 3);
    pieces.push(blockHeader, block);
  }
  return Buffer.concat(pieces);
}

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

/** The decoder sets aside as much memory as each frame's header asks for: its window, or else its whole size. */
function asksTooMuch(bytes: Buffer): boolean {
  for (let at = 0; at + SHORTEST_HEADER <= bytes.length;) {
    const magic = bytes.readUInt32LE(at);
    if (magic >>> 4 === SKIPPABLE_MAGIC && at + 8 <= bytes.length) at += 8 + bytes.readUInt32LE(at + 4);
    else if (magic === MAGIC) {
      const { isTooLarge, end } = frameAt(bytes, at);
      if (isTooLarge) return true;
      at = end;
    } else break;
  }
  return false;
}

/** Reads a frame's header, and steps over its blocks, as RFC 8878 lays them out. */
function frameAt(bytes: Buffer, start: number): { isTooLarge: boolean; end: number } {
  const descriptor = bytes[start + 4];
  const isSingle = (descriptor & SINGLE_SEGMENT) !== 0;
  const sizeAt = start + (isSingle ? 5 : 6) + [0, 1, 2, 4][descriptor & 3];
  let at = sizeAt + [isSingle ? 1 : 0, 2, 4, 8][descriptor >> 6];
  const size = bytes.subarray(sizeAt, at).reduceRight((sum, byte) => sum * 256 + byte, 0);
  const isTooLarge = size > MAX_DECODED_BYTES || (!isSingle && 10 + (bytes[start + 5] >> 3) > WIDEST_WINDOW_LOG);
  for (let isLast = false; !isLast;) {
    if (at + 3 > bytes.length) return { isTooLarge, end: bytes.length };
    const block = bytes.readUIntLE(at, 3);
    isLast = (block & 1) === 1;
    at += 3 + (((block >> 1) & 3) === ONE_BYTE_REPEATED ? 1 : block >> 3);
  }
  return { isTooLarge, end: at + (descriptor & HAS_CHECKSUM ? 4 : 0) };
}

import { isUtf8 } from 'node:buffer';
import { brotliDecompressSync, gunzipSync, inflateRawSync, inflateSync, type Zlib } from 'node:zlib';
import { MAX_DECODED_BYTES, MAX_LAYERS } from '../../json/limits';

const HEX = /^[\dA-Fa-f]+$/;
const BASE64 = /^[\w+/-]+={0,2}$/;
// eslint-disable-next-line no-control-regex -- control characters are what marks binary content
const CONTROL = /[\0-\x08\x0b\x0e-\x1a\x1c-\x1f]/;
const TELLING_LENGTH = 16;

/** Text recovered from hex or base64, and from any compression under it. */
export interface Unpacked {
  readonly text: string;
  readonly layers: number;
  readonly compressed: boolean;
  /** Whether the packing is beyond doubt. `3132` is hex for `12`, but may as well be data. */
  readonly certain: boolean;
}

/** Unpacking would pass a limit; the message says which. */
export class UnpackingLimit extends Error {}

/** The error for content past the size limit. */
export function tooLarge(): UnpackingLimit {
  return new UnpackingLimit('this value decodes past the limit of 64 MiB');
}

/** The error for content past the limit on layers. */
export function tooManyLayers(): UnpackingLimit {
  return new UnpackingLimit(`this value decodes past the limit of ${MAX_LAYERS} layers`);
}

/** The text that chunks of hex or base64 hold, or `undefined` if they hold none or can be read both ways. */
export function unpack(chunks: readonly string[]): Unpacked | undefined {
  const length = chunks.reduce((sum, chunk) => sum + chunk.length, 0);
  const alone = chunks.length === 1;
  const readings = [
    toText(joinChunks(chunks, fromHex), alone && length >= TELLING_LENGTH && /\D/.test(chunks[0])),
    toText(joinChunks(chunks, fromBase64), alone && (length >= TELLING_LENGTH || chunks[0].trimEnd().endsWith('='))),
  ].filter((reading) => reading !== undefined);
  return readings.length === 1 ? readings[0] : undefined;
}

function joinChunks(chunks: readonly string[], read: (chunk: string) => Buffer | undefined): Buffer | undefined {
  const pieces: Buffer[] = [];
  for (const chunk of chunks) {
    const piece = chunk === '' ? Buffer.alloc(0) : read(chunk);
    if (!piece) return undefined;
    pieces.push(piece);
  }
  return Buffer.concat(pieces);
}

function fromHex(chunk: string): Buffer | undefined {
  return chunk.length % 2 === 0 && HEX.test(chunk) ? Buffer.from(chunk, 'hex') : undefined;
}

function fromBase64(chunk: string): Buffer | undefined {
  const joined = chunk.replace(/\r?\n/g, '');
  if (!BASE64.test(joined)) return undefined;
  const bytes = Buffer.from(joined, 'base64');
  // The decoder forgives stray bits and bad padding, so only what it would write itself is taken for base64.
  const standard = bytes.toString('base64');
  const spelt = /[_-]/.test(joined) ? standard.replaceAll('+', '-').replaceAll('/', '_') : standard;
  return joined === spelt || joined === spelt.replace(/==?$/, '') ? bytes : undefined;
}

function toText(packed: Buffer | undefined, telling: boolean): Unpacked | undefined {
  if (!packed?.length) return undefined;
  if (packed.length > MAX_DECODED_BYTES) throw tooLarge();
  let bytes: Buffer | undefined = packed;
  for (let layers = 1; bytes; layers++, bytes = decompress(bytes)) {
    if (layers > MAX_LAYERS) throw tooManyLayers();
    const text = isUtf8(bytes) ? bytes.toString() : undefined;
    if (text === undefined || CONTROL.test(text)) continue;
    const compressed = layers > 1;
    // Brotli and bare deflate have no signature, so a few bytes can pass for them by chance.
    return { text, layers, compressed, certain: compressed ? packed.length >= 8 : telling };
  }
  return undefined;
}

function decompress(bytes: Buffer): Buffer | undefined {
  const gzip = bytes[0] === 0x1f && bytes[1] === 0x8b;
  for (const expand of gzip ? [gunzipSync] : [inflateSync, brotliDecompressSync, inflateRawSync]) {
    try {
      const options = { info: true, maxOutputLength: MAX_DECODED_BYTES };
      const { buffer, engine } = expand(bytes, options) as unknown as { buffer: Buffer; engine: Zlib };
      // zlib stops quietly at trailing bytes, which would then be lost.
      if (engine.bytesWritten === bytes.length) return buffer;
    } catch (error) {
      if ((error as { code?: string }).code === 'ERR_BUFFER_TOO_LARGE') throw tooLarge();
    }
  }
  return undefined;
}

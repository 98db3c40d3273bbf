import { isUtf8 } from 'node:buffer';
import { binaryIn } from '../../json/value';
import type { Decompressor } from './compression';
import { MAX_DECODED_BYTES, tooLarge, withinLayers } from './limits';

const HEX = /^[\dA-Fa-f]+$/;
const BASE64 = /^[\w+/-]+={0,2}$/;
// eslint-disable-next-line no-control-regex -- control characters are what marks binary content
const CONTROL = /[\0-\x08\x0b\x0e-\x1a\x1c-\x1f]/;
/** A shorter word or number can be valid hex or base64 of some text by chance. */
const TELLING_LENGTH = 16;
/** Brotli and bare deflate have no signature, so fewer bytes can pass for them by chance. */
const TELLING_BYTES = 8;

/** Text recovered from hex, base64 or raw bytes, and from any compression under them. */
export interface Unpacked {
  readonly text: string;
  readonly layers: number;
  readonly compressed: boolean;
  /** Whether the packing is beyond doubt. `3132` is hex for `12`, but may as well be data. */
  readonly certain: boolean;
}

/** The text that some chunks hold, or `undefined` if they hold none or can be read both ways. */
export function unpack(chunks: readonly string[], decompressors: readonly Decompressor[]): Unpacked | undefined {
  const alone = chunks.length === 1;
  const isLong = alone && chunks[0].length >= TELLING_LENGTH;
  const readings = [
    toText(joinChunks(chunks, fromHex), isLong && /\D/.test(chunks[0]), decompressors),
    toText(joinChunks(chunks, fromBase64), isLong || (alone && chunks[0].trimEnd().endsWith('=')), decompressors),
  ].filter((reading) => reading !== undefined);
  return readings.length === 1 ? readings[0] : undefined;
}

/** The bytes that some chunks spell, with nothing decompressed. */
export function packedBytes(chunks: readonly string[]): Buffer | undefined {
  return joinChunks(chunks, fromHex) ?? joinChunks(chunks, fromBase64);
}

/** The text that some bytes are; `undefined` for binary content. */
export function textIn(bytes: Buffer): string | undefined {
  const text = isUtf8(bytes) ? bytes.toString() : undefined;
  return text === undefined || CONTROL.test(text) ? undefined : text;
}

/** Some bytes in the hex or the base64 of an earlier text, with its letter case, alphabet and padding, on one line. */
export function packedLike(earlier: string, bytes: Buffer): string {
  if (fromHex(earlier)) return /[A-F]/.test(earlier) ? bytes.toString('hex').toUpperCase() : bytes.toString('hex');
  const standard = bytes.toString('base64');
  const spelt = /[_-]/.test(earlier) ? standard.replaceAll('+', '-').replaceAll('/', '_') : standard;
  return earlier.length % 4 === 0 ? spelt : spelt.replace(/==?$/, '');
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
  const joined = chunk.includes('\n') ? chunk.replace(/\r?\n/g, '') : chunk;
  if (!BASE64.test(joined)) return binaryIn(chunk);
  const bytes = Buffer.from(joined, 'base64');
  // The decoder forgives stray bits and bad padding, so only what it would write itself is taken for base64.
  const standard = bytes.toString('base64');
  const spelt = /[_-]/.test(joined) ? standard.replaceAll('+', '-').replaceAll('/', '_') : standard;
  return joined === spelt || joined === spelt.replace(/==?$/, '') ? bytes : undefined;
}

function toText(
  packed: Buffer | undefined,
  telling: boolean,
  decompressors: readonly Decompressor[],
): Unpacked | undefined {
  if (!packed?.length) return undefined;
  if (packed.length > MAX_DECODED_BYTES) throw tooLarge();
  let bytes: Buffer | undefined = packed;
  for (let layers = 1; bytes; layers++) {
    withinLayers(layers);
    const text = textIn(bytes);
    const compressed = layers > 1;
    if (text !== undefined)
      return { text, layers, compressed, certain: compressed ? packed.length >= TELLING_BYTES : telling };
    bytes = decompress(bytes, decompressors);
  }
  return undefined;
}

function decompress(bytes: Buffer, decompressors: readonly Decompressor[]): Buffer | undefined {
  for (const expand of decompressors) {
    const expanded = expand(bytes);
    if (expanded) return expanded;
  }
  return undefined;
}

import type { JsonDocument } from '../json/document';

const LOW_RANGE = 2 ** 32;

/** Joins two 53-bit hashes, in an order that matters. */
export function mix(first: number, second: number): number {
  const low = Math.imul(first | 0, 0x9e3779b1) + (second | 0);
  const high = Math.imul((first / LOW_RANGE) | 0, 0x85ebca77) + ((second / LOW_RANGE) | 0);
  return finish(low | 0, high | 0);
}

/** Joins two hashes, in any order. */
export function sum(first: number, second: number): number {
  const room = 2 ** 53 - second;
  return first >= room ? first - room : first + second;
}

/** A quick 53-bit hash of some bytes. It suggests what to pair, and never decides what is equal. */
export function hashBytes(bytes: Uint8Array, start: number, end: number): number {
  let low = 0x811c9dc5 | 0;
  let high = 0x1b873593;
  for (let at = start; at < end; at++) {
    low = Math.imul(low ^ bytes[at], 0x01000193);
    high = Math.imul(high ^ bytes[at], 0x5bd1e995) ^ (high >>> 15);
  }
  return finish(low, high);
}

/** Another hash of a stretch of a document, eight bytes at a time. */
export function hashWords({ bytes, words }: JsonDocument, start: number, end: number): number {
  let low = (end - start) | 0;
  let high = 0x1b873593;
  let at = start | 0;
  for (; at + 8 <= end; at += 8) {
    const mixed = Math.imul(low ^ words.getInt32(at, true), 0x9e3779b1) ^ (high >>> 15);
    high = Math.imul(high ^ words.getInt32(at + 4, true), 0x5bd1e995) ^ (low >>> 13);
    low = mixed;
  }
  return mix(finish(low, high), hashBytes(bytes, at, end));
}

/** The hash of a text's UTF-8. */
export function hashText(text: string): number {
  let low = 0x811c9dc5 | 0;
  let high = 0x1b873593;
  for (let at = 0; at < text.length; at++) {
    const unit = text.charCodeAt(at);
    if (unit >= 0x80) return hashBytes(Buffer.from(text), 0, Buffer.byteLength(text));
    low = Math.imul(low ^ unit, 0x01000193);
    high = Math.imul(high ^ unit, 0x5bd1e995) ^ (high >>> 15);
  }
  return finish(low, high);
}

/** Numbers distinct hashes from 0, in order of first appearance, with no object per hash. */
export function classesOf(hashes: Float64Array): { readonly classes: Int32Array; readonly count: number } {
  const mask = 2 ** Math.ceil(Math.log2(1.5 * hashes.length + 2)) - 1;
  const firstAt = new Int32Array(mask + 1);
  const classes = new Int32Array(hashes.length);
  let count = 0;
  for (let index = 0; index < hashes.length; index++) {
    let slot = hashes[index] & mask;
    while (firstAt[slot] !== 0 && hashes[firstAt[slot] - 1] !== hashes[index]) slot = (slot + 1) & mask;
    if (firstAt[slot] !== 0) classes[index] = classes[firstAt[slot] - 1];
    else {
      firstAt[slot] = index + 1;
      classes[index] = count++;
    }
  }
  return { classes, count };
}

function finish(low: number, high: number): number {
  low = Math.imul(low ^ (low >>> 16), 0x85ebca6b) + high;
  high = Math.imul(high ^ (low >>> 13), 0xc2b2ae35) + low;
  low = Math.imul(low ^ (high >>> 16), 0x27d4eb2f);
  return ((high ^ (high >>> 15)) >>> 11) * LOW_RANGE + ((low ^ (low >>> 15)) >>> 0);
}

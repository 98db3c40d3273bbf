import { remember } from '../json/collections';
import type { JsonDocument } from '../json/document';
import { canonicalNumber } from '../json/numbers';
import { Ascii, endOf, opensContainer, Slot, tokenAfter, Width } from '../json/tape';
import { isContainer, wrappingKey } from '../json/value';
import { formOfParts } from '../rules/parts';
import type { ViewNode } from '../rules/view-node';
import { formatOf } from './place';
import { hasTolerance } from './tolerance';

const OBJECT = 1;
const ARRAY = 2;
const ANY_NUMBER = 3;
/** Few documents are this deep, so most pay nothing for the memo. */
const REMEMBERED_EVERY = 8;

/** Hashes the nodes of one document by content, counting all ids as alike. */
export class ContentHasher {
  /** By offset, for every few levels, so that arrays in arrays are not hashed once for each level above them. */
  private readonly remembered = new WeakMap<Uint8Array | object, Map<number, number>>();

  /** For the nodes that a view keeps. */
  private readonly byNode = new Map<ViewNode, number>();

  /** With `blankTolerated`, all numbers that have a tolerance are alike too. */
  constructor(private readonly blankTolerated = false) {}

  /** Nodes of equal content get equal hashes. */
  hash(node: ViewNode, level = 0): number {
    const hash = this.hashInside(node, level);
    const wrapping = wrappingKey(node);
    return wrapping === '' ? hash : mix(hash, hashText(wrapping));
  }

  private hashInside(node: ViewNode, level: number): number {
    const plain = this.blankTolerated ? undefined : node.untouched;
    if (plain && !plain.format) return this.hashToken(plain.document, plain.token, level);
    if (!isContainer(node)) return this.blankTolerated && hasTolerance(node) ? ANY_NUMBER : hashScalar(node);
    const owner = node.start < 0 || node.format ? undefined : (node.host ?? node.view);
    const known = this.byNode.get(node) ?? (owner && this.remembered.get(owner)?.get(node.start));
    if (known !== undefined) return known;
    let hash = node.type === 'object' ? OBJECT : ARRAY;
    for (let index = 0, { size, unordered } = node; index < size; index++) {
      const child = this.hash(node.child(index), level + 1);
      if (node.type === 'array') hash = unordered ? sum(hash, mix(ARRAY, child)) : mix(hash, child);
      else hash = sum(hash, mix(hashText(`"${formOfParts(node.keyParts(index) ?? [node.key(index)])}"`), child));
    }
    if (formatOf(node) !== '') hash = mix(hash, hashText(formatOf(node)));
    if (node.view.spareNodes > 0) this.byNode.set(node, hash);
    return owner ? this.remember(owner, node.start, level, hash) : hash;
  }

  private hashToken(document: JsonDocument, token: number, level: number): number {
    const { bytes, tape } = document;
    const start = tape[token];
    if (!opensContainer(bytes[start])) return hashScalarToken(document, token);
    const known = level < REMEMBERED_EVERY + 1 ? this.remembered.get(bytes)?.get(start) : undefined;
    if (known !== undefined) return known;
    if (tape[token + Slot.End] < 0) return this.hashToken(document.unfold(token), 0, level);
    let hash = bytes[start] === Ascii.OpenBrace ? OBJECT : ARRAY;
    if (hash === OBJECT) {
      for (let key = tape[token + Slot.FirstKey]; key !== 0; key = tape[key + Slot.NextKey]) {
        hash = sum(hash, mix(hashScalarToken(document, key), this.hashToken(document, key + Width.Key, level + 1)));
      }
    } else {
      for (let item = token + Width.Container; item < tape[token + Slot.After]; item = tokenAfter(bytes, tape, item)) {
        hash = mix(hash, this.hashToken(document, item, level + 1));
      }
    }
    return this.remember(bytes, start, level, hash);
  }

  private remember(owner: object, start: number, level: number, hash: number): number {
    if (level === 0 || level % REMEMBERED_EVERY !== 0) return hash;
    const byStart = this.remembered.get(owner) ?? new Map<number, number>();
    this.remembered.set(owner, byStart);
    return remember(byStart, start, hash);
  }
}

/** The hash of a scalar under the rules. */
export function hashScalar(node: ViewNode): number {
  const plain = node.untouched;
  if (plain) return hashScalarToken(plain.document, plain.token);
  const form = formOfParts(node.parts());
  return hashText(node.type === 'string' ? `"${form}"` : form);
}

function hashScalarToken(document: JsonDocument, token: number): number {
  const { bytes, tape } = document;
  if (tape[token + Slot.End] >= 0) return hashBytes(bytes, tape[token], endOf(tape, token));
  const quoted = bytes[tape[token]] === Ascii.Quote;
  return hashText(quoted ? JSON.stringify(document.string(token)) : canonicalNumber(document.spelling(token)));
}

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
function hashBytes(bytes: Uint8Array, start: number, end: number): number {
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

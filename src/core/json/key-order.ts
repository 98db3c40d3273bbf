import { InputError, positionAt } from './input';
import { shownKey } from './shown-key';
import { endOf, Slot } from './tape';

// These only choose the quicker way: a few keys are quicker to sort than to look up, and radix sort pays from dozens.
const SHAPE_SLOTS = 1024;
const LARGEST_REMEMBERED = 1024;
const SMALLEST_REMEMBERED = 4;
const SORTED_BY_BYTES_FROM = 24;

// Objects of one shape recur, so the order that sorted a shape is tried first. It is verified, never trusted.
const orderByShape = new Array<Int32Array | undefined>(SHAPE_SLOTS).fill(undefined);

/**
 * Chains an object's keys, `keys[from]` to before `keys[to]`, in canonical order, and gives the first.
 * Refuses a duplicate. `shape` is any hash of the keys.
 */
export function linkKeys(
  bytes: Buffer,
  tape: Int32Array,
  keys: Int32Array,
  from: number,
  to: number,
  shape: number,
): number {
  const count = to - from;
  if (count < SMALLEST_REMEMBERED) return linkFew(bytes, tape, keys, from, to);
  const slot = Math.imul(shape, 0x9e3779b1) >>> 22;
  const remembered = orderByShape[slot];
  if (remembered?.length === count && linkIfAscending(bytes, tape, keys, from, remembered) === 0) {
    return keys[from + remembered[0]];
  }
  const order = sortedOrder(bytes, tape, keys, from, count);
  const repeat = linkIfAscending(bytes, tape, keys, from, order);
  if (repeat !== 0) throw duplicate(bytes, tape, keys[from + order[repeat - 1]], keys[from + order[repeat]]);
  if (count <= LARGEST_REMEMBERED) orderByShape[slot] = order;
  return keys[from + order[0]];
}

function linkFew(bytes: Buffer, tape: Int32Array, keys: Int32Array, from: number, to: number): number {
  let first = 0;
  for (let index = from; index < to; index++) {
    const key = keys[index];
    let previous = 0;
    let next = first;
    for (; next !== 0; next = tape[next + Slot.NextKey]) {
      const comparison = compareKeys(bytes, tape, next, key);
      if (comparison === 0) throw duplicate(bytes, tape, next, key);
      if (comparison > 0) break;
      previous = next;
    }
    tape[key + Slot.NextKey] = next;
    if (previous === 0) first = key;
    else tape[previous + Slot.NextKey] = key;
  }
  return first;
}

/** Gives 0 if `order` ascends strictly, else the first place where it does not. */
function linkIfAscending(bytes: Buffer, tape: Int32Array, keys: Int32Array, from: number, order: Int32Array): number {
  let previous = keys[from + order[0]];
  for (let index = 1; index < order.length; index++) {
    const key = keys[from + order[index]];
    if (compareKeys(bytes, tape, previous, key) >= 0) return index;
    tape[previous + Slot.NextKey] = key;
    previous = key;
  }
  tape[previous + Slot.NextKey] = 0;
  return 0;
}

function sortedOrder(bytes: Buffer, tape: Int32Array, keys: Int32Array, from: number, count: number): Int32Array {
  const own = keys.subarray(from, from + count);
  const order = new Int32Array(count).map((_, index) => index);
  if (own.some((key) => tape[key + Slot.End] < 0)) {
    const texts = Array.from(own, (key) => keyText(bytes, tape, key));
    return order.sort((a, b) => compareText(texts[a], texts[b]));
  }
  if (count < SORTED_BY_BYTES_FROM) insertionSort(bytes, tape, own, order, 0, count);
  else sortByBytes(bytes, tape, own, order);
  return order;
}

/** A stable radix sort, a byte at a time from the front, whose time grows only with the keys' bytes. */
function sortByBytes(bytes: Buffer, tape: Int32Array, keys: Int32Array, order: Int32Array): void {
  const ranks = new Uint8Array(order.length);
  const sorted = new Int32Array(order.length);
  const places = new Int32Array(256);
  const pending = [{ start: 0, end: order.length, depth: 1 }];
  for (let run = pending.pop(); run; run = pending.pop()) {
    const { start, end, depth } = run;
    if (end - start < SORTED_BY_BYTES_FROM) {
      insertionSort(bytes, tape, keys, order, start, end);
      continue;
    }
    places.fill(0);
    for (let at = start; at < end; at++) {
      const key = keys[order[at]];
      // Rank 0 is for a key that has ended: none holds a zero byte unescaped.
      const offset = tape[key] + depth;
      places[(ranks[at] = offset < tape[key + Slot.End] - 1 ? utf16Rank(bytes[offset]) : 0)]++;
    }
    for (let rank = 0, place = start; rank < places.length; rank++) {
      const count = places[rank];
      if (count > 1 && rank > 0) pending.push({ start: place, end: place + count, depth: depth + 1 });
      places[rank] = place;
      place += count;
    }
    for (let at = start; at < end; at++) sorted[places[ranks[at]]++] = order[at];
    order.set(sorted.subarray(start, end), start);
  }
}

function insertionSort(
  bytes: Buffer,
  tape: Int32Array,
  keys: Int32Array,
  order: Int32Array,
  start: number,
  end: number,
): void {
  for (let next = start + 1; next < end; next++) {
    const moving = order[next];
    let at = next;
    for (; at > start && compareKeys(bytes, tape, keys[order[at - 1]], keys[moving]) > 0; at--)
      order[at] = order[at - 1];
    order[at] = moving;
  }
}

/** UTF-8 puts U+E000 to U+FFFF before the astral planes; UTF-16 puts them after. */
function utf16Rank(byte: number): number {
  return byte === 0xee || byte === 0xef ? byte + 8 : byte;
}

/** Compares two keys by UTF-16 unit without decoding them, unless one holds an escape. */
function compareKeys(bytes: Buffer, tape: Int32Array, a: number, b: number): number {
  const endA = tape[a + Slot.End];
  const endB = tape[b + Slot.End];
  if ((endA | endB) < 0) return compareText(keyText(bytes, tape, a), keyText(bytes, tape, b));
  let atA = tape[a] + 1;
  let atB = tape[b] + 1;
  const surplus = endA - atA - (endB - atB);
  for (const stop = (surplus > 0 ? endA - surplus : endA) - 1; atA < stop; atA++, atB++) {
    const byteA = bytes[atA];
    const byteB = bytes[atB];
    if (byteA !== byteB) return utf16Rank(byteA) - utf16Rank(byteB);
  }
  return surplus;
}

/** Compares by UTF-16 unit: the order of canonical keys, the same in every locale. */
export function compareText(a: string, b: string): number {
  return a < b ? -1 : a > b ? 1 : 0;
}

function keyText(bytes: Buffer, tape: Int32Array, key: number): string {
  return JSON.parse(bytes.toString('utf8', tape[key], endOf(tape, key))) as string;
}

function duplicate(bytes: Buffer, tape: Int32Array, first: number, second: number): InputError {
  const name = shownKey(keyText(bytes, tape, second));
  return new InputError(`duplicate key ${name}`, positionAt(bytes, tape[second]), positionAt(bytes, tape[first]));
}

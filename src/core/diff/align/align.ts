import diffSequences from 'diff-sequences';
import { TapeValue } from '../../json/document';
import { isContainer } from '../../json/value';
import { classesOf, hashWords } from '../hashes';
import type { Likeness } from '../likeness';
import type { RequestsOf } from './exchanges';
import { type Items, Pairing, pickFrom } from './pairing';
import { Traits } from './traits';

// Both searches are quadratic at worst. Short lists get a full one, and long lists a time that grows with their length.
const STEPS_PER_ITEM = 16;
const FREE_STEPS = 100_000;
const FREE_CELLS = 20_000;
const CELLS_PER_ITEM = 32;
/** How far a pair may stand from the diagonal, beyond what the lengths explain: a few items came while others went. */
const SLACK = 4;
/** What any pair is worth, so that a chance likeness does not pull a whole list out of step. */
const PAIR_SCORE = 0.4;
const NO_PAIR = -1;

/** How two lists line up. */
export interface Alignment {
  readonly pairing: Pairing;
  /** The old indices of the pairs that content or identity decided and that kept their order. */
  readonly anchors: Int32Array;
  /** Whether some pairs changed their order. */
  readonly reordered: boolean;
  /** Whether a stretch was too unlike to search, and was paired by position. */
  readonly byPosition: boolean;
}

/** What it is worth to pair two single items, given by their places among the singles. */
type Score = (row: number, column: number) => number;

class OverBudget extends Error {}

/**
 * Pairs the items of two lists: equal ones first, then by identifying values, then by likeness between those. Where
 * the items are exchanges, what they asked comes before all their other values.
 */
export function align(before: Items, after: Items, likeness: Likeness, requestsOf?: RequestsOf): Alignment {
  const hashed = joinEqual(before, after, likeness);
  const { pairing } = hashed;
  const singles = pairing.singles();
  const needsTraits = singles[0].length > 0 && singles[1].length > 0 && singles[0].length + singles[1].length > 2;
  const traits = needsTraits ? new Traits(pickFrom(before, singles[0]), pickFrom(after, singles[1])) : undefined;
  const likenessOf: Score = (row, column) => PAIR_SCORE + (traits?.similarity(row, column) ?? 0);
  let score = likenessOf;
  if (requestsOf) {
    const [olds, news] = [
      requestsOf(pickFrom(before, singles[0]), 'before'),
      requestsOf(pickFrom(after, singles[1]), 'after'),
    ];
    const ifSame =
      (old: Float64Array, fresh: Float64Array): Score =>
      (row, column) =>
        old[row] === fresh[column] ? likenessOf(row, column) : NO_PAIR;
    const [rowOf, columnOf] = singles.map((indices) => new Map(Array.from(indices, (index, at) => [index, at])));
    olds.keys.forEach((old, round) => {
      const fresh = news.keys[round];
      // Among equal requests, those that kept their place pair first.
      fillGaps(pairing, pairing.longestInOrder(), singles, ifSame(old, fresh));
      pairing.joinByKey(
        (from) => old[rowOf.get(from) ?? 0],
        (to) => fresh[columnOf.get(to) ?? 0],
      );
    });
    score = ifSame(olds.method, news.method);
  } else {
    traits?.identify((from, to) => pairing.join(singles[0][from], singles[1][to]));
    if (singles[0].length === 1 && singles[1].length === 1) joinLoneSurvivor(pairing, singles[0][0], singles[1][0]);
  }
  const anchors = pairing.longestInOrder();
  const reordered = !pairing.inOrder;
  const byPosition = !fillGaps(pairing, anchors, singles, score);
  const alignment = { pairing, anchors, reordered, byPosition };
  return (singles[0].length > 0 ? editsInPlace(hashed, reordered) : undefined) ?? alignment;
}

/** A pairing, with the hash of each old and each new item. */
interface Hashed {
  readonly pairing: Pairing;
  readonly olds: Float64Array;
  readonly news: Float64Array;
}

function joinEqual(before: Items, after: Items, likeness: Likeness): Hashed {
  const tolerated = likeness.tolerates(before);
  const attempt = ([olds, news]: readonly Float64Array[]): Hashed => {
    const pairing = new Pairing(before, after);
    // Under a tolerance, a number that equals its neighbour's old value is no evidence of a shift.
    if (tolerated) likeness.joinAlike(pairing);
    else {
      joinCommonSubsequence(pairing, olds, news);
      pairing.joinByKey(
        (from) => olds[from],
        (to) => news[to],
      );
    }
    return { pairing, olds, news };
  };
  const keys = tolerated ? undefined : quickKeys(before, after, likeness);
  const quick = keys && attempt(keys);
  // Two spellings of one record could pass for a reorder, so that takes a full reading.
  return quick?.pairing.inOrder
    ? quick
    : attempt([likeness.hashesOf(before, 'before'), likeness.hashesOf(after, 'after')]);
}

/** Myers' search is best where values repeat, but slow where little is shared, so it gets a budget. */
function joinCommonSubsequence(pairing: Pairing, olds: Float64Array, news: Float64Array): void {
  let steps = FREE_STEPS + STEPS_PER_ITEM * (olds.length + news.length);
  const isCommon = (from: number, to: number): boolean => {
    steps--;
    if (steps < 0) throw new OverBudget();
    return olds[from] === news[to];
  };
  try {
    diffSequences(olds.length, news.length, isCommon, (length, from, to) => {
      for (let at = 0; at < length; at++) pairing.join(from + at, to + at);
    });
  } catch (error) {
    if (!(error instanceof OverBudget)) throw error;
    if (olds.length !== news.length) return;
    pairing.forward.fill(-1);
    pairing.backward.fill(-1);
    olds.forEach((hash, at) => {
      if (hash === news[at]) pairing.join(at, at);
    });
  }
}

/** The only item left on each side may be one that both moved and changed; its values are rare only among all. */
function joinLoneSurvivor(pairing: Pairing, from: number, to: number): void {
  const { before, after, forward } = pairing;
  const inPlace = from === 0 ? to === 0 : forward[from - 1] === to - 1;
  if (inPlace || !isContainer(before.child(from))) return;
  new Traits(before, after).identify((old, found) => {
    if (old === from && found === to) pairing.join(from, to);
  });
}

/** Pairs what is left between each two anchors. Gives whether every stretch could be searched. */
function fillGaps(pairing: Pairing, anchors: Int32Array, singles: readonly Int32Array[], scoreOf: Score): boolean {
  const { forward, backward } = pairing;
  let [old, fresh] = [0, 0];
  let searched = true;
  for (let at = 0; at <= anchors.length && old < singles[0].length && fresh < singles[1].length; at++) {
    const [endBefore, endAfter] = at < anchors.length ? [anchors[at], forward[anchors[at]]] : [Infinity, Infinity];
    const rows: number[] = [];
    const columns: number[] = [];
    for (; singles[0][old] < endBefore; old++) if (forward[singles[0][old]] < 0) rows.push(old);
    for (; singles[1][fresh] < endAfter; fresh++) if (backward[singles[1][fresh]] < 0) columns.push(fresh);
    if (rows.length === 0 || columns.length === 0) continue;
    const join = (row: number, column: number): void =>
      pairing.join(singles[0][rows[row]], singles[1][columns[column]]);
    const score = (row: number, column: number): number => scoreOf(rows[row], columns[column]);
    if (joinBestInOrder(rows.length, columns.length, score, join)) continue;
    searched = false;
    for (let step = 0; step < Math.min(rows.length, columns.length); step++)
      if (score(step, step) > 0) join(step, step);
  }
  return searched;
}

/** The pairs in order with the best total score, sought in a band around the diagonal. `false` if that is too wide. */
function joinBestInOrder(
  rows: number,
  columns: number,
  score: (row: number, column: number) => number,
  join: (row: number, column: number) => void,
): boolean {
  const lowest = Math.min(0, columns - rows) - SLACK;
  const width = Math.min(columns, Math.abs(columns - rows) + 2 * SLACK + 1);
  if (rows * width > FREE_CELLS + CELLS_PER_ITEM * (rows + columns)) return false;
  const firstOf = (row: number): number => Math.max(0, Math.min(row + lowest, columns - width));
  const totals = new Float64Array(rows * width);
  const total = (row: number, column: number): number => {
    if (row < 0 || column < 0) return 0;
    const offset = column - firstOf(row);
    return offset < 0 ? -1 : totals[row * width + Math.min(offset, width - 1)];
  };
  for (let row = 0; row < rows; row++) {
    for (let offset = 0, column = firstOf(row); offset < width; offset++, column++) {
      const paired = total(row - 1, column - 1) + score(row, column);
      totals[row * width + offset] = Math.max(paired, total(row - 1, column), total(row, column - 1));
    }
  }
  for (let row = rows - 1, column = columns - 1; row >= 0 && column >= 0;) {
    if (total(row, column) === total(row, column - 1)) column--;
    else if (total(row, column) === total(row - 1, column)) row--;
    else join(row--, column--);
  }
  return true;
}

/** Among plain values that repeat, a few edits can pass for moves. Takes the positions if they are no more work. */
function editsInPlace({ pairing, olds, news }: Hashed, reordered: boolean): Alignment | undefined {
  const { before, after, forward } = pairing;
  if (olds.length !== news.length || forward.every((to, from) => to === from)) return undefined;
  let edits = (reordered ? 0 : -1) - pairing.longestInOrder().length;
  forward.forEach((to, from) => (edits += to < 0 || olds[from] !== news[to] ? 2 : 1));
  const inPlace = new Pairing(before, after);
  for (let at = 0; at < olds.length; at++) {
    if (olds[at] !== news[at]) edits--;
    if (olds[at] !== news[at] && (edits < 0 || isContainer(before.child(at)))) return undefined;
    inPlace.join(at, at);
  }
  const anchors = inPlace.forward.filter((at) => olds[at] === news[at]);
  return { pairing: inPlace, anchors, reordered: false, byPosition: false };
}

/** Below this, reading every record costs too little to avoid. */
const SHORT_LIST = 64;

/**
 * For long lists of records, a hash of each old and each new one. Records whose bytes are on both sides go by those
 * bytes, which is several times quicker than reading their content.
 */
function quickKeys(before: Items, after: Items, likeness: Likeness): [Float64Array, Float64Array] | undefined {
  const olds = before.size;
  if (olds < SHORT_LIST || !isContainer(before.child(0))) return undefined;
  const keys = new Float64Array(olds + after.size);
  for (let at = 0; at < keys.length; at++) {
    const { source } = at < olds ? before.child(at) : after.child(at - olds);
    keys[at] = source instanceof TapeValue ? hashWords(source.document, source.start, source.end) : at;
  }
  const { classes, count } = classesOf(keys);
  // Bytes that one side has more often than the other may have a partner that is only spelt differently.
  const surplus = new Int32Array(count);
  classes.forEach((spelling, at) => (surplus[spelling] += at < olds ? 1 : -1));
  classes.forEach((spelling, at) => {
    if (surplus[spelling] === 0) return;
    keys[at] =
      at < olds ? likeness.hashOf(before.child(at), 'before') : likeness.hashOf(after.child(at - olds), 'after');
  });
  return [keys.subarray(0, olds), keys.subarray(olds)];
}

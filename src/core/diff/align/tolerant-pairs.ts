import { appendTo } from '../../json/collections';
import { childrenOf } from '../../json/value';
import type { ViewNode } from '../../rules/view-node';
import { compareNumbers, hasTolerance } from '../tolerance';
import type { Items, Pairing } from './pairing';

// A full search is cubic. Short lists get one, and long lists a time that grows with their length.
const FREE_TRIES = 20_000;
const TRIES_PER_ITEM = 16;

interface Entry {
  readonly index: number;
  /** Its numbers that have a tolerance. */
  readonly numbers: readonly string[];
}

type Fits = (from: number, to: number) => boolean;

/**
 * Joins single items of equal key that are within tolerance of each other, as many as can be. Nearness is not
 * transitive, so equal items cannot simply be joined first. Gives `false` if the search ran out of budget.
 */
export function joinWithinTolerance(
  pairing: Pairing,
  keyBefore: (index: number) => number,
  keyAfter: (index: number) => number,
  alike: (before: ViewNode, after: ViewNode) => boolean,
): boolean {
  const [olds, news] = [new Map<number, number[]>(), new Map<number, number[]>()];
  const singles = pairing.singles();
  for (const from of singles[0]) appendTo(olds, keyBefore(from), from);
  for (const to of singles[1]) appendTo(news, keyAfter(to), to);
  const fits = (from: number, to: number): boolean => alike(pairing.before.child(from), pairing.after.child(to));
  let complete = true;
  for (const [key, froms] of olds) {
    const tos = news.get(key) ?? [];
    if (froms.length === 1 && tos.length === 1) {
      if (fits(froms[0], tos[0])) pairing.join(froms[0], tos[0]);
    } else if (tos.length > 0) {
      complete = joinAscending(pairing, sorted(pairing.before, froms), sorted(pairing.after, tos), fits) && complete;
    }
  }
  return complete;
}

/** One sweep is the best there is for items with one number. With more, each item left over gets a search. */
function joinAscending(pairing: Pairing, olds: readonly Entry[], news: readonly Entry[], fits: Fits): boolean {
  for (let old = 0, fresh = 0; old < olds.length && fresh < news.length;) {
    if (fits(olds[old].index, news[fresh].index)) pairing.join(olds[old++].index, news[fresh++].index);
    else if (compareEntries(olds[old], news[fresh]) < 0) old++;
    else fresh++;
  }
  if (olds[0].numbers.length < 2) return true;
  let tries = FREE_TRIES + TRIES_PER_ITEM * olds.length;
  let free = news.filter(({ index }) => pairing.backward[index] < 0).length;
  const fitsWithinBudget: Fits = (from, to) => {
    tries--;
    return tries >= 0 && fits(from, to);
  };
  for (const { index } of olds) {
    if (free === 0 || tries < 0) break;
    if (pairing.forward[index] < 0 && makeRoom(pairing, index, news, fitsWithinBudget)) free--;
  }
  return tries >= 0;
}

/** Finds `start` a partner, moving others on to partners that fit them too: an augmenting path. */
function makeRoom(pairing: Pairing, start: number, news: readonly Entry[], fits: Fits): boolean {
  const reachedFrom = new Map<number, number>();
  const queue = [start];
  for (const from of queue) {
    for (const { index: to } of news) {
      if (reachedFrom.has(to) || !fits(from, to)) continue;
      reachedFrom.set(to, from);
      if (pairing.backward[to] >= 0) {
        queue.push(pairing.backward[to]);
        continue;
      }
      for (let vacant = to; vacant >= 0;) {
        const mover = reachedFrom.get(vacant) ?? start;
        const left = pairing.forward[mover];
        pairing.join(mover, vacant);
        vacant = left;
      }
      return true;
    }
  }
  return false;
}

function sorted(items: Items, indices: readonly number[]): Entry[] {
  return indices.map((index) => ({ index, numbers: numbersIn(items.child(index)) })).sort(compareEntries);
}

function numbersIn(node: ViewNode): string[] {
  if (hasTolerance(node)) return [node.value.text()];
  const numbers = childrenOf(node).flatMap(numbersIn);
  return node.unordered ? numbers.sort(compareNumbers) : numbers;
}

function compareEntries(a: Entry, b: Entry): number {
  for (let at = 0; at < Math.min(a.numbers.length, b.numbers.length); at++) {
    const order = compareNumbers(a.numbers[at], b.numbers[at]);
    if (order !== 0) return order;
  }
  return 0;
}

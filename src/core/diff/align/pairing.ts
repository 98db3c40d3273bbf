import type { ViewNode } from '../../rules/view-node';
import { classesOf } from '../hashes';

/** Some children of one container. */
export interface Items {
  readonly size: number;
  child(index: number): ViewNode;
}

/** The children of `parent` from `start` on. */
export function sliceOf(parent: Items, start: number, size: number): Items {
  return { size, child: (index) => parent.child(start + index) };
}

/** The children of `parent` at some indices. */
export function pickFrom(parent: Items, indices: ArrayLike<number>): Items {
  return { size: indices.length, child: (index) => parent.child(indices[index]) };
}

/** Which old item became which new one; -1 for an item with no partner. */
export class Pairing {
  readonly forward: Int32Array;
  readonly backward: Int32Array;

  constructor(
    readonly before: Items,
    readonly after: Items,
  ) {
    this.forward = new Int32Array(before.size).fill(-1);
    this.backward = new Int32Array(after.size).fill(-1);
  }

  /** The first with the first, and so on. */
  static byPosition(before: Items, after: Items): Pairing {
    const pairing = new Pairing(before, after);
    for (let at = 0; at < Math.min(before.size, after.size); at++) pairing.join(at, at);
    return pairing;
  }

  /** Whether all pairs kept their order. */
  get inOrder(): boolean {
    let last = -1;
    for (const to of this.forward) {
      if (to >= 0 && to <= last) return false;
      last = Math.max(last, to);
    }
    return true;
  }

  join(from: number, to: number): void {
    this.forward[from] = to;
    this.backward[to] = from;
  }

  /** The old and the new items that have no partner yet. */
  singles(): [Int32Array, Int32Array] {
    return [singlesOf(this.forward), singlesOf(this.backward)];
  }

  /** Joins single items of equal key, the first with the first. */
  joinByKey(keyBefore: (index: number) => number, keyAfter: (index: number) => number): void {
    const [olds, news] = this.singles();
    if (olds.length === 0 || news.length === 0) return;
    const keys = new Float64Array(olds.length + news.length);
    olds.forEach((from, at) => (keys[at] = keyBefore(from)));
    news.forEach((to, at) => (keys[olds.length + at] = keyAfter(to)));
    const { classes, count } = classesOf(keys);
    const first = new Int32Array(count).fill(-1);
    const next = new Int32Array(olds.length);
    for (let at = olds.length - 1; at >= 0; at--) {
      next[at] = first[classes[at]];
      first[classes[at]] = at;
    }
    news.forEach((to, at) => {
      const waiting = first[classes[olds.length + at]];
      if (waiting < 0) return;
      first[classes[olds.length + at]] = next[waiting];
      this.join(olds[waiting], to);
    });
  }

  /** The old indices of the largest set of pairs that kept their order. */
  longestInOrder(): Int32Array {
    const { forward } = this;
    const ends = new Int32Array(forward.length);
    const previous = new Int32Array(forward.length);
    let length = 0;
    forward.forEach((to, from) => {
      if (to < 0) return;
      let low = length > 0 && forward[ends[length - 1]] < to ? length : 0;
      for (let high = length; low < high;) {
        const middle = (low + high) >> 1;
        if (forward[ends[middle]] < to) low = middle + 1;
        else high = middle;
      }
      previous[from] = low > 0 ? ends[low - 1] : -1;
      ends[low] = from;
      if (low === length) length++;
    });
    for (let at = length - 1; at > 0; at--) ends[at - 1] = previous[ends[at]];
    return ends.subarray(0, length);
  }
}

function singlesOf(partners: Int32Array): Int32Array {
  const singles = new Int32Array(partners.reduce((count, partner) => count + (partner < 0 ? 1 : 0), 0));
  for (let index = 0, count = 0; index < partners.length; index++) if (partners[index] < 0) singles[count++] = index;
  return singles;
}

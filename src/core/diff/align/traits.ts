import { isContainer } from '../../json/value';
import type { ViewNode } from '../../rules/view-node';
import { classesOf, hashScalar, hashText, mix } from '../hashes';
import type { Items } from './pairing';

const IDENTIFYING_NAME = /^(?:_?id|uu?id|guid|key|sku|slug|code|name|login|email)$/i;
const MOVING_TOKEN = /\d[A-Za-z\d]*/g;
const SMALL_NUMBER = /^\d{1,5}$/;
const HEADERS_NAME = /headers?$/i;
// Traits bound the memory of a long list and the time of a large item. What tells items apart stands near their top.
const ALL_TRAITS = 3_000_000;
const MOST_TRAITS = 256;
const DEEPEST = 4;
/** A longer string is a body or prose, which costs too much to outline. */
const LONGEST_OUTLINED = 300;
/** A value that no old item has says nothing about which of them this is, so it counts as if this many had it. */
const HOLDERS_OF_NEW = 8;
/** One part in so many of an item's rare values must point at its partner; less will do where an id is among them. */
const SURE_PART = { identified: 6, other: 3 };

/** How much a shared value says about two items being one. An outline is a text without its digits. */
const enum Weight {
  Outline = 1,
  Plain = 2,
  Text = 3,
  Identifying = 12,
}

/** What some old and new items are made of: the values near their top, each with its path. Old items come first. */
export class Traits {
  private readonly starts: Int32Array;
  private readonly classes: Int32Array;
  private readonly weights: number[] = [];
  /** For each trait, how many old and how many new items have it. */
  private readonly counts: readonly [Int32Array, Int32Array];
  private readonly marks: Int32Array;
  private marked = -1;

  constructor(
    private readonly before: Items,
    after: Items,
  ) {
    const total = before.size + after.size;
    const room = Math.max(2, Math.min(MOST_TRAITS, Math.floor(ALL_TRAITS / total)));
    const hashes: number[] = [];
    this.starts = new Int32Array(total + 1);
    for (let item = 0; item < total; item++) {
      this.collect(item < before.size ? before.child(item) : after.child(item - before.size), hashes, room);
      this.starts[item + 1] = hashes.length;
    }
    const { classes, count } = classesOf(Float64Array.from(hashes));
    this.classes = classes;
    this.counts = [new Int32Array(count), new Int32Array(count)];
    this.marks = new Int32Array(count).fill(-1);
    classes.forEach((trait, at) => this.counts[at < this.starts[before.size] ? 0 : 1][trait]++);
  }

  /** From 0 to 1: how much two items share, where a rare value counts for more than a common one. */
  similarity(from: number, to: number): number {
    const { starts, classes, marks } = this;
    if (this.marked !== from) for (let at = starts[from]; at < starts[from + 1]; at++) marks[classes[at]] = from;
    this.marked = from;
    let shared = 0;
    let all = 0;
    for (let at = starts[this.before.size + to]; at < starts[this.before.size + to + 1]; at++) {
      const holders = this.counts[0][classes[at]];
      const weight = this.weights[at] / (holders === 0 ? HOLDERS_OF_NEW : holders);
      all += weight;
      if (marks[classes[at]] === from) shared += weight;
    }
    return shared === 0 ? 0 : shared / all;
  }

  /** Calls `join` for the items that values held by no other item identify, the surest first. */
  identify(join: (from: number, to: number) => void): void {
    const { starts, classes, counts, weights } = this;
    const olds = this.before.size;
    const holder = new Int32Array(counts[0].length);
    for (let from = 0; from < olds; from++)
      for (let at = starts[from]; at < starts[from + 1]; at++) holder[classes[at]] = from;
    const choices = new Int32Array(olds).fill(-1);
    const strengths = new Int32Array(olds);
    const votes = new Int32Array(olds);
    for (let item = olds; item < starts.length - 1; item++) {
      let best = -1;
      let telling = 0;
      for (let at = starts[item]; at < starts[item + 1]; at++) {
        const trait = classes[at];
        if (counts[1][trait] > 1 || counts[0][trait] > 1 || weights[at] === (Weight.Outline as number)) continue;
        telling += weights[at];
        if (counts[0][trait] === 0) continue;
        votes[holder[trait]] += weights[at];
        if (best < 0 || votes[holder[trait]] > votes[best]) best = holder[trait];
      }
      const strength = best < 0 ? 0 : votes[best];
      const part = strength >= (Weight.Identifying as number) ? SURE_PART.identified : SURE_PART.other;
      if (part * strength >= telling && strength > (Weight.Plain as number) && strength > strengths[best]) {
        choices[best] = item - olds;
        strengths[best] = strength;
      }
      for (let at = starts[item]; at < starts[item + 1]; at++) votes[holder[classes[at]]] = 0;
    }
    choices.forEach((to, from) => {
      if (to >= 0) join(from, to);
    });
  }

  /** Breadth first, with identifying members ahead of the rest, so that little room is enough. */
  private collect(item: ViewNode, hashes: number[], room: number): void {
    const end = hashes.length + room;
    const queue = [{ node: item, path: 0, depth: 0, identifying: false }];
    for (const { node, path, depth, identifying } of queue) {
      if (hashes.length >= end) return;
      if (!isContainer(node)) {
        const text = node.type === 'string' && node.end - node.start <= LONGEST_OUTLINED ? node.text() : undefined;
        const isText = node.type === 'string' && !SMALL_NUMBER.test(text ?? '');
        hashes.push(mix(path, hashScalar(node)));
        this.weights.push(identifying ? Weight.Identifying : isText ? Weight.Text : Weight.Plain);
        if (text === undefined) continue;
        hashes.push(mix(path + 1, hashText(text.replace(MOVING_TOKEN, ''))));
        this.weights.push(Weight.Outline);
      } else if (depth < DEEPEST) {
        for (let index = 0, { size } = node; index < size && queue.length < MOST_TRAITS; index++) {
          const name = node.type === 'object' && !node.keyParts(index) ? node.key(index) : '';
          // Counters in headers recur by chance, one request earlier or later.
          if (HEADERS_NAME.test(name)) continue;
          const first = depth === 0 && IDENTIFYING_NAME.test(name);
          const inner = mix(path, hashText(name));
          const entry = { node: node.child(index), path: inner, depth: depth + 1, identifying: first };
          if (first) queue.splice(1, 0, entry);
          else queue.push(entry);
        }
      }
    }
  }
}

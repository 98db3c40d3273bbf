import { appendTo, remember } from '../json/collections';
import { type JsonDocument, TapeValue } from '../json/document';
import { isContainer, wrappingKey } from '../json/value';
import { formOfParts } from '../rules/parts';
import { RELATING_BITS } from '../rules/rule-set';
import type { View } from '../rules/view';
import type { ViewNode } from '../rules/view-node';
import { type Items, Pairing, pickFrom } from './align/pairing';
import { joinWithinTolerance } from './align/tolerant-pairs';
import { ContentHasher, mix } from './hashes';
import { formatOf } from './place';
import { hasTolerance, toleranceFor } from './tolerance';

/** One of the two documents. */
export type Side = 'before' | 'after';

/** Both, the old one first. */
export const SIDES = ['before', 'after'] as const;

/** Says whether nodes of two documents are alike: equal or within tolerance, counting all ids as the same. */
export class Likeness {
  /** Whether any rule is a tolerance. */
  readonly tolerant: boolean;
  /** Whether a search for partners within tolerance ran out of budget. */
  gaveUp = false;
  private readonly source = new SameSource();
  private readonly exact = { before: new ContentHasher(), after: new ContentHasher() };
  private readonly loose = { before: new ContentHasher(true), after: new ContentHasher(true) };
  /** Containers that differ, by their offsets. A walk asks again at each level on its way down to the difference. */
  private readonly unlike = new Map<number, number>();

  constructor(after: View) {
    this.tolerant = after.rules.rules.some(({ kind }) => kind === 'tolerance');
  }

  /** Whether two nodes have the same bytes under the same rules, so that nothing in them needs a look. */
  identical(before: ViewNode, after: ViewNode): boolean {
    return this.source.holds(before, after);
  }

  alike(before: ViewNode, after: ViewNode): boolean {
    if (before.type !== after.type) return false;
    if (this.identical(before, after)) return true;
    if (!isContainer(before)) return sameScalar(before, after) || toleranceFor(before, after) !== undefined;
    const { size } = before;
    if (size !== after.size || formatOf(before) !== formatOf(after) || wrappingKey(before) !== wrappingKey(after))
      return false;
    const inFile = !before.host && !after.host && !before.format && !after.format;
    if (inFile && this.unlike.get(before.start) === after.start) return false;
    let alike = true;
    if (before.type === 'object') alike = this.membersAlike(before, after);
    else if (before.unordered && after.unordered) alike = this.bagsAlike(before, after);
    else
      for (let index = 0; alike && index < size; index++) alike = this.alike(before.child(index), after.child(index));
    if (!alike && inFile) remember(this.unlike, before.start, after.start);
    return alike;
  }

  /** A hash of a node's content. */
  hashOf(node: ViewNode, side: Side): number {
    return this.exact[side].hash(node);
  }

  /** A hash of each item's content. */
  hashesOf(items: Items, side: Side): Float64Array {
    const hashes = new Float64Array(items.size);
    for (let index = 0; index < hashes.length; index++) hashes[index] = this.hashOf(items.child(index), side);
    return hashes;
  }

  /** Whether a tolerance holds somewhere in the first of some old items. */
  tolerates(items: Items): boolean {
    if (!this.tolerant || items.size === 0) return false;
    const first = items.child(0);
    return hasTolerance(first) || this.exact.before.hash(first) !== this.loose.before.hash(first);
  }

  /** Joins as many single items as it can to partners that are alike and have the same `salt`. */
  joinAlike(pairing: Pairing, salt: (side: Side, index: number) => number = () => 0): void {
    const hashers = this.tolerant ? this.loose : this.exact;
    const keyOn = (side: Side) => (index: number) =>
      mix(hashers[side].hash(pairing[side].child(index)), salt(side, index));
    if (!this.tolerant) pairing.joinByKey(keyOn('before'), keyOn('after'));
    else if (!joinWithinTolerance(pairing, keyOn('before'), keyOn('after'), (a, b) => this.alike(a, b)))
      this.gaveUp = true;
  }

  private membersAlike(before: ViewNode, after: ViewNode): boolean {
    const [olds, news] = [namedByIds(before), namedByIds(after)];
    if (olds.size !== news.size) return false;
    for (const [name, indices] of olds) {
      if (!this.bagsAlike(pickFrom(before, indices), pickFrom(after, news.get(name) ?? []))) return false;
    }
    for (let from = 0, to = 0, { size } = before; from < size; from++) {
      if (olds.size > 0 && before.keyParts(from)) continue;
      while (news.size > 0 && after.keyParts(to)) to++;
      if (before.key(from) !== after.key(to) || !this.alike(before.child(from), after.child(to++))) return false;
    }
    return true;
  }

  private bagsAlike(before: Items, after: Items): boolean {
    if (before.size !== after.size) return false;
    if (before.size === 1) return this.alike(before.child(0), after.child(0));
    const pairing = new Pairing(before, after);
    this.joinAlike(pairing);
    // Partners within tolerance were compared as they were joined; a hash alone proves nothing.
    return pairing.forward.every(
      (to, from) => to >= 0 && (this.tolerant || this.alike(before.child(from), after.child(to))),
    );
  }
}

/** Whether two scalars of one type are equal, counting all ids as the same. */
export function sameScalar(before: ViewNode, after: ViewNode): boolean {
  if (before.untouched && after.untouched) return before.value.text() === after.value.text();
  const [old, fresh] = [before.parts(), after.parts()];
  if (old.length === 1 && fresh.length === 1 && typeof old[0] === 'string') return old[0] === fresh[0];
  return formOfParts(old) === formOfParts(fresh);
}

/** The members that have an id in their name, by what is left of that name. */
export function namedByIds(object: ViewNode): Map<string, number[]> {
  const members = new Map<string, number[]>();
  if (!object.view.finder) return members;
  for (let index = 0, { size } = object; index < size; index++) {
    const parts = object.keyParts(index);
    if (parts) appendTo(members, formOfParts(parts), index);
  }
  return members;
}

/** A shorter stretch is as quick to compare again. */
const WORTH_REMEMBERING = 256;

/** Tells from their bytes alone that two nodes are equal, which lets a comparison skip most of a document. */
class SameSource {
  /** The last long stretch that matched until `end`. Nested values ask about it again, level after level. */
  private run = { before: undefined as unknown, after: undefined as unknown, shift: 0, start: 0, end: 0 };

  /** Whether both are spelt alike and read alike. `false` proves nothing. */
  holds(before: ViewNode, after: ViewNode): boolean {
    const [a, b] = [before.source, after.source];
    if (
      !(a instanceof TapeValue && b instanceof TapeValue) ||
      a.format !== b.format ||
      wrappingKey(a) !== wrappingKey(b)
    )
      return false;
    const { start, end } = a;
    if (end - start !== b.end - b.start || !readAlike(before, after)) return false;
    const shift = b.start - start;
    const { run } = this;
    const known = run.before === a.document.bytes && run.after === b.document.bytes && run.shift === shift;
    if (known && start >= run.start && start <= run.end) return end <= run.end;
    const stop = firstMismatch(a.document, b.document, start, end, shift);
    if (stop < end && stop - start > WORTH_REMEMBERING) {
      this.run = { before: a.document.bytes, after: b.document.bytes, shift, start, end: stop };
    }
    return stop === end;
  }
}

/** Equal bytes that hold ids must still be read, since each id has to keep its partner. */
function readAlike(before: ViewNode, after: ViewNode): boolean {
  if (before.view.follows || after.view.follows) return false;
  const reach = before.state.reach | after.state.reach;
  return reach === 0 || (before.state === after.state && (reach & RELATING_BITS) === 0);
}

function firstMismatch(before: JsonDocument, after: JsonDocument, start: number, end: number, shift: number): number {
  const { words: a } = before;
  const { words: b } = after;
  let at = start;
  while (at + 4 <= end && a.getInt32(at, true) === b.getInt32(at + shift, true)) at += 4;
  while (at < end && before.bytes[at] === after.bytes[at + shift]) at++;
  return at;
}

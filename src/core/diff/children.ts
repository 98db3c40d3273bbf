import { isContainer } from '../json/value';
import { XML_ORDER } from '../rules/encodings/xml';
import { isDataKey } from '../text/path-shapes';
import { looksGenerated } from '../text/tokens';
import { align } from './align/align';
import { requestsIn, type RequestsOf } from './align/exchanges';
import { type Items, Pairing, pickFrom, sliceOf } from './align/pairing';
import { hashText, mix } from './hashes';
import { type Likeness, namedByIds, type Side } from './likeness';
import { childPlace, isPair, type Limits, type Pair, type Place } from './place';
import type { References } from './references';

/** A list too long to align whole is aligned in windows, which grow while they hold no anchor. Most edits are near. */
const WINDOW = { first: 256, growth: 16, widest: 65_536 };
/** Members that may have been renamed are held until their object ends, so this bounds memory. */
const MOST_RENAMED = 10_000;

/** What pairing children needs from the walk that asks for it, and tells it. */
export interface Matching {
  readonly likeness: Likeness;
  readonly references: References | undefined;
  readonly limits: Limits;
  reordered(list: Pair): void;
  fellBackToPosition(): void;
}

/** The members of two objects, by name. Those named by an id are left out. */
export function* members(pair: Pair): Generator<Place> {
  const { before, after } = pair;
  const [olds, news] = [before.size, after.size];
  for (let from = 0, to = 0; from < olds || to < news;) {
    if (from < olds && before.keyParts(from)) from++;
    else if (to < news && after.keyParts(to)) to++;
    else {
      const [old, fresh] = [from < olds ? before.key(from) : undefined, to < news ? after.key(to) : undefined];
      if (old === fresh) yield childPlace(pair, from++, to++);
      else if (fresh === undefined || (old !== undefined && old < fresh)) yield childPlace(pair, from++, -1);
      else yield childPlace(pair, -1, to++);
    }
  }
}

/** As `members`, but one whose name is a generated id is paired with its like under another. */
export function* pairedMembers(pair: Pair, likeness: Likeness): Generator<Place> {
  const gone: Place[] = [];
  const come: Place[] = [];
  let order: Place | undefined;
  let namesDiffer = false;
  for (const place of members(pair)) {
    const name = String(place.step);
    const lone = place.before ? gone : come;
    if (name === XML_ORDER) order = place;
    else if (!isPair(place) && lone.length < MOST_RENAMED && looksGenerated(name) && isDataKey(name)) lone.push(place);
    else {
      namesDiffer ||= !isPair(place);
      yield place;
    }
  }
  // An element that came or went explains another order of the rest.
  if (order && !namesDiffer) yield order;
  const itemsOf = (places: readonly Place[], side: Side): Items => ({
    size: places.length,
    child: (index) => places[index][side] ?? pair[side],
  });
  const { forward, backward } =
    gone.length > 0 && come.length > 0
      ? align(itemsOf(gone, 'before'), itemsOf(come, 'after'), likeness).pairing
      : { forward: [], backward: [] };
  for (const [from, place] of gone.entries()) if (!(forward[from] >= 0)) yield place;
  for (const [to, place] of come.entries())
    yield backward[to] >= 0 ? { ...place, oldStep: gone[backward[to]].step, before: gone[backward[to]].before } : place;
}

/** The members that have an id in their name, which like unordered items have no place of their own. */
export function* membersNamedByIds(pair: Pair, matching: Matching): Generator<Place> {
  const [olds, news] = [namedByIds(pair.before), namedByIds(pair.after)];
  for (const name of new Set([...olds.keys(), ...news.keys()])) {
    yield* bag(pair, { before: olds.get(name) ?? [], after: news.get(name) ?? [] }, matching);
  }
}

/** The items of two lists whose order is not data. */
export function unorderedItems(pair: Pair, matching: Matching): Generator<Place> {
  const all = ({ size }: Items): Int32Array => new Int32Array(size).map((_, index) => index);
  return bag(pair, { before: all(pair.before), after: all(pair.after) }, matching);
}

/** The items of two arrays. Those with the same bytes at either end are passed over. */
export function* items(pair: Pair, matching: Matching): Generator<Place> {
  const { before, after } = pair;
  const { likeness, limits } = matching;
  let [from, to] = [0, 0];
  let [oldEnd, newEnd] = [before.size, after.size];
  let reordered = false;
  // Ids and tolerated numbers have yet to be noted in items that are alike.
  const mustVisit = likeness.tolerant || matching.references !== undefined;
  const matches = (old: number, fresh: number): boolean => {
    const [a, b] = [before.child(old), after.child(fresh)];
    return likeness.tolerant ? likeness.alike(a, b) : likeness.identical(a, b);
  };
  const requestsOf = requestsIn(pair, likeness);
  // A lone exchange is still not paired with one of another method.
  const isLastPair = (): boolean => oldEnd - from === 1 && newEnd - to === 1 && !requestsOf;
  for (let window = WINDOW.first, first = true; from < oldEnd && to < newEnd; first = false) {
    if (isLastPair()) {
      yield childPlace(pair, from++, to++);
      break;
    }
    for (; from < oldEnd && to < newEnd && matches(from, to); from++, to++)
      if (mustVisit) yield childPlace(pair, from, to);
    while (first && from < oldEnd && to < newEnd && matches(oldEnd - 1, newEnd - 1))
      [oldEnd, newEnd] = [oldEnd - 1, newEnd - 1];
    if (from === oldEnd || to === newEnd || isLastPair()) continue;

    const whole = first && Math.max(oldEnd - from, newEnd - to) <= limits.alignedItems;
    const size = whole ? Infinity : Math.min(window, limits.alignedItems);
    let [olds, news] = [Math.min(size, oldEnd - from), Math.min(size, newEnd - to)];
    const alignment = align(sliceOf(before, from, olds), sliceOf(after, to, news), likeness, requestsOf);
    let { pairing, byPosition } = alignment;
    if (olds < oldEnd - from || news < newEnd - to) {
      // What follows a window's last anchor may have its partner in the next window.
      const last = alignment.anchors.at(-1);
      if (last === undefined && size < limits.alignedItems && size < WINDOW.widest) {
        window *= WINDOW.growth;
        continue;
      }
      if (last === undefined) {
        pairing = Pairing.byPosition(pairing.before, pairing.after);
        byPosition = true;
        olds = news = Math.min(olds, news);
      } else {
        [olds, news] = [last + 1, pairing.forward[last] + 1];
        window = WINDOW.first;
      }
    }
    if (byPosition) matching.fellBackToPosition();
    if (alignment.reordered && !reordered) matching.reordered(pair);
    reordered ||= alignment.reordered;
    for (let old = 0; old < olds; old++)
      if (!isBelow(pairing.forward[old], news)) yield childPlace(pair, from + old, -1);
    for (let fresh = 0; fresh < news; fresh++) {
      const old = pairing.backward[fresh];
      yield childPlace(pair, isBelow(old, olds) ? from + old : -1, to + fresh);
    }
    [from, to] = [from + olds, to + news];
  }
  while (from < oldEnd) yield childPlace(pair, from++, -1);
  while (to < newEnd) yield childPlace(pair, -1, to++);
  while (mustVisit && from < before.size) yield childPlace(pair, from++, to++);
}

function isBelow(index: number, end: number): boolean {
  return index >= 0 && index < end;
}

function* bag(pair: Pair, indices: Readonly<Record<Side, ArrayLike<number>>>, matching: Matching): Generator<Place> {
  const { likeness, references } = matching;
  const pairing = new Pairing(pickFrom(pair.before, indices.before), pickFrom(pair.after, indices.after));
  const keyed = pair.after.type === 'object';
  const lone = pairing.before.size === 1 && pairing.after.size === 1;
  if (lone && (keyed || isContainer(pairing.after.child(0)))) pairing.join(0, 0);
  if (references && keyed) {
    const keyOn = (side: Side) => (at: number) =>
      references.partnersIn(side, pair[side].keyParts(indices[side][at]) ?? []) || mix(hashText(side), at);
    pairing.joinByKey(keyOn('before'), keyOn('after'));
  }
  if (references) likeness.joinAlike(pairing, (side, at) => references.partnersBelow(side, pairing[side].child(at)));
  likeness.joinAlike(pairing);
  joinChanged(pairing, keyed, likeness, keyed ? undefined : requestsIn(pair, likeness));

  const guessed = references && !lone ? repeatedItems(pairing.after, likeness) : undefined;
  for (const from of pairing.singles()[0]) yield childPlace(pair, indices.before[from], -1);
  for (let to = 0; to < pairing.after.size; to++) {
    const from = pairing.backward[to];
    const [old, fresh] = [from < 0 ? -1 : indices.before[from], indices.after[to]];
    const place = childPlace(pair, old, fresh, pair.guessed || guessed?.(to));
    if (keyed && isPair(place))
      references?.link(place, pair.before.keyParts(old) ?? [], pair.after.keyParts(fresh) ?? []);
    yield place;
  }
}

/** Records that changed are still the same records. A plain value in a list is only ever added or removed. */
function joinChanged(pairing: Pairing, keyed: boolean, likeness: Likeness, requestsOf?: RequestsOf): void {
  const [allOlds, allNews] = pairing.singles();
  const olds = allOlds.filter((from) => keyed || isContainer(pairing.before.child(from)));
  const news = allNews.filter((to) => keyed || isContainer(pairing.after.child(to)));
  if (olds.length === 0 || news.length === 0) return;
  align(pickFrom(pairing.before, olds), pickFrom(pairing.after, news), likeness, requestsOf).pairing.forward.forEach(
    (to, from) => {
      if (to >= 0) pairing.join(olds[from], news[to]);
    },
  );
}

function repeatedItems(after: Items, likeness: Likeness): (index: number) => boolean {
  const hashes = likeness.hashesOf(after, 'after');
  const counts = new Map<number, number>();
  for (const hash of hashes) counts.set(hash, (counts.get(hash) ?? 0) + 1);
  return (index) => counts.get(hashes[index]) !== 1;
}

import { rootOf } from '../json/document';
import { childrenOf, isContainer, type Path } from '../json/value';
import { Exchange, type Layout, layoutOf, standsForNone, valueAt } from '../recorders/exchange';
import { withoutDefaultPort, withoutOrigin } from '../recorders/request';
import { type ExchangePart, MESSAGE_PARTS } from '../recorders/table';
import type { View } from '../rules/view';
import type { ViewNode } from '../rules/view-node';
import { align } from './align/align';
import { nodeAt, requestsUnder } from './align/exchanges';
import type { Items } from './align/pairing';
import { members } from './children';
import { type Likeness, type Side, SIDES } from './likeness';
import { readingsOf } from './moved-parts';
import { isPair, oldPathOf, type Pair, pathOf, type Place } from './place';

/** A place to compare or to report, or the ways to read a part that moved. */
export type Move =
  { readonly place: Place; readonly cause?: 'layout' | 'order' } | { readonly readings: readonly Pair[] };

type Sides<Each> = Readonly<Record<Side, Each>>;

/** The offsets of the values that were paired across layouts, and of the containers on the way to them. */
interface Taken {
  readonly values: Set<number>;
  readonly holders: Set<number>;
}

/** Pairs exchange with exchange, and part with part, where two versions of a file keep them in different places. */
export class Relayout {
  private depths: ReadonlySet<number> | undefined = undefined;

  private constructor(
    private readonly layouts: Sides<Layout>,
    private readonly likeness: Likeness,
  ) {}

  /** Absent unless both files hold exchanges. */
  static between(old: View, fresh: View, likeness: Likeness): Relayout | undefined {
    const after = layoutOf(fresh.document);
    const before = after && layoutOf(old.document);
    return before && new Relayout({ before, after }, likeness);
  }

  /** What to compare, where two recorders wrote the files, or they keep their exchanges in different places. */
  ofFile(top: Pair): Iterable<Move> | undefined {
    const { layouts } = this;
    const olds = new Set(layouts.before.plan.exchanges.map((steps) => JSON.stringify(steps)));
    const [old, fresh] = [layouts.before.recorder, layouts.after.recorder];
    const isOtherRecorder = old.name !== fresh.name && !old.isGuess && !fresh.isGuess;
    if (!isOtherRecorder && layouts.after.plan.exchanges.some((steps) => olds.has(JSON.stringify(steps))))
      return undefined;
    const found = bySide((side) =>
      layouts[side].placesIn(rootOf(top[side].view.document)).flatMap(({ path }) => {
        const node = nodeAt(top[side], path);
        return node && !node.isShape ? { path, node } : [];
      }),
    );
    // With no URL to go by, the name that an exchange stands under may be all that says what was asked.
    const hasUrls = SIDES.every((side) => found[side].some(({ node }) => new Exchange(layouts[side], node.source).url));
    return hasUrls ? this.exchanges(top, found) : undefined;
  }

  /** What to compare, where a pair is an exchange that has some part in different places. */
  ofExchange(pair: Pair): Iterable<Move> | undefined {
    const { layouts } = this;
    this.depths ??= new Set(layouts.after.plan.exchanges.map(({ length }) => length));
    if (!this.depths.has(pair.after.nesting.depth) || !SIDES.every((side) => isPlainObject(pair[side])))
      return undefined;
    const paths = { before: oldPathOf(pair), after: pathOf(pair) };
    if (SIDES.some((side) => layouts[side].locate(paths[side]).exchange?.length !== paths[side].length))
      return undefined;
    const exchanges = bySide((side) => new Exchange(layouts[side], pair[side].source));
    const hasMoved = MESSAGE_PARTS.some((part) => {
      const [old, fresh] = SIDES.map((side) => exchanges[side].pathOf(part) ?? exchanges[side].keptAt(part).at(0));
      return old && fresh && old.join() !== fresh.join() && (nodeAt(pair.before, old) ?? nodeAt(pair.after, fresh));
    });
    return hasMoved ? this.parts(pair) : undefined;
  }

  private *exchanges(top: Pair, found: Sides<readonly { path: Path; node: ViewNode }[]>): Generator<Move> {
    const items = bySide((side): Items => ({ size: found[side].length, child: (at) => found[side][at].node }));
    const { pairing, reordered } = align(
      items.before,
      items.after,
      this.likeness,
      requestsUnder(this.layouts, this.likeness),
    );
    const list = placeAt(top, found.after[0].path.slice(0, -1));
    if (reordered) yield { place: list, cause: 'order' };
    for (const from of pairing.singles()[0]) {
      const { path: oldPath, node } = found.before[from];
      yield { place: { parent: list, step: from, oldPath, name: list.name, before: node, after: undefined } };
    }
    for (const [to, { path }] of found.after.entries()) {
      const place = placeAt(top, path);
      if (pairing.backward[to] < 0) yield { place: { ...place, before: undefined } };
      else {
        const { path: oldPath, node } = found.before[pairing.backward[to]];
        yield* this.parts({ ...place, oldPath, before: node });
      }
    }
    if (pairing.backward.every((from) => from < 0)) yield { place: top, cause: 'layout' };
    const taken = bySide((side) =>
      takenBy(
        top[side],
        found[side].map(({ path }) => path),
      ),
    );
    if (SIDES.every((side) => found[side][0].path.length > 0)) yield* this.rest(top, taken);
  }

  private *parts(pair: Pair): Generator<Move> {
    const { layouts } = this;
    const exchanges = bySide((side) => new Exchange(layouts[side], pair[side].source));
    yield { place: pair, cause: 'layout' };
    for (const part of MESSAGE_PARTS) yield* this.part(pair, part, exchanges);
    const taken = bySide((side) => takenBy(pair[side], comparedPaths(layouts[side], exchanges[side])));
    yield* this.rest(pair, taken);
  }

  private *part(pair: Pair, part: ExchangePart, exchanges: Sides<Exchange>): Generator<Move> {
    const paths = bySide((side) => exchanges[side].pathOf(part));
    const nodes = bySide((side) => paths[side] && nodeAt(pair[side], paths[side]));
    // What is denied in one layout is no data in the other.
    if (SIDES.some((side) => paths[side] && !nodes[side])) return;
    const texts = textsOf(part, exchanges);
    if (texts && (texts[0] === texts[1] || (texts.includes('') && part !== 'status'))) return;
    const path = paths.after ?? this.layouts.after.pathsOf(part).at(0) ?? paths.before;
    const oldPath = [...oldPathOf(pair), ...(paths.before ?? [])];
    const place = { ...placeAt(pair, path ?? []), oldPath, ...nodes };
    if (isPair(place)) yield { readings: readingsOf(place, part, part === 'status' ? undefined : texts) };
    else if (isTelling(part, nodes.before ?? nodes.after)) yield { place };
  }

  /** What is in no part. What both have is compared as ever, and what one has is layout, unless it counts as data. */
  private *rest(place: Place, taken: Sides<Taken>): Generator<Move> {
    for (const child of childPlaces(place)) {
      const is = (set: keyof Taken, side: Side): boolean => taken[side][set].has(child[side]?.source.start ?? -1);
      const holders = bySide((side) => (is('holders', side) && !is('values', side) ? child[side] : undefined));
      const others = bySide((side) => (is('holders', side) || is('values', side) ? undefined : child[side]));
      if (holders.before ?? holders.after) yield* this.rest({ ...child, ...holders }, taken);
      const other = { ...child, ...others };
      if (isPair(other) || this.isData(other)) yield { place: other };
    }
  }

  private isData(place: Place): boolean {
    if (place.after) return this.layouts.after.locate(pathOf(place)).part === 'responseBody';
    return place.before !== undefined && this.layouts.before.locate(oldPathOf(place)).part === 'responseBody';
  }
}

function bySide<Each>(make: (side: Side) => Each): Sides<Each> {
  return { before: make('before'), after: make('after') };
}

/** Whether it means something that only one side has a part. Some recorders keep no headers of a request. */
function isTelling(part: ExchangePart, lone: ViewNode | undefined): boolean {
  return lone !== undefined && part !== 'requestHeaders' && (part !== 'responseHeaders' || lone.size > 0);
}

function isPlainObject(node: ViewNode): boolean {
  return node.type === 'object' && !node.host && !node.format && !node.isShape;
}

/** A method, a status or a URL on each side, spelt in one way. Recorders that stand in for a server keep no origin. */
function textsOf(part: ExchangePart, { before, after }: Sides<Exchange>): string[] | undefined {
  if (part === 'method' || part === 'status') return [before[part], after[part]];
  if (part !== 'url') return undefined;
  const urls = [before.url, after.url];
  return urls.map(urls.some((url) => url.startsWith('/')) ? withoutOrigin : withoutDefaultPort);
}

/** The place at a path of the new file. On the way, each place has the old side of the one that it starts from. */
function placeAt(start: Pair, path: Path): Pair {
  const oldPath = oldPathOf(start);
  return path.reduce((parent: Pair, step): Pair => {
    const after = nodeAt(parent.after, [step]) ?? parent.after;
    return { parent, step, oldPath, name: typeof step === 'string' ? step : parent.name, before: start.before, after };
  }, start);
}

/** The paths that comparing the parts accounts for. A second body, or a query that is kept apart, is not among them. */
function comparedPaths(layout: Layout, exchange: Exchange): Path[] {
  return MESSAGE_PARTS.flatMap((part) => {
    const chosen = exchange.pathOf(part);
    return layout.pathsOf(part).filter((path) => {
      const value = valueAt(exchange.value, path);
      if (!chosen || standsForNone(value) || path.every((step, at) => step === chosen[at])) return true;
      return part === 'url' && value?.type === 'string';
    });
  });
}

function takenBy(start: ViewNode, paths: readonly Path[]): Taken {
  const taken: Taken = { values: new Set(), holders: new Set() };
  for (const path of paths) {
    for (let length = 1; length <= path.length; length++) {
      const node = nodeAt(start, path.slice(0, length));
      if (node && length === path.length) taken.values.add(node.source.start);
      else if (node && isContainer(node)) taken.holders.add(node.source.start);
    }
  }
  return taken;
}

/** The members of two objects by name, and the children of anything else each alone. */
function childPlaces(place: Place): Place[] {
  if (isPair(place) && place.before.type === 'object' && place.after.type === 'object') return [...members(place)];
  return SIDES.flatMap((side) => {
    const node = place[side];
    if (!node) return [];
    return childrenOf(node).map((child, index): Place => {
      const step = node.step(index);
      const name = typeof step === 'string' ? step : place.name;
      return { parent: place, step, name, before: undefined, after: undefined, [side]: child };
    });
  });
}

import { childrenOf, type Path } from '../../json/value';
import { Exchange, type Layout, layoutOf } from '../../recorders/exchange';
import { withoutDefaultPort } from '../../recorders/request';
import { ASKING_PARTS } from '../../recorders/table';
import type { ViewNode } from '../../rules/view-node';
import { hashText, mix } from '../hashes';
import type { Likeness, Side } from '../likeness';
import { type Pair, pathOf } from '../place';
import type { Items } from './pairing';

/** What each of some exchanges asked, as hashes. */
export interface Requests {
  /** What two exchanges pair by wherever they stand, from the most telling to the least. */
  readonly keys: readonly Float64Array[];
  /** What they must share to pair by their order alone. */
  readonly method: Float64Array;
}

/** Tells what some exchanges of one of two files asked. */
export type RequestsOf = (items: Items, side: Side) => Requests;

/** Where a pair is a recorder's list of exchanges, the way to tell what each one asked. */
export function requestsIn(pair: Pair, likeness: Likeness): RequestsOf | undefined {
  if (pair.after.host || pair.after.isShape) return undefined;
  const [before, after] = [pair.before, pair.after].map(({ view }) => layoutOf(view.document));
  if (!before || !after) return undefined;
  const item = [...pathOf(pair), 0];
  const isList = [before, after].every((layout) => layout.locate(item).exchange?.length === item.length);
  return isList ? requestsUnder({ before, after }, likeness) : undefined;
}

/** The same for any exchanges of two files, each read in its own layout. */
export function requestsUnder(layouts: Readonly<Record<Side, Layout>>, likeness: Likeness): RequestsOf {
  return (items, side) => {
    const nodes = childrenOf(items);
    const exchanges = nodes.map(({ source }) => new Exchange(layouts[side], source));
    const hashes = (key: (exchange: Exchange) => string): Float64Array =>
      Float64Array.from(exchanges, (exchange) => hashText(key(exchange)));
    // A request with a covered id or nonce in it asks the same as before, though its text is another.
    const underRules = Float64Array.from(exchanges, (exchange, index) =>
      ASKING_PARTS.flatMap((part) => layouts[side].pathsOf(part))
        .flatMap((path) => nodeAt(nodes[index], path) ?? [])
        .reduce((hash, node) => mix(hash, likeness.hashOf(node, side)), hashText(exchange.endpoint)),
    );
    return {
      keys: [
        underRules,
        hashes(({ endpoint, asked }) => endpoint + asked),
        hashes(({ endpoint, url }) => endpoint + withoutDefaultPort(url)),
        hashes(({ endpoint }) => endpoint),
      ],
      method: hashes(({ method }) => method),
    };
  };
}

/** The node at the end of a path, unless it is denied, or only its shape counts above it. */
export function nodeAt(start: ViewNode, path: Path): ViewNode | undefined {
  let node = start;
  for (const step of path) {
    const { value } = node;
    if (node.isShape || value.type !== (typeof step === 'number' ? 'array' : 'object')) return undefined;
    let index = typeof step === 'number' ? step : 0;
    while (typeof step === 'string' && index < value.size && value.key(index) !== step) index++;
    if (index >= value.size || node.stateOfChild(index).has('deny')) return undefined;
    node = node.datedChild(index);
  }
  return node;
}

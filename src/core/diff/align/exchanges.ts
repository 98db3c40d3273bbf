import { childrenOf } from '../../json/value';
import { Exchange, type Layout, layoutOf } from '../../recorders/exchange';
import { TOP_NESTING } from '../../rules/encodings/limits';
import { guessOpening } from '../../rules/opening';
import { NO_RULES } from '../../rules/rule-set';
import { hashText } from '../hashes';
import { type Pair, pathOf } from '../place';
import type { Items } from './pairing';

/** What each of some exchanges asked, as hashes, from the most telling to the least. */
export interface Requests {
  readonly url: Float64Array;
  readonly endpoint: Float64Array;
  readonly method: Float64Array;
  /** The names in its body, which tell two calls of one endpoint apart. */
  readonly sent: Float64Array;
}

/** Where a pair is a recorder's list of exchanges, the way to tell what each one asked. */
export function requestsIn(pair: Pair): ((items: Items) => Requests) | undefined {
  const layout = layoutOf(pair.after.view.document);
  const depth = layout?.listPath?.length;
  if (!layout || depth === undefined || pair.after.nesting.depth !== depth || pair.after.isShape) return undefined;
  const isList =
    layoutOf(pair.before.view.document) === layout && layout.locate([...pathOf(pair), 0]).exchange !== undefined;
  return isList ? (items): Requests => requestsOf(layout, items) : undefined;
}

function requestsOf(layout: Layout, items: Items): Requests {
  const exchanges = childrenOf(items).map(({ source }) => new Exchange(layout, source));
  const hashes = (key: (exchange: Exchange) => string): Float64Array =>
    Float64Array.from(exchanges, (exchange) => hashText(key(exchange)));
  return {
    url: hashes(({ method, url }) => `${method} ${url}`),
    endpoint: hashes(({ endpoint }) => endpoint),
    method: hashes(({ method }) => method),
    sent: hashes(namesSentBy),
  };
}

function namesSentBy(exchange: Exchange): string {
  const given = exchange.valuesOf('requestBody').at(-1);
  const body = given && (guessOpening('body', given, TOP_NESTING, NO_RULES)?.value ?? given);
  return body?.type === 'object' ? Array.from({ length: body.size }, (_, index) => body.key(index)).join() : '';
}

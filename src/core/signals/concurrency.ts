import { appendTo } from '../json/collections';
import { childrenOf, type Path } from '../json/value';
import { ASKING_PARTS, type ExchangePart } from '../recorders/table';
import type { Field } from '../recording/field';
import { keyBy } from '../rules/concurrent';
import type { Effect } from '../rules/rule';
import type { ViewNode } from '../rules/view-node';
import { exactly, pathShapeOf } from '../text/path-shapes';
import type { Signal } from './signal';

const ANSWERING_PARTS: readonly ExchangePart[] = ['status', 'responseBody'];

/** The same requests in another order, where equal ones still get their answers in the same order. */
export const concurrency: Signal = {
  kind: 'order',
  summary: 'requests that are made at once',
  confirmRearrangement({ kind, holder, nodes }) {
    const effect = kind === 'order' && !holder.state.has('concurrent') ? concurrentEffect(holder) : undefined;
    if (!effect?.by) return undefined;
    const requestOf = keyBy(effect.by);
    const answerOf = keyBy(selectorsOf(holder, ANSWERING_PARTS));
    const [olds, news] = nodes.map((list) => {
      const byRequest = new Map<string, ViewNode[]>();
      for (const exchange of childrenOf(list)) appendTo(byRequest, requestOf(exchange), exchange);
      return byRequest;
    });
    const isReplayedAlike = ([request, before]: [string, ViewNode[]]): boolean => {
      const after = news.get(request) ?? [];
      if (before.length !== after.length) return false;
      return before.length === 1 || before.every((exchange, at) => answerOf(exchange) === answerOf(after[at]));
    };
    const [oldOrder, newOrder] = nodes.map((list) => childrenOf(list).map(requestOf).join('\n'));
    const isJustThat = oldOrder !== newOrder && olds.size === news.size && [...olds].every(isReplayedAlike);
    return isJustThat ? { reason: 'the same requests were made in another order', effect } : undefined;
  },
};

/** For a list of exchanges, the effect that lets them come in any order. It names what a request is in that list. */
export function concurrentEffect(list: Field): Effect | undefined {
  const by = list.column.holdsExchanges ? selectorsOf(list, ASKING_PARTS) : [];
  return by.length > 0 ? { kind: 'concurrent', by } : undefined;
}

/** Where a list's exchanges have some parts, from each exchange. */
function selectorsOf(list: Field, parts: readonly ExchangePart[]): string[] {
  const selectors = new Set<string>();
  const visit = (field: Field, path: Path): void => {
    const { part } = field.column;
    if (part !== undefined && parts.includes(part)) selectors.add(exactly(pathShapeOf(path)));
    else if (field.column.node) for (const child of fieldsIn(field)) visit(child, [...path, child.step]);
  };
  for (const exchange of fieldsIn(list)) visit(exchange, []);
  return [...selectors].sort();
}

function fieldsIn(field: Field): Field[] {
  return Array.from({ length: field.value.size }, (_, index) => field.child(index));
}

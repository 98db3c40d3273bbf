import { childrenOf } from '../json/value';
import { Exchange } from '../recorders/exchange';
import { layoutOf } from '../recorders/layout';
import { haveOneContent } from '../rules/view-node';
import type { Signal } from './signal';

/** A request that was repeated until its answer changed, a different number of times. */
export const polling: Signal = {
  kind: 'polling',
  summary: 'polled a varying number of times',
  confirmRearrangement({ holder, nodes, item }) {
    if (!item || !holder.column.holdsExchanges) return undefined;
    const list = nodes[item[0]];
    const layout = layoutOf(list.view.document);
    const items = childrenOf(list);
    const at = items.findIndex((_, index) => list.sourceIndex(index) === item[1]);
    const isSame = (index: number): boolean =>
      index >= 0 && index < items.length && haveOneContent(items[at], items[index]);
    if (!layout || at < 0 || !(isSame(at - 1) || isSame(at + 1))) return undefined;
    let end = at;
    while (isSame(end)) end++;
    // A run that ends in another answer to the same request was waiting for it. Any other may be a call made twice.
    const [polled, next] = [at, end].map((index) => items.at(index) && new Exchange(layout, items[index].source));
    const waits = next?.url === polled?.url && next?.method === polled?.method;
    const isRead = polled?.method === 'GET' && (isSame(at - 2) || isSame(at + 2) || (isSame(at - 1) && isSame(at + 1)));
    return waits || isRead ? { reason: 'it repeats the exchange beside it', effect: { kind: 'repeats' } } : undefined;
  },
};

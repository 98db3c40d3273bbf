import { childrenOf, isContainer, memberOf, MOST_MEMBERS, scalarText, type Value } from '../json/value';
import { Exchange, layoutOf } from '../recorders/exchange';
import type { Field } from '../recording/field';
import { Role } from '../recording/names';
import { isFollowable } from '../rules/ids';
import { haveOneContent, ViewNode } from '../rules/view-node';
import { haveOneForm } from '../text/id-forms';
import { readTime } from '../text/times';
import type { Signal } from './signal';

const ORDERED_HEADER = /via|forwarded|(?:content|transfer)encoding|proxied|servedby|cookie|protocol/;
/** Two items can only swap, which shows nothing of how a list is ordered. */
const FEWEST_SHUFFLED = 3;
const UNORDERED = { kind: 'unordered' } as const;

/** Headers, a body or a query that say the same in another spelling. The rule that opens them is all it takes. */
export const encoding: Signal = {
  kind: 'encoding',
  summary: 'only its encoding moves',
  confirmRearrangement: ({ kind, opened }) =>
    kind === 'encoding' && opened ? { reason: 'what is inside is the same', effect: opened } : undefined,
};

/** An id that is a member's name, and that became another while the member stayed. */
export const generatedKey: Signal = {
  kind: 'created-id',
  summary: 'members that are named by generated ids',
  confirmRearrangement: ({ keys }) =>
    keys?.every(isFollowable) && haveOneForm(...keys)
      ? { reason: 'its name is a generated id', effect: { kind: 'idKeys' } }
      : undefined,
};

/** A list that comes back in any order. One that was sorted, or now is, has an order that means something. */
export const listOrder: Signal = {
  kind: 'order',
  summary: 'comes back in any order',
  confirmRearrangement({ kind, holder, nodes }) {
    if (kind !== 'order') return undefined;
    if (holder.is(Role.Header))
      return ORDERED_HEADER.test(holder.name.plain)
        ? undefined
        : { reason: 'the order of its items says nothing', effect: UNORDERED };
    if (nodes.some((list) => hasMeaningfulOrder(holder, list))) return undefined;
    const isInDoubt = nodes.some((list) => list.size < FEWEST_SHUFFLED || isSorted(list));
    const reason = 'it is sorted by nothing in either recording';
    return { reason, effect: UNORDERED, strength: isInDoubt ? 'doubt' : 'single' };
  },
};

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

/** Lists whose names say that their order is the point. */
const ORDERED =
  /\b(?:results?|hits|rank\w*|top|feed|timeline|history|steps?|stages?|messages|events|queue|order\w*|sort\w*|route|path|legs|coordinates|lines|rows|columns|args|pages|tracks|choices)\b/;
/** A list of this length is seldom sorted by chance. */
const SURELY_SORTED = 5;
/** A member in which no more than this share of the values are distinct is in order by chance. */
const FEW_DISTINCT = 2 / 3;

/** Whether a list's place, its name or its sorting shows that its order is data. */
export function hasMeaningfulOrder(holder: Field, list: Value): boolean {
  // The events of a stream, and lines, come in the order in which they were sent.
  if (list.format !== undefined && list.format !== 'list') return true;
  if (holder.column.holdsExchanges || !holder.parent || ORDERED.test(holder.name.words)) return true;
  const isOfNumbers = list.size > 0 && list.child(0).type === 'number' && !/\bids$/.test(holder.name.words);
  return isOfNumbers || (list.size >= SURELY_SORTED && isSorted(list));
}

/** By the items themselves, or by any one of their members. Text counts only from A to Z. */
function isSorted(list: Value): boolean {
  const items = childrenOf(list).map((item) => (item instanceof ViewNode ? item.value : item));
  const [first] = items;
  if (!isContainer(first)) return isInOrder(items.map(scalarText));
  const keys =
    first.type === 'object' && first.size <= MOST_MEMBERS ? childrenOf(first).map((_, index) => first.key(index)) : [];
  return keys.some((key) => isInOrder(items.map((item) => scalarText(memberOf(item, key)))));
}

function isInOrder(texts: readonly string[]): boolean {
  if (texts.includes('') || texts.length === 0 || new Set(texts).size / texts.length <= FEW_DISTINCT) return false;
  const numbers = texts.map((text) => readTime(text) ?? Number(text));
  const rises = (values: readonly (string | number)[]): boolean =>
    values.every((value, at) => at === 0 || values[at - 1] <= value);
  return numbers.some(Number.isNaN)
    ? rises(texts.map((text) => text.toLowerCase()))
    : rises(numbers) || rises(numbers.toReversed());
}

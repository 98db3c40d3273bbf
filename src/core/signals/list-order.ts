import { childrenOf, isContainer, memberOf, MOST_MEMBERS, scalarText, type Value } from '../json/value';
import type { Field } from '../recording/field';
import { Role } from '../recording/names';
import { ViewNode } from '../rules/view-node';
import { readTime } from '../text/times';
import type { Signal } from './signal';

/** Lists whose names say that their order is the point. */
const ORDERED =
  /\b(?:results?|hits|rank\w*|top|feed|timeline|history|steps?|stages?|messages|events|queue|order\w*|sort\w*|route|path|legs|coordinates|lines|rows|columns|args|pages|tracks|choices)\b/;
const ORDERED_HEADER = /via|forwarded|(?:content|transfer)encoding|proxied|servedby|cookie|protocol/;
/** A list of this length is seldom sorted by chance. */
const SURELY_SORTED = 5;
const UNORDERED = { kind: 'unordered' } as const;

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
    const isInDoubt = nodes.some((list) => list.size < 3 || isSorted(list));
    return {
      reason: 'it is sorted by nothing in either recording',
      effect: UNORDERED,
      strength: isInDoubt ? 'doubt' : 'single',
    };
  },
};

/** Whether a list's place, its name or its sorting shows that its order is data. */
export function hasMeaningfulOrder(holder: Field, list: Value): boolean {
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
  // A member with few distinct values is in order by chance.
  if (texts.includes('') || 3 * new Set(texts).size < 2 * texts.length + 1) return false;
  const numbers = texts.map((text) => readTime(text) ?? Number(text));
  const rises = (values: readonly (string | number)[]): boolean =>
    values.every((value, at) => at === 0 || values[at - 1] <= value);
  return numbers.some(Number.isNaN)
    ? rises(texts.map((text) => text.toLowerCase()))
    : rises(numbers) || rises(numbers.toReversed());
}

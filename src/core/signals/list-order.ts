import { childrenOf, isContainer, memberOf, MOST_MEMBERS, scalarText, type Value } from '../json/value';
import type { Field } from '../recording/field';
import { ViewNode } from '../rules/view-node';
import { readTime } from '../text/times';

/** Lists whose names say that their order is the point. */
const ORDERED =
  /\b(?:results?|hits|rank\w*|top|feed|timeline|history|steps?|stages?|messages|events|queue|order\w*|sort\w*|route|path|legs|coordinates|lines|rows|columns|args|pages|tracks|choices)\b/;
/** A list of this length is seldom sorted by chance. */
const SURELY_SORTED = 5;
/** A member in which no more than this share of the values are distinct is in order by chance. */
const FEW_DISTINCT = 2 / 3;

/** Whether a list's place, its name or its sorting shows that its order is data. */
export function hasMeaningfulOrder(holder: Field, list: Value): boolean {
  if (holder.column.holdsExchanges || !holder.parent || ORDERED.test(holder.name.words)) return true;
  const isOfNumbers = list.size > 0 && list.child(0).type === 'number' && !/\bids$/.test(holder.name.words);
  return isOfNumbers || (list.size >= SURELY_SORTED && isSorted(list));
}

/** By the items themselves, or by any one of their members. Text counts only from A to Z. */
export function isSorted(list: Value): boolean {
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

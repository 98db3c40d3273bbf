import { type Difference, isPair, type Pair, pathOf, type Place } from '../../diff/place';
import { childrenOf, isContainer, memberOf } from '../../json/value';
import { classify, Role } from '../../recording/names';
import type { Rule } from '../../rules/rule';
import type { ViewNode } from '../../rules/view-node';
import { exactly, pathShapeOf } from '../../text/path-shapes';

/** An edit changes a member or two. A record with this many changed, and one in this many of its own, is another. */
const FEWEST_FIELDS = 3;

/** The items that are other records than the ones they were paired with, given the changes that are listed in them. */
export function otherRecords(
  listed: readonly Difference[],
  isReformed: (difference: Difference) => boolean,
): Set<Place> {
  const others = new Set<Place>();
  const changedMembers = new Map<Pair, Set<string | number | undefined>>();
  for (const difference of listed) {
    const { op, place } = difference;
    const isValue =
      op === 'changed' || (op === 'retyped' && [place.before, place.after].some((node) => node?.type === 'null'));
    if (!isValue || isReformed(difference)) continue;
    for (let member = place; member.parent; member = member.parent) {
      const item = member.parent;
      if (typeof item.step !== 'number' || !isPair(item) || item.after.type !== 'object') continue;
      if (member === place && op === 'changed' && classify(String(place.step)).roles & Role.OwnId) others.add(item);
      changedMembers.set(item, (changedMembers.get(item) ?? new Set()).add(member.step));
    }
  }
  for (const [item, { size }] of changedMembers) {
    const isMuchChanged = size >= FEWEST_FIELDS && FEWEST_FIELDS * size >= filledMembers(item.after);
    if (isMuchChanged && !keepsItsId(item)) others.add(item);
  }
  return others;
}

/** The rules that let a list hold any records of the same shape: those that open the way to it, then `shape`. */
export function shapeRulesFor(list: Place): Rule[] {
  const selectorOf = (place: Place): string => exactly(pathShapeOf(pathOf(place)));
  const rules: Rule[] = [{ kind: 'shape', selector: selectorOf(list) }];
  for (let at: Place | undefined = list; at; at = at.parent)
    if (at.opened) rules.unshift({ ...at.opened, selector: selectorOf(at) });
  return rules;
}

function filledMembers(record: ViewNode): number {
  return childrenOf(record).filter((child) => (isContainer(child) ? child.size > 0 : child.type !== 'null')).length;
}

function keepsItsId({ before, after }: Pair): boolean {
  const [old, fresh] = [before, after].map((record) =>
    ['id', 'uuid', '_id'].map((name) => memberOf(record.value, name)?.text()).find(Boolean),
  );
  return old !== undefined && old === fresh;
}

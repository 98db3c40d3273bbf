import { type Difference, isPair, type Pair, pathOf, type Place } from '../../diff/place';
import { childrenOf, isContainer, memberOf, type Path } from '../../json/value';
import { classify, Role } from '../../recording/names';
import { ANY_RECORD, MergedShape } from '../../rules/merged-shape';
import { reveal } from '../../rules/opening';
import type { Rule } from '../../rules/rule';
import { ViewNode } from '../../rules/view-node';
import { exactly, isDataKey, pathShapeOf } from '../../text/path-shapes';

/** Merging holds every item in memory, so past this many only paired records are compared. */
const MOST_MERGED = 100_000;
/** An edit changes a member or two. A record with this many changed, and one in this many of its own, is another. */
const FEWEST_FIELDS = 3;

/** The fields and types of one list's records, on both sides. */
export class ListShapes {
  private readonly shapes: readonly [before: MergedShape, after: MergedShape] | undefined;

  constructor(readonly list: Pair) {
    const sides = [list.before, list.after].map((node) => reveal(list.name, node)?.node ?? node);
    const [before, after] = sides.map((node) => new MergedShape([node], 1, isDataKey));
    this.shapes = Math.max(list.before.size, list.after.size) > MOST_MERGED ? undefined : [before, after];
  }

  /** Whether some old record had the field at the end of these steps from the list. */
  had(steps: Path): boolean {
    let shape = this.shapes?.[0];
    for (const step of steps) {
      const inner =
        shape?.format === 'either' ? shape.children().get(typeof step === 'number' ? 'array' : 'object') : shape;
      shape = inner?.children().get(typeof step === 'number' ? '' : isDataKey(step) ? ANY_RECORD : step);
    }
    return shape !== undefined;
  }

  /** The fields that left every record, came to some, or changed their type, each at one place that shows it. */
  differences(): Difference[] {
    return this.shapes ? [...compare(this.list, ...this.shapes)] : [];
  }
}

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

function* compare(parent: Pair, before: MergedShape, after: MergedShape): Generator<Difference> {
  const [olds, news] = [before.children(), after.children()];
  for (const name of new Set([...olds.keys(), ...news.keys()])) {
    const [old, fresh] = [olds.get(name), news.get(name)];
    const isField = name !== '' && name !== ANY_RECORD;
    const [from, to] = [old, fresh].map((shape) => shape?.values.find((value) => value instanceof ViewNode));
    const step = name === '' ? Math.max(0, indexIn(parent.after, to)) : name;
    const place: Place = { parent, step, name: isField ? name : parent.name, before: from, after: to };
    const found = (op: Difference['op']): Difference => ({ op, path: pathOf(place), place, cause: 'records' });
    // A field that only some old records had may just as well be missing from the new ones by chance.
    if (old && !fresh && isField && old.count === before.values.length) yield found('removed');
    else if (fresh && !old && isField) yield found('added');
    if (!old || !fresh || !isPair(place)) continue;
    if ([old, fresh].some(({ type, format }) => type === 'null' || format === 'either')) continue;
    if (old.type !== fresh.type) yield found('retyped');
    else yield* compare(place, old, fresh);
  }
}

function indexIn(list: ViewNode, item: ViewNode | undefined): number {
  for (let index = 0; index < list.size; index++)
    if (list.child(index).start === item?.start) return list.sourceIndex(index);
  return -1;
}

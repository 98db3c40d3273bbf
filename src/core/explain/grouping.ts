import type { Difference, Operation } from '../diff/place';
import { compareText } from '../json/key-order';
import { anywhere, isName, shapeOf, tailOf } from '../text/path-shapes';
import type { Change, ChangeGroup } from './change';
import { type GroupSubject, Group } from './group';
import type { Noise } from './noise';
import { showChange } from './shown-change';

const READING_ORDER: readonly Operation[] = ['removed', 'retyped', 'added', 'changed', 'moved'];
const OTHER_FIELDS: GroupSubject = { label: 'other fields', anyDepth: '$..*' };
/** One group of other fields for each kind of change, and one for noise. */
const SPARE_GROUPS = READING_ORDER.length + 1;

/** Sorts changes into groups, and lists no more than a limit of them, however many it is given. */
export class Grouping {
  private readonly groups = new Map<string, Group>();
  /** One entry for each listed change but a group's first: those that may have to make room. */
  private readonly spare = { noise: [] as Group[], real: [] as Group[] };

  constructor(private readonly listed: number) {}

  /** Counts a change, and gives it as it is listed, if it is. */
  add(file: string, difference: Difference, noise: Noise | undefined): Change | undefined {
    const shape = shapeOf(difference.path);
    const { group, fresh } = this.groupFor(difference, shape, noise !== undefined);
    group.add(file, shape, difference, noise);
    const { spare } = this;
    if (this.groups.size + spare.noise.length + spare.real.length + (fresh ? 0 : 1) > this.listed) {
      const loser = (fresh || !noise ? spare.noise.pop() : undefined) ?? (fresh ? spare.real.pop() : undefined);
      if (!loser && !fresh) return undefined;
      loser?.changes.pop();
    }
    if (!fresh) spare[noise ? 'noise' : 'real'].push(group);
    const change = showChange(file, difference);
    group.changes.push(change);
    return change;
  }

  /** The groups in the order in which to read them. */
  finish(): ChangeGroup[] {
    const groups = new Map(this.groups);
    for (const [key, group] of this.groups) {
      if (!group.likelyNoise || !group.constancy.holds) continue;
      const realKey = keyOf(group.op, group.field.anyDepth, false);
      const real = groups.get(realKey);
      groups.delete(key);
      groups.set(realKey, group.unfolded(real ? [real] : []));
    }
    return [...groups.values()].map((group) => group.finish()).sort(inReadingOrder);
  }

  private groupFor(
    { op, path }: Difference,
    shape: readonly string[],
    noise: boolean,
  ): { group: Group; fresh: boolean } {
    const tail = tailOf(shape);
    let anyDepth = anywhere(tail);
    const crowded = !this.groups.has(keyOf(op, anyDepth, noise)) && this.groups.size >= this.listed - SPARE_GROUPS;
    if (crowded) ({ anyDepth } = OTHER_FIELDS);
    const known = this.groups.get(keyOf(op, anyDepth, noise));
    if (known) return { group: known, fresh: false };
    const named = tail.length > 0 && isName(tail[0]);
    const label = named
      ? String(path[path.length - tail.length]) + tail.slice(1).join('')
      : tail.length > 0
        ? anyDepth
        : 'top level';
    const group = new Group(op, crowded ? OTHER_FIELDS : structuredClone({ label, anyDepth }), noise);
    this.groups.set(keyOf(op, group.field.anyDepth, noise), group);
    return { group, fresh: true };
  }
}

function keyOf(op: Operation, anyDepth: string, noise: boolean): string {
  return `${noise ? '~' : ''}${op}${anyDepth}`;
}

function inReadingOrder(a: ChangeGroup, b: ChangeGroup): number {
  return (
    Number(a.likelyNoise) - Number(b.likelyNoise) ||
    READING_ORDER.indexOf(a.op) - READING_ORDER.indexOf(b.op) ||
    b.count - a.count ||
    compareText(a.selector, b.selector)
  );
}

import type { Difference, Limits, Operation } from '../diff/place';
import { compareText } from '../json/key-order';
import { IMPACTS } from '../rules/rule';
import type { Noise } from '../scan/passes';
import type { Change, ChangeGroup } from './change';
import { Group } from './group';
import type { Assessment } from './impact/assessment';
import { FOLLOWS, showChange } from './shown-change';

const READING_ORDER: readonly Operation[] = ['removed', 'retyped', 'added', 'changed', 'moved'];
/** One group of other fields for each impact. */
const SPARE_GROUPS = IMPACTS.length;

/** A difference, with all that is known of it. */
export interface Judged {
  readonly difference: Difference;
  /** What it means if it is listed. */
  readonly assessment: Assessment;
  readonly noise?: Noise | undefined;
  readonly exchange?: string | undefined;
  readonly hiddenBy?: string | undefined;
}

/** Sorts changes into groups, and lists no more than a limit of them, however many it is given. */
export class Grouping {
  private readonly groups = new Map<string, Group>();
  /** One entry for each listed change but a group's first: those that may have to make room. */
  private readonly spare = { noise: [] as Group[], real: [] as Group[] };

  constructor(private readonly limits: Pick<Limits, 'listed' | 'examples'>) {}

  /** Counts a change. It gives its group's key, and the change as it is listed, if it is. */
  add(file: string, judged: Judged): { readonly key: string; readonly change?: Change } {
    const { difference, noise, exchange } = judged;
    const { group, assessment, fresh } = this.groupFor(judged);
    const { key } = group;
    group.add(file, difference, assessment, exchange);
    if (noise) group.agreement.add(file, difference, noise);
    if (!group.wantsExample(difference, this.limits.examples)) return { key };
    const { spare } = this;
    if (this.groups.size + spare.noise.length + spare.real.length + (fresh ? 0 : 1) > this.limits.listed) {
      const loser = (fresh || !noise ? spare.noise.pop() : undefined) ?? (fresh ? spare.real.pop() : undefined);
      if (!loser && !fresh) return { key };
      loser?.changes.pop();
    }
    if (!fresh) spare[noise ? 'noise' : 'real'].push(group);
    const change = {
      ...showChange(file, difference),
      ...(exchange !== undefined && { exchange }),
      ...(assessment.follows && { note: FOLLOWS }),
    };
    group.changes.push(change);
    return { key, change };
  }

  /** The groups in the order in which to read them. A folded one whose changes do not agree is listed after all. */
  finish(): ChangeGroup[] {
    const groups = new Map<string, Group>();
    for (const group of this.groups.values()) {
      const reason = group.agreement.holds ? group.reason : undefined;
      const key = reason === undefined ? keyOf(group.listedAs, undefined, group.hiddenBy) : group.key;
      const merged = groups.get(key) ?? new Group(key, group.listedAs, reason, group.hiddenBy);
      groups.set(key, merged);
      merged.absorb(group);
    }
    return [...groups.values()].map((group) => group.finish()).sort(inReadingOrder);
  }

  private groupFor({ assessment: given, noise, hiddenBy, difference }: Judged): {
    group: Group;
    assessment: Assessment;
    fresh: boolean;
  } {
    const reason = noise && (noise.source ? 'follows a replaced id' : noise.findings[0].signal.summary);
    const isCrowded =
      this.groups.size >= this.limits.listed - SPARE_GROUPS && !this.groups.has(keyOf(given, reason, hiddenBy));
    const assessment = isCrowded
      ? {
          ...given,
          key: `${given.impact} others`,
          op: difference.op,
          label: 'other fields',
          title: 'other fields changed',
          anyDepth: '$..*',
        }
      : given;
    const key = keyOf(assessment, isCrowded && reason ? 'noise' : reason, hiddenBy);
    const known = this.groups.get(key);
    if (known) return { group: known, assessment, fresh: false };
    // A slice of a document's text would keep all of that text in memory.
    const group = new Group(structuredClone(key), structuredClone(assessment), reason, hiddenBy);
    this.groups.set(group.key, group);
    return { group, assessment, fresh: true };
  }
}

function keyOf({ key }: Assessment, reason: string | undefined, hiddenBy: string | undefined): string {
  return `${reason ?? ''}\n${hiddenBy ?? ''}\n${key}`;
}

function inReadingOrder(a: ChangeGroup, b: ChangeGroup): number {
  const hiddenFirst = ({ hiddenBy }: ChangeGroup): number => (hiddenBy === undefined ? 1 : 0);
  return (
    IMPACTS.indexOf(a.impact) - IMPACTS.indexOf(b.impact) ||
    hiddenFirst(a) - hiddenFirst(b) ||
    // Among the many harmless groups, what reaches furthest is read first.
    (a.impact === 'breaking' ? 0 : b.files.length - a.files.length) ||
    READING_ORDER.indexOf(a.op) - READING_ORDER.indexOf(b.op) ||
    b.count - a.count ||
    compareText(a.selector, b.selector)
  );
}

import type { Claim, Contracts } from '../contract/breaks';
import type { Limits, Operation } from '../diff/place';
import { compareText } from '../json/key-order';
import { IMPACTS } from '../rules/rule';
import { counted } from '../text/tokens';
import type { Change, ChangeGroup } from './change';
import type { Assessment } from './impact/assessment';
import { settled } from './impact/verdicts';
import type { Noted, Vote } from './noted-change';
import { FOLLOWS } from './shown-change';

const READING_ORDER: readonly Operation[] = ['removed', 'retyped', 'added', 'changed', 'moved'];
/** One group of other fields for each impact. */
const SPARE_GROUPS = IMPACTS.length;

/** Sorts changes into groups, and lists no more than a limit of them, however many it is given. */
export class Grouping {
  private readonly groups = new Map<string, Group>();
  /** One entry for each listed change but a group's first: those that may have to make room. */
  private readonly spare = { noise: [] as Group[], real: [] as Group[] };

  constructor(private readonly limits: Pick<Limits, 'listed' | 'examples'>) {}

  /** Whether so many more changes could all be listed. */
  hasRoomFor(count: number): boolean {
    return this.size + count < this.limits.listed - SPARE_GROUPS;
  }

  /** Counts a change. It gives its group's key, and the change as `show` has it, if it is listed. */
  add(file: string, noted: Noted, show: () => Change | undefined): { readonly key: string; readonly change?: Change } {
    const { vote: noise, exchange } = noted;
    const { group, assessment, fresh } = this.groupFor(noted);
    const { key } = group;
    group.add(file, noted, assessment);
    if (noise) group.agreement.add(file, noise);
    const shown = group.wantsExample(noted, this.limits.examples) ? show() : undefined;
    if (!shown) return { key };
    const { spare } = this;
    if (this.size + (fresh ? 0 : 1) > this.limits.listed) {
      const loser = (fresh || !noise ? spare.noise.pop() : undefined) ?? (fresh ? spare.real.pop() : undefined);
      if (!loser && !fresh) return { key };
      loser?.changes.pop();
    }
    if (!fresh) spare[noise ? 'noise' : 'real'].push(group);
    const change = {
      ...shown,
      ...(exchange !== undefined && { exchange }),
      ...(assessment.follows && { note: FOLLOWS }),
    };
    group.changes.push(change);
    return { key, change };
  }

  /** The groups in the order in which to read them. A folded one whose changes do not agree is listed after all. */
  finish(contracts: Contracts): ChangeGroup[] {
    const groups = new Map<string, Group>();
    for (const group of this.groups.values()) {
      const reason = group.agreement.holds ? group.reason : undefined;
      const assessment = settled(group.listedAs, contracts);
      const key = reason === undefined ? keyOf(assessment, undefined, group.hiddenBy) : group.key;
      const merged = groups.get(key) ?? new Group(key, assessment, reason, group.hiddenBy);
      if (merged.listedAs.follows) merged.listedAs = assessment;
      groups.set(key, merged);
      merged.absorb(group);
    }
    return [...groups.values()].map((group) => group.finish()).sort(inReadingOrder);
  }

  /** What the contract has yet to settle. */
  get claims(): Claim[] {
    return [...this.groups.values()].flatMap(({ listedAs }) => listedAs.claim ?? []);
  }

  private get size(): number {
    return this.groups.size + this.spare.noise.length + this.spare.real.length;
  }

  private groupFor({ assessment: given, vote, hiddenBy, op }: Noted): {
    group: Group;
    assessment: Assessment;
    fresh: boolean;
  } {
    const reason = vote?.reason;
    const isCrowded =
      this.groups.size >= this.limits.listed - SPARE_GROUPS && !this.groups.has(keyOf(given, reason, hiddenBy));
    const assessment = isCrowded
      ? {
          ...given,
          key: `${given.impact} others`,
          op,
          label: 'other fields',
          title: 'other fields changed',
          anyDepth: '$..*',
          claim: undefined,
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

function keyOf(
  { key, claim, otherwise }: Assessment,
  reason: string | undefined,
  hiddenBy: string | undefined,
): string {
  return `${reason ?? ''}\n${hiddenBy ?? ''}\n${key}${claim ? JSON.stringify([claim, otherwise?.key]) : ''}`;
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

/** A report names a group's first endpoints only. */
const MOST_EXCHANGES = 10;

/** One cause of change, while files are still being added. */
class Group {
  readonly changes: Change[] = [];
  readonly agreement = new Agreement();
  private readonly shapes = new Set<string>();
  private readonly files = new Set<string>();
  private readonly exchanges = new Set<string>();
  private readonly exampleValues = new Set<number>();
  private count = 0;
  /** How many of its changes follow from no other. */
  private leading = 0;

  /** `listedAs` is what its changes mean if they are listed. With a `reason`, they are folded. */
  constructor(
    readonly key: string,
    public listedAs: Assessment,
    readonly reason: string | undefined,
    readonly hiddenBy: string | undefined,
  ) {}

  /** Counts a change; listing it is the caller's choice. */
  add(file: string, noted: Noted, assessment: Assessment): void {
    const { exchange } = noted;
    this.count++;
    this.files.add(file);
    if (exchange !== undefined && this.exchanges.size < MOST_EXCHANGES) this.exchanges.add(exchange);
    if (assessment.follows) return;
    this.leading++;
    if (this.listedAs.follows) this.listedAs = assessment;
    if (this.shapes.size <= 1) this.shapes.add(noted.selector);
  }

  /** Whether to list a change where about `most` will do. Past those, a few more are taken for values not seen yet. */
  wantsExample(noted: Noted, most: number): boolean {
    if (most === Infinity) return true;
    const { changes, exampleValues } = this;
    const value = exampleValues.size < most ? noted.values : undefined;
    if (value === undefined || exampleValues.has(value)) return changes.length < most;
    exampleValues.add(value);
    return true;
  }

  /** Takes in the changes of a folded group that turned out to be no noise. */
  absorb(other: Group): void {
    this.count += other.count;
    this.leading += other.leading;
    for (const change of other.changes) this.changes.push(change);
    for (const set of ['files', 'shapes', 'exchanges'] as const) for (const item of other[set]) this[set].add(item);
  }

  finish(): ChangeGroup {
    const { key, reason, hiddenBy, count, shapes } = this;
    const {
      cause,
      impact,
      symptom = 'for the same endpoint',
      op,
      label,
      title,
      anyDepth,
      shapeRules,
    } = this.listedAs;
    const inAnswers = `${symptom}, in ${counted(Math.max(1, this.leading), cause === 'type-changed' ? 'place' : 'answer')}`;
    const why = impact === 'breaking' && reason === undefined ? (this.listedAs.why ?? inAnswers) : undefined;
    return {
      key,
      impact: reason === undefined ? impact : 'noise',
      cause: reason === undefined ? cause : 'likely-noise',
      ...(why !== undefined && { why }),
      op,
      selector: shapes.size === 1 ? [...shapes][0] : anyDepth,
      label,
      title,
      ...(shapeRules && { shapeRules }),
      exchanges: [...this.exchanges].slice(0, MOST_EXCHANGES),
      ...(reason !== undefined && { reason }),
      ...(hiddenBy !== undefined && { hiddenBy }),
      count,
      files: [...this.files],
      changes: bestExamplesFirst(this.changes),
    };
  }
}

/** A change that needs a note does not speak for itself, and one that repeats another's values says nothing new. */
function bestExamplesFirst(changes: readonly Change[]): Change[] {
  const seen = new Set<string>();
  const ranks: Record<'plain' | 'noted' | 'repeat' | 'notedRepeat' | 'following', Change[]> = {
    plain: [],
    noted: [],
    repeat: [],
    notedRepeat: [],
    following: [],
  };
  for (const change of changes) {
    const values = `${change.old ?? ''}\n${change.new ?? ''}`;
    if (change.note === FOLLOWS) ranks.following.push(change);
    else if (seen.has(values)) ranks['note' in change ? 'notedRepeat' : 'repeat'].push(change);
    else ranks['note' in change ? 'noted' : 'plain'].push(change);
    seen.add(values);
  }
  return Object.values(ranks).flat();
}

/** One value that became one other in this many files is a constant that changed. */
const EVERYWHERE = 3;
/** One random value that became another may be an edit, and two are a habit. */
const ENOUGH = 2;
/** This bounds memory. Past it, a repeated change counts as a new one. */
const MOST_REPLACEMENTS = 1000;

/** Weighs all of one field's folded changes together. Some prove nothing alone, and a constant is no noise at all. */
class Agreement {
  private readonly replacements = new Set<number>();
  private readonly files = new Set<string>();
  private mayBeConstant = true;
  private sure = 0;
  private singles = 0;
  private doubts = 0;

  add(file: string, { strength, replacement, mayBeConstant }: Vote): void {
    const isNew = replacement === undefined || !this.replacements.has(replacement);
    if (replacement !== undefined && this.replacements.size < MOST_REPLACEMENTS) this.replacements.add(replacement);
    if (this.files.size < EVERYWHERE) this.files.add(file);
    this.mayBeConstant &&= mayBeConstant;
    if (strength === undefined) this.sure++;
    else if (isNew) this[strength === 'single' ? 'singles' : 'doubts']++;
  }

  /** Whether the changes are noise after all. */
  get holds(): boolean {
    if (this.mayBeConstant && this.replacements.size === 1 && this.files.size >= EVERYWHERE) return false;
    return this.sure > 0 || (this.singles >= ENOUGH && this.singles >= this.doubts);
  }
}

import { hashScalar } from '../diff/content-hash';
import { mix } from '../diff/hashes';
import { type Difference, isPair, type Pair } from '../diff/place';
import { isContainer } from '../json/value';
import type { Noise } from '../scan/passes';
import { ANY_MEMBER, exactly, pathShapeOf, shapeToSelector, shownPath } from '../text/path-shapes';
import type { Change, ChangeGroup } from './change';
import type { Assessment } from './impact/assessment';
import { FOLLOWS } from './shown-change';

/** A report names a group's first endpoints only. */
const MOST_EXCHANGES = 10;

/** One cause of change, while files are still being added. */
export class Group {
  readonly changes: Change[] = [];
  readonly agreement = new Agreement();
  private readonly shapes = new Set<string>();
  private readonly files = new Set<string>();
  private readonly exchanges = new Set<string>();
  private readonly exampleValues = new Set<number>();
  private count = 0;

  /** `listedAs` is what its changes mean if they are listed. With a `reason`, they are folded. */
  constructor(
    readonly key: string,
    public listedAs: Assessment,
    readonly reason: string | undefined,
    readonly hiddenBy: string | undefined,
  ) {}

  /** Counts a change; listing it is the caller's choice. */
  add(file: string, { path }: Difference, assessment: Assessment, exchange: string | undefined): void {
    this.count++;
    this.files.add(file);
    if (exchange !== undefined && this.exchanges.size < MOST_EXCHANGES) this.exchanges.add(exchange);
    if (assessment.follows) return;
    if (this.listedAs.follows) this.listedAs = assessment;
    if (this.shapes.size > 1) return;
    const shape = pathShapeOf(path);
    this.shapes.add(shape.includes(ANY_MEMBER) ? shapeToSelector(shownPath(path)) : exactly(shape));
  }

  /** Whether to list a change where about `most` will do. Past those, a few more are taken for values not seen yet. */
  wantsExample({ place }: Difference, most: number): boolean {
    if (most === Infinity) return true;
    const { changes, exampleValues } = this;
    const isValue = isPair(place) && !isContainer(place.before) && !isContainer(place.after);
    const value = isValue && exampleValues.size < most ? hashOfChange(place) : undefined;
    if (value === undefined || exampleValues.has(value)) return changes.length < most;
    exampleValues.add(value);
    return true;
  }

  /** Takes in the changes of a folded group that turned out to be no noise. */
  absorb(other: Group): void {
    this.count += other.count;
    for (const change of other.changes) this.changes.push(change);
    for (const set of ['files', 'shapes', 'exchanges'] as const) for (const item of other[set]) this[set].add(item);
  }

  finish(): ChangeGroup {
    const { key, reason, hiddenBy, count, shapes } = this;
    const { impact, op, label, title, anyDepth, shapeRules } = this.listedAs;
    return {
      key,
      impact: reason === undefined ? impact : 'noise',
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

  add(file: string, difference: Difference, { findings, source, isWarned }: Noise): void {
    const { place } = source ?? difference;
    const strength = findings.find((finding) => finding.strength)?.strength;
    const isValue = isPair(place) && !isContainer(place.after) && difference.op === 'changed';
    const replacement = isValue ? hashOfChange(place) : NaN;
    const isNew = !isValue || !this.replacements.has(replacement);
    if (isValue && this.replacements.size < MOST_REPLACEMENTS) this.replacements.add(replacement);
    if (this.files.size < EVERYWHERE) this.files.add(file);
    // Times, counters and servers may well agree across one recording.
    const [{ signal, effect }] = findings;
    this.mayBeConstant &&=
      isValue && (signal.kind === 'request-id' || (!isWarned && (strength !== undefined || effect.kind === 'ids')));
    if (strength === undefined) this.sure++;
    else if (isNew) this[strength === 'single' ? 'singles' : 'doubts']++;
  }

  /** Whether the changes are noise after all. */
  get holds(): boolean {
    if (this.mayBeConstant && this.replacements.size === 1 && this.files.size >= EVERYWHERE) return false;
    return this.sure > 0 || (this.singles >= ENOUGH && this.singles >= this.doubts);
  }
}

function hashOfChange({ before, after }: Pair): number {
  return mix(hashScalar(before), hashScalar(after));
}

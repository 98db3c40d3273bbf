import { hashScalar } from '../diff/content-hash';
import { mix } from '../diff/hashes';
import { type Difference, isPair } from '../diff/place';
import { isContainer } from '../json/value';
import { ANY_MEMBER, exactly, pathShapeOf, shapeToSelector, shownPath } from '../text/path-shapes';
import type { Change, ChangeGroup } from './change';
import { Agreement } from './fold/agreement';
import type { Assessment } from './impact/assessment';
import { FOLLOWS } from './shown-change';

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
    const isValue =
      isPair(place) && !isContainer(place.before) && !isContainer(place.after) && exampleValues.size < most;
    const isNew =
      isValue && exampleValues.size < exampleValues.add(mix(hashScalar(place.before), hashScalar(place.after))).size;
    return changes.length < most || isNew;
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
  const ranked = changes.map((change) => {
    const isRepeat = seen.size === seen.add(`${change.old ?? ''}\n${change.new ?? ''}`).size;
    return { change, rank: change.note === FOLLOWS ? 4 : 2 * Number(isRepeat) + Number('note' in change) };
  });
  return ranked.sort((a, b) => a.rank - b.rank).map(({ change }) => change);
}

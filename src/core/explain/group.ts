import type { Difference, Operation } from '../diff/place';
import { shapeToSelector } from '../json/paths';
import { type Rule, ruleKey } from '../rules/rule';
import { ANY_MEMBER, exactly } from '../text/path-shapes';
import type { Change, ChangeGroup } from './change';
import { Constancy } from './constancy';
import { type Noise, NOISE_WORDS } from './noise';
import { offerFor } from './offers';
import { shownPath } from './shown-change';

const MOST_SHAPES_OFFERED = 32;

/** What a group is about. */
export interface GroupSubject {
  readonly label: string;
  /** The selector for places of more than one shape. */
  readonly anyDepth: string;
}

/** One kind of change to one field, while files are still being added. */
export class Group {
  readonly changes: Change[] = [];
  readonly constancy = new Constancy();
  private readonly shapes = new Set<string>();
  private readonly offered = new Set<string>();
  private readonly offer = new Map<string, Rule>();
  private readonly files = new Set<string>();
  private count = 0;
  private reason: string | undefined = undefined;

  constructor(
    readonly op: Operation,
    readonly field: GroupSubject,
    readonly likelyNoise: boolean,
  ) {}

  /** Counts a change; listing it is the caller's choice. */
  add(file: string, shape: readonly string[], difference: Difference, noise: Noise | undefined): void {
    const selector = exactly(shape);
    this.count++;
    this.files.add(file);
    if (this.shapes.size < 2)
      this.shapes.add(shape.includes(ANY_MEMBER) ? shapeToSelector(shownPath(difference.path)) : selector);
    if (noise) {
      this.reason ??= NOISE_WORDS[noise.kind];
      this.constancy.add(file, difference.place, noise.kind);
    }
    if ((!noise && this.op !== 'moved') || this.offered.size >= MOST_SHAPES_OFFERED) return;
    const key = `${selector} ${noise?.kind ?? ''} ${noise?.regexes?.join() ?? ''} ${noise?.source?.path.length ?? ''}`;
    if (this.offered.has(key)) return;
    this.offered.add(key);
    for (const rule of offerFor(difference, noise)) this.offer.set(ruleKey(rule), rule);
  }

  /** This group as a real change, together with others of its field. */
  unfolded(others: readonly Group[]): Group {
    const merged = new Group(this.op, this.field, false);
    for (const group of [...others, this]) {
      merged.count += group.count;
      for (const change of group.changes) merged.changes.push(change);
      for (const file of group.files) merged.files.add(file);
      for (const shape of group.shapes) merged.shapes.add(shape);
    }
    return merged;
  }

  finish(): ChangeGroup {
    const { op, likelyNoise, reason, count, shapes, field } = this;
    // A change that needs a note does not speak for itself, and makes a poor example.
    const changes = this.changes.toSorted((a, b) => Number('note' in a) - Number('note' in b));
    const selector = shapes.size === 1 ? [...shapes][0] : field.anyDepth;
    const offer = [...this.offer.values()];
    return {
      op,
      selector,
      label: field.label,
      likelyNoise,
      ...(reason && { reason }),
      count,
      fileCount: this.files.size,
      changes,
      offer,
    };
  }
}

import { DEFAULT_LIMITS } from '../../core/diff/place';
import { IMPACTS } from '../../core/rules/rule';
import type { ReviewGroup } from '../row';
import { type FolderReview, groupsIn } from './model';

// The editor keeps these between sessions. Two whole reports fit, and past that the oldest ticks lapse.
const MOST_KEPT = 2 * DEFAULT_LIMITS.listed;

/** For each change that was reviewed, by its digest, the rank of the impact that it had then. */
export type StoredTicks = readonly (readonly [digest: string, rank: number])[];

/** What holds some fixtures back. */
export interface Readiness {
  /** The fixtures whose groups are all ticked. */
  readonly ready: readonly string[];
  /** How many others have a group. */
  readonly waiting: number;
  /** The groups that are not ticked, those that hold back most fixtures first. */
  readonly unticked: readonly ReviewGroup[];
}

/**
 * Which groups a person has reviewed. A tick is on each change, so a group stays ticked when a fixture leaves it, and
 * is unticked when a change comes, differs or turns out worse.
 */
export class Ticks {
  private readonly ranks: Map<string, number>;

  constructor(stored: StoredTicks = []) {
    this.ranks = new Map(stored);
  }

  get stored(): StoredTicks {
    return [...this.ranks].slice(-MOST_KEPT);
  }

  /** Whether all of a group's changes are ticked, or all that it has in one fixture. */
  has(group: ReviewGroup, file?: string): boolean {
    const rank = IMPACTS.indexOf(group.impact);
    return digestsOf(group, file).every((digest) => (this.ranks.get(digest) ?? Infinity) <= rank);
  }

  set(groups: readonly ReviewGroup[], isTicked: boolean): void {
    for (const group of groups)
      for (const digest of digestsOf(group)) {
        this.ranks.delete(digest);
        if (isTicked) this.ranks.set(digest, IMPACTS.indexOf(group.impact));
      }
  }

  /** Drops the ticks of fixtures that were accepted, and gives what brings them back. */
  forget(groups: readonly ReviewGroup[], files: readonly string[]): () => void {
    const digests = new Set(groups.flatMap((group) => files.flatMap((file) => digestsOf(group, file))));
    const dropped = [...this.ranks].filter(([digest]) => digests.has(digest));
    for (const digest of digests) this.ranks.delete(digest);
    return () => dropped.forEach(([digest, rank]) => this.ranks.set(digest, rank));
  }

  readinessOf(reviews: readonly FolderReview[]): Readiness {
    const groups = groupsIn(reviews);
    const unticked = groups.filter((group) => !this.has(group)).sort((a, b) => b.digests.size - a.digests.size);
    const filesOf = (some: readonly ReviewGroup[]): string[] => some.flatMap(({ digests }) => [...digests.keys()]);
    const held = new Set([...filesOf(unticked), ...reviews.flatMap(({ unexplained }) => unexplained)]);
    return { ready: [...new Set(filesOf(groups))].filter((file) => !held.has(file)), waiting: held.size, unticked };
  }
}

function digestsOf({ digests }: ReviewGroup, file?: string): string[] {
  return (file === undefined ? [...digests.values()] : [digests.get(file) ?? '']).flatMap(
    (all) => all.match(/\S+/g) ?? [],
  );
}

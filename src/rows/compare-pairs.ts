import { streamDifferences } from '../core/diff/compare';
import { DEFAULT_LIMITS } from '../core/diff/limits';
import type { Path } from '../core/json/value';
import { addToTally, type ColumnTally } from './column-tally';
import type { Pair } from './ledger';
import type { RowSets } from './row-sets';

/** What the diff made of some pairs whose fingerprints differ. */
export interface PairTally {
  /** Pairs that are equal after all. */
  readonly cleared: number;
  readonly changed: number;
  readonly columns: ColumnTally;
}

/** Diffs pairs of rows, and keeps only counts and a few samples. */
export function comparePairs(sets: RowSets, pairs: readonly Pair[]): PairTally {
  const columns: ColumnTally = new Map();
  let cleared = 0;
  for (const pair of pairs) {
    const changed = new Set<string | null>();
    const { equal } = streamDifferences(sets.view('left', pair[0]), sets.view('right', pair[1]), DEFAULT_LIMITS, {
      difference: ({ path }) => changed.add(columnOf(path)),
    });
    if (equal) cleared++;
    for (const column of changed) addToTally(columns, column, 1, [pair]);
  }
  return { cleared, changed: pairs.length - cleared, columns };
}

/** The column that a path lies in, or `null` for the row as a whole. */
export function columnOf(path: Path): string | null {
  return path.length > 0 ? String(path[0]) : null;
}

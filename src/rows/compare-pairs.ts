import { streamDifferences } from '../core/diff/compare';
import { DEFAULT_LIMITS } from '../core/diff/place';
import type { Path } from '../core/json/value';
import type { Tolerance } from '../core/rules/rule';
import type { RowPair } from './ledger';
import { coarser, countColumn, emptyTally, type PairTally } from './pair-tally';
import type { RowSets } from './row-sets';

/** Diffs pairs of rows, and keeps only counts and a few samples. */
export function comparePairs(sets: RowSets, pairs: readonly RowPair[]): PairTally {
  const tally = emptyTally();
  const tolerances = new Set<Tolerance>();
  for (const pair of pairs) {
    const columns = new Set<string | null>();
    const [left, right] = [sets.view('left', pair[0]), sets.view('right', pair[1])];
    const { equal, method } = streamDifferences(left, right, DEFAULT_LIMITS, {
      difference: ({ path }) => columns.add(columnOf(path)),
      tolerated: (_place, tolerance) => tolerances.add(tolerance),
    });
    tally[equal ? 'cleared' : 'changed']++;
    tally.method = coarser(tally.method, method);
    for (const column of columns) countColumn(tally.columns, column, 1, [pair]);
  }
  for (const tolerance of tolerances) tally.tolerances.set(JSON.stringify(tolerance), tolerance);
  return tally;
}

/** The column that a path lies in, or `null` for the row as a whole. */
export function columnOf(path: Path): string | null {
  return path.length > 0 ? String(path[0]) : null;
}

import { streamDifferences } from '../core/diff/compare';
import { DEFAULT_LIMITS, type Method } from '../core/diff/place';
import type { Path } from '../core/json/value';
import type { Tolerance } from '../core/rules/rule';
import type { RowPair } from './ledger';
import type { RowSets } from './row-sets';

// A few rows show how a column changed, and each is read and diffed again for the report.
const SAMPLES_PER_COLUMN = 5;
/** Rows whose members are named by data would otherwise make a column each. */
const MOST_COLUMNS = 10_000;

/** Changed rows by column, with the first of them; `null` stands for a row that could only be compared as a whole. */
export type ColumnTally = Map<string | null, { rows: number; readonly samples: RowPair[] }>;

/** What the diff made of pairs whose fingerprints differ. Its size does not grow with their number. */
export interface PairTally {
  /** Pairs that are equal after all. */
  cleared: number;
  changed: number;
  /** The coarsest way in which any pair was diffed. */
  method: Method;
  readonly columns: ColumnTally;
  /** The bounds that cleared a number, by their text. */
  readonly tolerances: Map<string, Tolerance>;
}

/** The tally of no pairs. */
export function emptyTally(): PairTally {
  return { cleared: 0, changed: 0, method: 'aligned', columns: new Map(), tolerances: new Map() };
}

/** Adds the tally of later pairs to a sum. */
export function addTally(sum: PairTally, { cleared, changed, method, columns, tolerances }: PairTally): void {
  sum.cleared += cleared;
  sum.changed += changed;
  sum.method = coarser(sum.method, method);
  for (const [column, { rows, samples }] of columns) countColumn(sum.columns, column, rows, samples);
  for (const [text, tolerance] of tolerances) sum.tolerances.set(text, tolerance);
}

/** Counts more rows for a column. A full tally takes no new column. */
function countColumn(tally: ColumnTally, column: string | null, rows: number, samples: readonly RowPair[]): void {
  const count = tally.get(column) ?? { rows: 0, samples: [] };
  if (count.rows === 0 && !isFull(tally)) tally.set(column, count);
  count.rows += rows;
  count.samples.push(...samples.slice(0, SAMPLES_PER_COLUMN - count.samples.length));
}

/** Whether a tally may have turned columns away. */
export function isFull(tally: ColumnTally): boolean {
  return tally.size >= MOST_COLUMNS;
}

/** The method that says less. */
function coarser(a: Method, b: Method): Method {
  return a === 'aligned' || b === 'fingerprint' ? b : a;
}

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

import type { Pair } from './ledger';

/** How many of its changed rows a column shows. */
const SAMPLE_COUNT = 5;

/** Rows whose members are named by data would otherwise make a column each. */
const MOST_COLUMNS = 10_000;

/** The rows in which one column changed. */
export interface ColumnCount {
  rows: number;
  /** The first of them. */
  readonly samples: Pair[];
}

/** Changed rows by column; `null` stands for a row that could only be compared as a whole. */
export type ColumnTally = Map<string | null, ColumnCount>;

/** Counts more rows for a column. A full tally takes no new column. */
export function addToTally(tally: ColumnTally, column: string | null, rows: number, samples: readonly Pair[]): void {
  const count = tally.get(column) ?? { rows: 0, samples: [] };
  if (count.rows === 0 && tally.size < MOST_COLUMNS) tally.set(column, count);
  count.rows += rows;
  count.samples.push(...samples.slice(0, SAMPLE_COUNT - count.samples.length));
}

/** Whether a tally may have turned columns away. */
export function isFull(tally: ColumnTally): boolean {
  return tally.size >= MOST_COLUMNS;
}

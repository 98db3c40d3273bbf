import type { Method, Operation } from '../core/diff/place';
import type { Path } from '../core/json/value';
import type { Tolerance } from '../core/rules/rule';
import type { RowSide } from './row-sets';

/** The formats that a row set may have. */
export type RowFormat = 'ndjson' | 'parquet';

/** Counts of rows. `left + right = 2 × (equal + changed) + onlyLeft + onlyRight + quarantined`. */
export interface RowSummary {
  readonly left: number;
  readonly right: number;
  /** Pairs with the same fingerprint, and those that the diff cleared. */
  readonly equal: number;
  readonly changed: number;
  readonly onlyLeft: number;
  readonly onlyRight: number;
  readonly quarantined: number;
  /** Pairs whose fingerprints differ. */
  readonly mismatched: number;
  /** Those of `mismatched` that the diff found equal. */
  readonly cleared: number;
}

/** Each key field's value as canonical JSON text, shortened where it is secret or very long. */
export type RowKey = Readonly<Record<string, string>>;

/** A row by its key and its line, which for Parquet is its row number; both count from 1. */
export interface ListedRow {
  readonly key: RowKey;
  readonly line: number;
}

/** The first change to one column in one pair of rows. */
export interface ChangeSample {
  readonly key: RowKey;
  readonly leftLine: number;
  readonly rightLine: number;
  readonly op: Operation;
  readonly path: Path;
  /** Canonical JSON text of the left value, shortened as a key is. */
  readonly old?: string;
  /** The same for the right value. */
  readonly new?: string;
  /** What the values do not show. */
  readonly note?: string;
}

/** The changes to one column; `null` stands for rows that could only be compared as a whole. */
export interface ColumnChanges {
  readonly column: string | null;
  readonly rows: number;
  readonly samples: readonly ChangeSample[];
}

/** A row that takes no part in the comparison. */
export interface QuarantinedRow {
  readonly side: RowSide;
  readonly line: number;
  /** Where the JSON of a line goes wrong. */
  readonly column?: number;
  readonly reason: string;
  /** The key that it repeats. */
  readonly key?: RowKey;
}

/** How two row sets differ. The counts are complete, and the lists are bounded. */
export interface Reconciliation {
  readonly summary: RowSummary;
  /** `cleared` as a share of `mismatched`, or `null` where no fingerprints differ. */
  readonly clearedShare: number | null;
  readonly formats: Readonly<Record<RowSide, RowFormat>>;
  /** The coarsest way in which any pair was diffed. */
  readonly method: Method;
  /** The bounds that cleared a number. */
  readonly tolerances: readonly Tolerance[];
  /** Whether some column, lone row or quarantined row is counted but not listed. */
  readonly truncated: boolean;
  /** Those with the most changed rows come first. */
  readonly columns: readonly ColumnChanges[];
  readonly onlyLeft: readonly ListedRow[];
  readonly onlyRight: readonly ListedRow[];
  readonly quarantined: readonly QuarantinedRow[];
}

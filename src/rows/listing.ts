import { streamDifferences } from '../core/diff/compare';
import { DEFAULT_LIMITS } from '../core/diff/place';
import { showChange } from '../core/explain/shown-change';
import { shortenSecrets } from '../core/explain/value-text';
import { canonicalBytes } from '../core/fingerprint/fingerprint';
import { readDocument } from '../core/json/read';
import type { RowCensus } from './census';
import { columnOf } from './compare-pairs';
import type { Ledger, RowPair } from './ledger';
import type { ColumnTally } from './pair-tally';
import type { ChangeSample, ColumnChanges, ListedRow, QuarantinedRow, RowKey } from './reconciliation';
import { keyToken } from './row-key';
import type { RowSets, RowSide } from './row-sets';

/** Reads the few rows that a report names, and describes them safely. */
export class Listing {
  private readonly limit: number;

  constructor(
    private readonly sets: RowSets,
    private readonly ledger: Ledger,
    private readonly censuses: Readonly<Record<RowSide, RowCensus>>,
  ) {
    this.limit = sets.reading.listLimit;
  }

  columns(tally: ColumnTally): ColumnChanges[] {
    return [...tally]
      .sort(([, a], [, b]) => b.rows - a.rows)
      .slice(0, this.limit)
      .map(([column, count]) => {
        const samples = count.samples.flatMap((pair) => this.samples(column, pair));
        // A sample's path has any secret in the name shortened.
        return { column: columnOf(samples[0].path), rows: count.rows, samples };
      });
  }

  async lone(side: RowSide): Promise<ListedRow[]> {
    return (await this.ledger.lone(side, this.limit)).map((offset) => this.row(side, offset));
  }

  /** A side's first broken rows, then its first rows that repeat a key. */
  async quarantined(side: RowSide): Promise<QuarantinedRow[]> {
    const repeated = (await this.ledger.repeated(side, this.limit)).map(({ offset, times }) => {
      return { side, ...this.row(side, offset), reason: `the key is repeated: ${times} rows have it` };
    });
    return [...this.censuses[side].broken, ...repeated];
  }

  /** Diffs a pair again, to show the first of its changes in a column. */
  private samples(column: string | null, [left, right]: RowPair): ChangeSample[] {
    const { key, line: leftLine } = this.row('left', left);
    const rightLine = this.censuses.right.lineAt(right);
    const first: ChangeSample[] = [];
    streamDifferences(this.sets.view('left', left), this.sets.view('right', right), DEFAULT_LIMITS, {
      difference(difference) {
        if (first.length > 0 || columnOf(difference.path) !== column) return;
        const { path, old, new: fresh, note } = showChange('', difference);
        first.push({ key, leftLine, rightLine, op: difference.op, path, old, new: fresh, ...(note && { note }) });
      },
    });
    return first;
  }

  private row(side: RowSide, offset: number): ListedRow {
    return { key: this.key(side, offset), line: this.censuses[side].lineAt(offset) };
  }

  private key(side: RowSide, offset: number): RowKey {
    const row = this.sets.row(side, offset);
    return Object.fromEntries(
      this.sets.reading.keyFields.map((field) => {
        const canonical = canonicalBytes(readDocument(row.spelling(keyToken(row, 0, field)))).toString();
        return [field, shortenSecrets([field], canonical)];
      }),
    );
  }
}

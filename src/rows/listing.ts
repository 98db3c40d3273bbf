import { streamDifferences } from '../core/diff/compare';
import { DEFAULT_LIMITS } from '../core/diff/place';
import { showChange } from '../core/explain/shown-change';
import { shortenSecrets } from '../core/explain/value-text';
import { canonicalBytes } from '../core/fingerprint/fingerprint';
import { splitLines } from '../core/json/input';
import { readDocument } from '../core/json/read';
import type { PieceFingerprints } from './fingerprint-piece';
import type { Ledger, RowPair } from './ledger';
import { columnOf, type ColumnTally } from './pair-tally';
import type { ChangeSample, ColumnChanges, ListedRow, QuarantinedRow, RowFormat, RowKey } from './reconciliation';
import { ENTRY_WORDS, keyToken } from './row-digests';
import type { RowFile } from './row-file';
import type { RowSets, RowSide } from './row-sets';

/** What the first pass learns about one side: how many rows it has, which are broken, and where its lines are. */
export class RowCensus {
  rows = 0;
  brokenCount = 0;
  /** The first of the broken rows. */
  readonly broken: QuarantinedRow[] = [];
  private readonly pieces: { readonly start: number; readonly firstLine: number }[] = [];
  private nextLine = 1;

  constructor(
    private readonly side: RowSide,
    private readonly file: RowFile,
    private readonly format: RowFormat,
    private readonly listLimit: number,
  ) {}

  /** Takes in the next piece of the file. */
  add({ span, lineCount, entries, broken, brokenCount }: PieceFingerprints): void {
    for (const { lineIndex, column, reason } of broken.slice(0, this.listLimit - this.broken.length)) {
      // A Parquet row's text is ours, and only what it takes over from the file can be bad JSON.
      const inColumn = this.format === 'parquet' && column !== undefined;
      const cause = inColumn ? { reason: `a column holds JSON that cannot be read (${reason})` } : { column, reason };
      this.broken.push({ side: this.side, line: this.nextLine + lineIndex, ...cause });
    }
    this.pieces.push({ start: span.start, firstLine: this.nextLine });
    this.nextLine += lineCount;
    this.brokenCount += brokenCount;
    this.rows += entries.length / ENTRY_WORDS + brokenCount;
  }

  /** The line, from 1, that holds an offset. */
  lineAt(offset: number): number {
    const piece = this.pieces.findLast(({ start }) => start <= offset) ?? this.pieces[0];
    return piece.firstLine + splitLines(this.file.read(piece.start, offset));
  }
}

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

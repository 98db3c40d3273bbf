import { splitLines } from '../core/json/positions';
import { ENTRY_WORDS } from './entries';
import type { PieceFingerprints } from './fingerprint-piece';
import type { QuarantinedRow, RowFormat } from './reconciliation';
import type { RowFile } from './row-file';
import type { RowSide } from './row-sets';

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

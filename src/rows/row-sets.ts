import type { JsonDocument } from '../core/json/document';
import { readDocument } from '../core/json/read';
import type { Rules } from '../core/rules/rule';
import { compileRules, type RuleSet } from '../core/rules/rule-set';
import { View } from '../core/rules/view';
import { conform, type ParquetLayout } from './conform';
import { RowFile } from './row-file';

/** One of the two row sets. */
export type RowSide = 'left' | 'right';

/** Both sides, in order. */
export const SIDES: readonly RowSide[] = ['left', 'right'];

/** All that a thread needs to read rows, as plain data. */
export interface RowReading {
  /** Each side as a file of one row a line. */
  readonly paths: Readonly<Record<RowSide, string>>;
  readonly keyFields: readonly string[];
  /** The sources of the rules, as `compileRules` takes them. */
  readonly rules: readonly Rules[];
  /** Absent where neither side is Parquet. */
  readonly layout: ParquetLayout | undefined;
  /** How many rows a list may name. */
  readonly listLimit: number;
}

/** The two row sets, open for reading in this thread. */
export class RowSets {
  readonly files: Readonly<Record<RowSide, RowFile>>;
  readonly rules: RuleSet;

  constructor(readonly reading: RowReading) {
    this.files = { left: new RowFile(reading.paths.left), right: new RowFile(reading.paths.right) };
    this.rules = compileRules(...reading.rules);
  }

  /** The row that starts at an offset. */
  row(side: RowSide, offset: number): JsonDocument {
    return conform(readDocument(this.files[side].restOfLine(offset), { foldBelow: 0 }), this.reading.layout);
  }

  /** The row that starts at an offset, under the rules. */
  view(side: RowSide, offset: number): View {
    return new View(this.row(side, offset), this.rules);
  }

  close(): void {
    for (const side of SIDES) this.files[side].close();
  }
}

import { InputError, type Span, splitLines } from '../core/json/input';
import { readDocument } from '../core/json/read';
import { tokenAfter, Width } from '../core/json/tape';
import { conform } from './conform';
import { EntryList, KeyError, RowDigests } from './row-digests';
import type { RowSets, RowSide } from './row-sets';

/** A row that cannot be read or has no key. */
export interface BrokenRow {
  /** From 0, within its piece. */
  readonly lineIndex: number;
  /** Where its JSON goes wrong; absent for a row that lacks its key. */
  readonly column: number | undefined;
  readonly reason: string;
}

/** What one stretch of lines holds. */
export interface PieceFingerprints {
  readonly span: Span;
  readonly lineCount: number;
  readonly entries: BigUint64Array<ArrayBuffer>;
  readonly brokenCount: number;
  /** The first of the broken rows. */
  readonly broken: readonly BrokenRow[];
}

/** Fingerprints each row in a stretch of whole lines. */
export function fingerprintPiece(sets: RowSets, side: RowSide, span: Span): PieceFingerprints {
  const bytes = sets.files[side].read(span.start, span.end);
  const whole = new EntryList();
  if (!addRows(sets, bytes, span.start, whole)) {
    return { span, lineCount: splitLines(bytes), entries: whole.words(), brokenCount: 0, broken: [] };
  }
  // Some line is bad. Reading each on its own is slower, and finds out which.
  const entries = new EntryList();
  const broken: BrokenRow[] = [];
  let brokenCount = 0;
  const lineCount = splitLines(bytes, (start, end, lineIndex) => {
    const error = addRows(sets, bytes.subarray(start, end), span.start + start, entries);
    if (!error) return;
    brokenCount++;
    if (broken.length >= sets.reading.listLimit) return;
    broken.push({ lineIndex, column: error instanceof KeyError ? undefined : error.column, reason: reasonOf(error) });
  });
  return { span, lineCount, entries: entries.words(), brokenCount, broken };
}

/** Adds the rows of some lines, and gives the error that stopped it, if any. */
function addRows(sets: RowSets, bytes: Buffer, offset: number, entries: EntryList): InputError | undefined {
  let digests: RowDigests | undefined;
  try {
    const source = readDocument(bytes, { lines: true, mayBeEmpty: true, foldBelow: 0 });
    const rows = conform(source, sets.reading.layout);
    digests = new RowDigests(rows, sets.rules, sets.reading.keyFields);
    for (let row: number = Width.Container, written = row; row < rows.tape.length;) {
      entries.add(digests.key(row), digests.fingerprint(row), offset + source.tape[written]);
      row = tokenAfter(rows.bytes, rows.tape, row);
      written = tokenAfter(bytes, source.tape, written);
    }
    return undefined;
  } catch (error) {
    if (error instanceof InputError) return error;
    throw error;
  } finally {
    digests?.close();
  }
}

/** The reader's advice to rename the file does not apply to a file that is already read by line. */
function reasonOf({ reason }: InputError): string {
  return reason.startsWith('a second value') ? 'a second value starts here; a line holds one row' : reason;
}

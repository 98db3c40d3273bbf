import { createColors } from 'picocolors';
import { pathToSelector } from '../core/text/path-shapes';
import { counted } from '../core/text/tokens';
import { describeChange } from '../report/change-text';
import { clipped, printable } from '../report/safe-text';
import type { ChangeSample, ListedRow, QuarantinedRow, Reconciliation, RowKey } from './reconciliation';
import type { RowSide } from './row-sets';

// Keys, paths and column names are users' text, and share a line with the change.
const KEY_LENGTH = 100;

/** A reconciliation for people, ending in its summary line. */
export function rowsReport(result: Reconciliation, names: Readonly<Record<RowSide, string>>, colour: boolean): string {
  const { summary, formats, columns, onlyLeft, onlyRight, quarantined } = result;
  const { bold } = createColors(colour);
  const section = (heading: string, count: number, lines: readonly string[]): string[] => {
    const rest = count > lines.length ? [`… and ${count - lines.length} more`] : [];
    const body = [...lines, ...rest].map((line) => `  ${printable(line)}`);
    return count > 0 ? [bold(printable(`${heading}, ${counted(count, 'row')}`)), ...body, ''] : [];
  };
  const place = (side: RowSide, line: number): string =>
    `${names[side]}${formats[side] === 'parquet' ? ' row ' : ':'}${line}`;
  const lone = (side: RowSide, rows: readonly ListedRow[]): string[] =>
    rows.map(({ key, line }) => `${keyText(key)}  ${place(side, line)}`);
  const change = (sample: ChangeSample): string => {
    const path = sample.path.length > 1 ? `${clipped(pathToSelector(sample.path), KEY_LENGTH)} ` : '';
    const op = sample.op === 'changed' ? '' : `${sample.op} `;
    return `${keyText(sample.key)}  ${path}${op}${describeChange({ file: '', ...sample })}`;
  };
  const bad = ({ side, line, column, reason, key }: QuarantinedRow): string =>
    `${place(side, line)}${column === undefined ? '' : `:${column}`}: ${reason}${key ? ` (${keyText(key)})` : ''}`;

  return [
    ...columns.flatMap(({ column, rows, samples }) =>
      section(`${clipped(column ?? 'The whole row', KEY_LENGTH)} changed`, rows, samples.map(change)),
    ),
    ...section('Only on the left', summary.onlyLeft, lone('left', onlyLeft)),
    ...section('Only on the right', summary.onlyRight, lone('right', onlyRight)),
    ...section('Quarantined', summary.quarantined, quarantined.map(bad)),
    ...closingLines(result),
    '',
  ].join('\n');
}

function keyText(key: RowKey): string {
  return Object.entries(key)
    .map(([field, value]) => `${field}=${clipped(value, KEY_LENGTH)}`)
    .join(' ');
}

function closingLines({ summary, clearedShare, truncated }: Reconciliation): string[] {
  const { left, right, equal, changed, onlyLeft, onlyRight, quarantined, mismatched, cleared } = summary;
  const lines: string[] = [];
  if (truncated) lines.push('Not everything is listed; --limit lists more.');
  if (quarantined > 0 && onlyLeft + onlyRight > 0) lines.push('A row on one side only may have a quarantined partner.');
  if (clearedShare !== null) {
    // Rounded down, so that 100% means all.
    const percent = Math.floor((1000 * cleared) / mismatched) / 10;
    lines.push(`Fingerprint mismatches that the diff cleared: ${cleared} of ${mismatched} (${percent}%)`);
  }
  const outcomes = `${equal} equal, ${changed} changed, ${onlyLeft} left-only, ${onlyRight} right-only`;
  return [...lines, `${counted(left, 'row')} left, ${right} right: ${outcomes}, ${quarantined} quarantined`];
}

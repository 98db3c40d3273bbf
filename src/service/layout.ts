import { checkedPrettyText } from '../core/fingerprint/checked-pretty';
import { InputError } from '../core/json/input-error';
import { type Position, positionInText } from '../core/json/positions';
import type { LayoutHints } from '../core/json/pretty';
import { toBytes } from '../core/json/read';

/** A stretch of a document's text, in UTF-16 units. */
export interface Stretch {
  readonly start: number;
  readonly end: number;
}

/** Text to put in the place of a stretch. */
export interface TextEdit extends Stretch {
  readonly text: string;
}

/** What to lay out, and how. */
export interface LayoutRequest extends Omit<LayoutHints, 'margin'> {
  readonly lines: boolean;
  /** With none, the whole document. */
  readonly selections: readonly Stretch[];
}

/** The edits that sort and lay out a document, or each selected value in its place. Throws an `InputError`. */
export function layoutEdits(text: string, { lines, selections, ...hints }: LayoutRequest): TextEdit[] {
  const stretches =
    selections.length > 0 ? selections.map((one) => valueIn(text, one)) : [{ start: 0, end: text.length }];
  return stretches.flatMap(({ start, end }) => {
    const margin =
      selections.length > 0 ? /^[ \t]*/.exec(text.slice(text.lastIndexOf('\n', start) + 1, start))?.[0] : '';
    const laidOut = within(text, { start, end }, (part) => checkedPrettyText(part, lines, { ...hints, margin }));
    return laidOut === text.slice(start, end) ? [] : { start, end, text: laidOut };
  });
}

/** Hands over the one value that is selected, or else the whole document. Throws an `InputError`. */
export function withSelected<Result>(
  text: string,
  selections: readonly Stretch[],
  use: (bytes: Buffer) => Result,
): Result {
  const stretch = selections.length === 1 ? valueIn(text, selections[0]) : { start: 0, end: text.length };
  return within(text, stretch, (part) => use(toBytes(part)));
}

/** People select whole lines, so blank space, a member's name and a final comma are left where they are. */
function valueIn(text: string, { start, end }: Stretch): Stretch {
  const selected = text.slice(start, end);
  const lead = /^\s*(?:"(?:[^"\\\n]|\\.){0,1000}"\s*:\s*)?/.exec(selected)?.[0].length ?? 0;
  const trimmed = selected.trimEnd();
  return { start: start + lead, end: start + Math.max(lead, trimmed.length - Number(trimmed.endsWith(','))) };
}

/** Runs a task on a stretch, and places its error in the whole text. */
function within<Result>(text: string, { start, end }: Stretch, task: (part: string) => Result): Result {
  try {
    return task(text.slice(start, end));
  } catch (error) {
    if (!(error instanceof InputError) || end - start === text.length) throw error;
    const origin = positionInText(text, start);
    const move = ({ line, column }: Position): Position => ({
      line: origin.line + line - 1,
      column: line === 1 ? origin.column + column - 1 : column,
    });
    const reason = `the selection is not one whole JSON value: ${error.reason}`;
    throw new InputError(reason, move(error), error.earlier && move(error.earlier));
  }
}

import { checkedPrettyText } from '../core/fingerprint/other-forms';
import { FILE_FORMATS, type FileFormat } from '../core/formats/file-format';
import type { JsonDocument } from '../core/json/document';
import { InputError, type Position, positionInText } from '../core/json/input';
import type { LayoutHints } from '../core/json/pretty';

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
  readonly format: FileFormat['name'];
  /** With none, the whole document. */
  readonly selections: readonly Stretch[];
}

/** The edits that sort and lay out a document, or each selected value in its place. Throws an `InputError`. */
export function layoutEdits(text: string, { format, selections: given, ...hints }: LayoutRequest): TextEdit[] {
  const selections = format === 'yaml' ? [] : given.filter((one) => isMoreThanAWord(text, one));
  const stretches =
    selections.length > 0 ? selections.map((one) => valueIn(text, one)) : [{ start: 0, end: text.length }];
  return stretches.flatMap(({ start, end }) => {
    const margin = /^[ \t]*/.exec(text.slice(text.lastIndexOf('\n', start) + 1, start))?.[0];
    const layout = { ...hints, indent: selections.length > 0 ? hints.indent : undefined, margin };
    const laidOut = within(text, { start, end }, (part) => checkedPrettyText(part, FILE_FORMATS[format], layout));
    return laidOut === text.slice(start, end) ? [] : { start, end, text: laidOut };
  });
}

/** The one value that is selected; `undefined` where the whole document is meant. Throws an `InputError`. */
export function readSelected(
  text: string,
  selections: readonly Stretch[],
  format: FileFormat,
): JsonDocument | undefined {
  if (selections.length !== 1 || !isMoreThanAWord(text, selections[0])) return undefined;
  const { start, end } = valueIn(text, selections[0]);
  return end - start >= text.trim().length ? undefined : within(text, { start, end }, (part) => format.read(part));
}

/** A double click or a search leaves a word selected, and nobody means to lay that out. */
function isMoreThanAWord(text: string, { start, end }: Stretch): boolean {
  return /[[{]/.test(text.slice(start, end).replace(/"(?:[^"\\\n]|\\.)*"/g, ''));
}

/** People select whole lines, so blank space, a member's name and a final comma are left where they are. */
function valueIn(text: string, { start, end }: Stretch): Stretch {
  const selected = text.slice(start, end);
  // A string of over 1,000 characters is taken for a value, so no colon is sought behind it.
  const lead = /^\s*(?:"(?:[^"\\\n]|\\.){0,1000}"\s*:\s*)?/.exec(selected)?.[0].length ?? 0;
  const trimmed = selected.trimEnd().replace(/,$/, '');
  return { start: start + lead, end: start + Math.max(lead, trimmed.length) };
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

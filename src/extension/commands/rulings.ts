import { basename } from 'node:path';
import * as vscode from 'vscode';
import { inert } from '../../report/safe-text';
import type { Row } from '../../service/row';
import { draftsFor, fileOfRecording, pathOf } from '../documents';
import { Refusal } from '../messages';
import { fromPosition } from '../ranges';
import { takeOffer } from './add-rules';
import { type Parts, rowOf, runTask, type Target } from './target';

/** A field of a fixture. */
type Pointed = NonNullable<Row['about']>;

/** "This is noise" or "This is data", on a row of the Fixtures view or on the value at the cursor. */
export async function rule(parts: Parts, isNoise: boolean, target: Target): Promise<void> {
  const pointed = rowOf(target)?.about ?? (await fieldAtCursor(parts));
  await offerRuling(parts, isNoise, pointed, false);
}

/** The title of a ruling on a field. */
export function rulingTitle(isNoise: boolean, { field }: Pick<Pointed, 'field'>): string {
  return `This is ${isNoise ? 'noise' : 'data'}: ${field}`;
}

async function offerRuling(parts: Parts, isNoise: boolean, pointed: Pointed, isForFile: boolean): Promise<void> {
  const { selector, file } = pointed;
  const ruling = { isNoise, selectors: [selector], file, isForFile };
  const planned = await runTask(parts, 'Working out the rules', 'planRuling', ruling, await draftsFor([file]));
  const title = `${rulingTitle(isNoise, pointed)} in ${isForFile ? basename(file) : 'every fixture'}`;
  const narrower = { [inert(`Only in ${basename(file)}…`)]: () => offerRuling(parts, isNoise, pointed, true) };
  await takeOffer(parts, title, planned, { others: isForFile ? {} : narrower });
}

async function fieldAtCursor(parts: Parts): Promise<Pointed> {
  const editor = vscode.window.activeTextEditor;
  const recorded = fileOfRecording(editor?.document.uri);
  const file = recorded ?? pathOf(editor?.document.uri);
  if (!editor || file === undefined || !(await parts.openFiles.reportOf(vscode.Uri.file(file)))?.standing)
    throw new Refusal('Put the cursor on a value in a fixture, or choose a change in the Fixtures view.');
  const at = { file, position: fromPosition(editor.selection.start), isInRecording: recorded !== undefined };
  const fields = await runTask(parts, 'Reading', 'fieldsAt', at, await draftsFor([file]));
  if (fields.length === 0) throw new Refusal('There is no value at the cursor.');
  if (fields.length === 1) return { ...fields[0], file };
  const items = fields.map((field) => ({ label: inert(field.field), description: inert(field.selector), field }));
  const title = 'Which field of this packed body?';
  const picked = await vscode.window.showQuickPick(items, { title, matchOnDescription: true });
  if (!picked) throw new vscode.CancellationError();
  return { ...picked.field, file };
}

import * as vscode from 'vscode';
import type { Path } from '../../core/json/value';
import { inert } from '../../report/safe-text';
import type { Pointer } from '../../service/fields-at';
import { editorShowing, fileOfRecording, pathOf, recordingUri } from '../documents';
import { Refusal, withProgress } from '../messages';
import { cursorAt, fromPosition } from '../ranges';
import { sourceOfLine } from '../recording-features';
import { folderOf, type Parts, requireFile, rowOf, type Target } from './target';

/** Opens a file's readable form beside it: at a value's path, or else at the value under the cursor. */
export async function openRecording(parts: Parts, target: Target | { file: string; path: Path }): Promise<void> {
  const isAtPath = target !== undefined && !(target instanceof vscode.Uri) && !('id' in target);
  const file = isAtPath ? target.file : requireFile(parts, target);
  const editor = vscode.window.activeTextEditor;
  const cursor = editor && pathOf(editor.document.uri) === file ? editor.selection.start : undefined;
  const atCursor = cursor && cursor.line > 0 ? { position: fromPosition(cursor) } : undefined;
  const at = isAtPath ? { path: target.path } : atCursor;
  const { uri, position } = await withProgress('Reading', (options) => parts.recordings.prepare({ file, at }, options));
  const viewColumn = editorShowing(uri)?.viewColumn ?? (cursor ? vscode.ViewColumn.Beside : vscode.ViewColumn.Active);
  await vscode.commands.executeCommand('vscode.open', uri, { viewColumn, selection: position && cursorAt(position) });
}

/** Opens the file at the line that a change, or the cursor in a readable form, comes from. */
export async function goToSource(parts: Parts, target: Target): Promise<void> {
  const editor = vscode.window.activeTextEditor;
  const position = rowOf(target)?.position;
  const uri = vscode.Uri.file(requireFile(parts, target));
  const selection = position
    ? cursorAt(position)
    : editor && sourceOfLine(parts.recordings, editor.document.uri, editor.selection.start.line)?.range;
  await vscode.commands.executeCommand('vscode.open', uri, { viewColumn: editorShowing(uri)?.viewColumn, selection });
}

/** The editor shows no quick fix in a document that is read-only, so those of a readable form are offered in a list. */
export async function fixInRecording(_: Parts, given: unknown): Promise<void> {
  const editor = vscode.window.activeTextEditor;
  // A hover's link names its place, since the cursor may be in another editor.
  const { file, position } = (given instanceof vscode.Uri ? undefined : (given as Pointer | undefined)) ?? {};
  const uri = file === undefined ? editor?.document.uri : recordingUri(file);
  const range = position ? cursorAt(position) : editor?.selection;
  if (fileOfRecording(uri) === undefined) throw new Refusal('Put the cursor on a value in an open recording.');
  const actions = await vscode.commands.executeCommand<vscode.CodeAction[]>(
    'vscode.executeCodeActionProvider',
    uri,
    range,
  );
  if (actions.length === 0) throw new Refusal('There is no value at the cursor.');
  const items = actions.map(({ title, command }) => ({
    label: `$(${command ? 'lightbulb' : 'info'}) ${title}`,
    command,
  }));
  const { command } = (await vscode.window.showQuickPick(items, { placeHolder: 'Quick Fix' })) ?? {};
  if (command) await vscode.commands.executeCommand(command.command, ...((command.arguments ?? []) as unknown[]));
}

/** Opens what `contract` prints. Where there are changes to review, it sets the earlier contract beside it. */
export async function showContract(parts: Parts, target: Target): Promise<void> {
  const { contracts, review } = parts;
  const { branch } = review;
  const folder = await folderOf(parts, target);
  const isCompared = vscode.workspace.isTrusted && review.hasChanges;
  const [current, earlier] = await withProgress('Reading the contract', async (options) => [
    await contracts.prepare({ folder, side: 'current' }, options),
    isCompared ? await contracts.prepare({ folder, side: 'earlier', branch }, options) : undefined,
  ]);
  const title = inert(`Contract (${branch ?? 'accepted'} ↔ current)`);
  if (earlier) await vscode.commands.executeCommand('vscode.diff', earlier, current, title);
  else await vscode.commands.executeCommand('vscode.open', current);
}

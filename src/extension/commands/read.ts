import * as vscode from 'vscode';
import type { Path } from '../../core/json/value';
import { inert } from '../../report/safe-text';
import { editorShowing, pathOf } from '../documents';
import { withProgress } from '../messages';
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

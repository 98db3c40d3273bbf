import { setImmediate as nextTurn } from 'node:timers/promises';
import * as vscode from 'vscode';
import { isDenyList } from '../project/file-paths';
import { readableName } from '../service/readable-name';
import type { TextPieces } from './protocol';

// Copying this much takes too little time to be felt while typing.
const PIECE_LENGTH = 64 * 1024;

/** The open document of a file on disk. */
export function documentOf(file: string): vscode.TextDocument | undefined {
  return vscode.workspace.textDocuments.find(({ uri }) => uri.scheme === 'file' && uri.fsPath === file);
}

/** The visible editor of a document, if it has one. */
export function editorShowing(uri: vscode.Uri): vscode.TextEditor | undefined {
  return vscode.window.visibleTextEditors.find(({ document }) => document.uri.toString() === uri.toString());
}

/** The files with unsaved edits. */
export function unsavedDocuments(): vscode.TextDocument[] {
  return vscode.workspace.textDocuments.filter(({ uri, isDirty }) => isDirty && uri.scheme === 'file');
}

/** The unsaved text of every deny-list and of these files. What is saved is read from disk, as CI reads it. */
export async function draftsFor(
  files: readonly string[] = [],
  token?: vscode.CancellationToken,
): Promise<Map<string, TextPieces>> {
  const drafts = new Map<string, TextPieces>();
  for (const document of unsavedDocuments()) {
    const { fsPath } = document.uri;
    if (isDenyList(fsPath) || files.includes(fsPath)) drafts.set(fsPath, await piecesOf(document, token));
  }
  return drafts;
}

/** A document's text, copied a piece at a time so that a long one does not hold up the editor. */
export async function piecesOf(document: vscode.TextDocument, token?: vscode.CancellationToken): Promise<TextPieces> {
  const { version } = document;
  const pieces: TextPieces[number][] = [];
  let start = new vscode.Position(0, 0);
  while (document.version === version) {
    const end = document.positionAt(document.offsetAt(start) + PIECE_LENGTH);
    if (end.isEqual(start)) return pieces;
    const text = document.getText(new vscode.Range(start, end));
    pieces.push(text.isWellFormed() ? new TextEncoder().encode(text).buffer : text);
    start = end;
    await nextTurn();
    if (token?.isCancellationRequested) throw new vscode.CancellationError();
  }
  // It was edited meanwhile, so the pieces do not belong together.
  return piecesOf(document, token);
}

/** What the active tab shows, or its current side. A file past the editor's size limit has a tab, but no document. */
export function activeUri(): vscode.Uri | undefined {
  const input = vscode.window.tabGroups.activeTabGroup.activeTab?.input;
  if (input instanceof vscode.TabInputText) return input.uri;
  if (input instanceof vscode.TabInputTextDiff) return input.modified;
  return vscode.window.activeTextEditor?.document.uri;
}

/** Calls back when `activeUri` may have another answer. */
export function onDidChangeActiveUri(listener: () => void): vscode.Disposable {
  const { tabGroups, onDidChangeActiveTextEditor } = vscode.window;
  const events = [tabGroups.onDidChangeTabs, tabGroups.onDidChangeTabGroups, onDidChangeActiveTextEditor];
  return vscode.Disposable.from(...events.map((event) => event(listener)));
}

/** The path of a URI that names a file on disk. */
export function pathOf(uri: vscode.Uri | undefined): string | undefined {
  return uri?.scheme === 'file' ? uri.fsPath : undefined;
}

/** The scheme of the readable form that Open Recording shows. */
export const RECORDING_SCHEME = 'fixture-guard-recording';

/** Where the editor finds a file's readable form. */
export function recordingUri(file: string): vscode.Uri {
  return vscode.Uri.from({ scheme: RECORDING_SCHEME, path: `/${readableName(file)}`, query: file });
}

/** The file whose readable form a URI names. */
export function fileOfRecording(uri: vscode.Uri | undefined): string | undefined {
  return uri?.scheme === RECORDING_SCHEME ? uri.query : undefined;
}

/** Replaces all of a document's text and leaves it unsaved, unless it has changed since `version`. */
export async function replaceText(document: vscode.TextDocument, version: number, text: string): Promise<boolean> {
  const edit = new vscode.WorkspaceEdit();
  edit.replace(document.uri, new vscode.Range(0, 0, document.lineCount, 0), text);
  return document.version === version && vscode.workspace.applyEdit(edit);
}

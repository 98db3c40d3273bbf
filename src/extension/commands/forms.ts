import * as vscode from 'vscode';
import type { Fingerprints } from '../../core/fingerprint/fingerprint';
import type { Source } from '../../service/tasks/forms';
import { draftsFor, fileOfRecording, piecesOf } from '../documents';
import { type Buttons, logFailure, mention, Refusal, tell, withProgress } from '../messages';
import type { OpenFiles } from '../open-files';
import type { TextPieces } from '../protocol';
import type { RunOptions, WorkerThread } from '../worker-thread';
import { fileOf, type Parts, rowOf, runTask, sourceOf, subjectOf, type Target } from './target';

const ON_SAVE = vscode.CodeActionKind.Source.append('fixtureGuard.canonicalize');
// The editor gives extensions no document for a larger file.
const LARGEST_DOCUMENT_BYTES = 50 * 1024 * 1024;
const READ_ONLY = 'This document cannot be edited.';
const ALREADY = 'It is already canonical.';

/** Canonicalize JSON: sorts keys and lays out the document or its selections, as one step of undo. */
export async function canonicalize(parts: Parts, target: Target): Promise<void> {
  const { worker, explanations } = parts;
  const subject = await subjectOf(target);
  const { uri } = subject;
  if (
    explanations.owns(uri) ||
    fileOfRecording(uri) !== undefined ||
    vscode.workspace.fs.isWritableFileSystem(uri.scheme) === false
  )
    throw new Refusal(READ_ONLY);
  if (!subject.document && (await vscode.workspace.fs.stat(uri)).size > LARGEST_DOCUMENT_BYTES) {
    const rewritten = await runTask(parts, 'Canonicalizing', 'layOutOnDisk', subject.source);
    tell(rewritten ? 'This file is too large for the editor to edit, so it was canonicalized on disk.' : ALREADY);
    return;
  }
  const document = subject.document ?? (await vscode.window.showTextDocument(uri)).document;
  const edit = await withProgress('Canonicalizing', (options) =>
    layoutEdit(worker, document, sourceOf(uri, document), options),
  );
  if (edit.size === 0) mention(ALREADY);
  else if (!(await vscode.workspace.applyEdit(edit))) throw new Refusal(READ_ONLY);
}

/** Canonicalizes fixtures on save, for those who name this kind of action in `editor.codeActionsOnSave`. */
export function registerCanonicalizeOnSave(worker: WorkerThread, openFiles: OpenFiles): vscode.Disposable {
  const provider: vscode.CodeActionProvider = {
    async provideCodeActions(document, _range, { only }, token) {
      const isNamed = only?.value.startsWith('source.fixtureGuard') === true;
      if (!isNamed || !(await openFiles.reportOf(document.uri))?.standing) return [];
      const source = { ...sourceOf(document.uri, document), selections: [], indent: undefined };
      const edit = await layoutEdit(worker, document, source, { token }).catch(logFailure);
      return edit?.size ? [Object.assign(new vscode.CodeAction('Canonicalize JSON', ON_SAVE), { edit })] : [];
    },
  };
  return vscode.languages.registerCodeActionsProvider({ scheme: 'file' }, provider, {
    providedCodeActionKinds: [ON_SAVE],
  });
}

async function layoutEdit(
  worker: WorkerThread,
  document: vscode.TextDocument,
  source: Source,
  options: RunOptions,
): Promise<vscode.WorkspaceEdit> {
  const { uri, version, isDirty } = document;
  const drafts = new Map([[source.file, await piecesOf(document)]]);
  const saved = uri.scheme === 'file' && !isDirty;
  const edits = await worker.run('layOut', { ...source, saved }, { ...options, drafts });
  if (options.token?.isCancellationRequested) throw new vscode.CancellationError();
  if (document.version !== version) throw new Refusal('The document changed meanwhile, so it was left as it is.');
  const edit = new vscode.WorkspaceEdit();
  for (const { start, end, text } of edits) {
    edit.replace(uri, new vscode.Range(document.positionAt(start), document.positionAt(end)), text);
  }
  return edit;
}

/** Opens the exact text behind the raw fingerprint in a new tab, and rewrites nothing. */
export async function canonicalizeCompact(parts: Parts, target: Target): Promise<void> {
  const { uri, document, source } = await subjectOf(target);
  const drafts = new Map<string, TextPieces>();
  if (document && (document.isDirty || uri.scheme !== 'file' || source.selections.length > 0)) {
    drafts.set(source.file, await piecesOf(document));
  }
  const shown = await runTask(parts, 'Canonicalizing', 'compact', { ...source, scratch: parts.scratch.path }, drafts);
  if ('file' in shown) {
    await vscode.commands.executeCommand('vscode.open', vscode.Uri.file(shown.file));
    return;
  }
  const language = source.format === 'json-lines' ? 'jsonl' : 'json';
  await vscode.window.showTextDocument(await vscode.workspace.openTextDocument({ language, content: shown.text }));
}

/** Fingerprint JSON: shows both fingerprints, and copies the content one. */
export async function fingerprint(parts: Parts, target: Target): Promise<Fingerprints> {
  const file = fileOf(parts, target);
  const given = await subjectOf(target);
  // A readable form's text is not the fixture's.
  const isExplained =
    file !== undefined && (parts.explanations.owns(given.uri) || fileOfRecording(given.uri) !== undefined);
  const { uri, document, source } = isExplained ? await subjectOf(vscode.Uri.file(file)) : given;
  const drafts = await draftsFor([source.file]);
  // A lens or a row stands for the whole fixture, whatever is selected in it.
  const selections = rowOf(target) ? [] : source.selections;
  if (document && (uri.scheme !== 'file' || selections.length > 0)) drafts.set(source.file, await piecesOf(document));
  const input = { ...source, selections, ruledAs: file };
  const found = await runTask(parts, 'Fingerprinting', 'fingerprints', input, drafts);
  const { content, raw, ofSelection, underUnsavedRules } = found;
  await vscode.env.clipboard.writeText(content);
  const sentences = [
    ofSelection
      ? `Copied the fingerprint of the selection, ${content}. No rule applies to a selection.`
      : `Copied the content fingerprint ${content}. The raw fingerprint is ${raw}.`,
    !ofSelection && document?.isDirty && !document.isUntitled && 'These are of the unsaved text.',
    underUnsavedRules && 'The content fingerprint is under unsaved rules.',
  ];
  const buttons: Buttons = ofSelection ? {} : { 'Copy Raw': () => vscode.env.clipboard.writeText(raw) };
  tell(sentences.filter(Boolean).join(' '), buttons);
  return { content, raw };
}

import * as vscode from 'vscode';
import { piecesOf } from '../drafts';
import { withProgress } from '../messages';
import type { TextPieces } from '../protocol';
import { subjectOf } from './source';
import type { Parts, Target } from './target';

/** Opens the exact text behind the raw fingerprint in a new tab, and rewrites nothing. */
export async function canonicalizeCompact({ worker, scratch }: Parts, target: Target): Promise<void> {
  const { uri, document, source } = await subjectOf(target);
  const drafts = new Map<string, TextPieces>();
  if (document && (document.isDirty || uri.scheme !== 'file' || source.selections.length > 0)) {
    drafts.set(source.file, await piecesOf(document));
  }
  const input = { ...source, scratch: scratch.path };
  const shown = await withProgress('Canonicalizing', (options) => worker.run('compact', input, { ...options, drafts }));
  if ('file' in shown) {
    await vscode.commands.executeCommand('vscode.open', vscode.Uri.file(shown.file));
    return;
  }
  const language = source.format === 'json-lines' ? 'jsonl' : 'json';
  await vscode.window.showTextDocument(await vscode.workspace.openTextDocument({ language, content: shown.text }));
}

import * as vscode from 'vscode';
import { denyListFor, type Parts, type Target } from './target';

/** Opens the deny-list that governs the active file, first writing one with no rules if there is none. */
export async function openDenyList(parts: Parts, target: Target): Promise<void> {
  const file = await denyListFor(parts, target);
  await parts.worker.run('createDenyList', file);
  await vscode.window.showTextDocument(vscode.Uri.file(file));
}

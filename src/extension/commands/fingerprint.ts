import * as vscode from 'vscode';
import type { Fingerprints } from '../../core/fingerprint/fingerprint';
import { draftsFor, piecesOf } from '../documents';
import { type Buttons, tell } from '../messages';
import { fileOf, type Parts, rowOf, runTask, subjectOf, type Target } from './target';

/** Fingerprint JSON: shows both fingerprints, and copies the content one. */
export async function fingerprint(parts: Parts, target: Target): Promise<Fingerprints> {
  const file = fileOf(parts, target);
  const given = await subjectOf(target);
  // A side of Explain is for reading; its text is not the fixture's.
  const isExplained = file !== undefined && parts.explanations.owns(given.uri);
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

import * as vscode from 'vscode';
import type { Fingerprints } from '../../core/fingerprint/fingerprint';
import { draftsFor, piecesOf } from '../documents';
import { tell, withProgress } from '../messages';
import { fileOf, type Parts, subjectOf, type Target } from './target';

/** Fingerprint JSON: shows both fingerprints, and copies the content one. */
export async function fingerprint(parts: Parts, target: Target): Promise<Fingerprints> {
  const file = fileOf(parts, target);
  const given = await subjectOf(target);
  // A side of Explain is for reading; its text is not the fixture's.
  const isExplained = file !== undefined && parts.explanations.owns(given.uri);
  const { uri, document, source } = isExplained ? await subjectOf(vscode.Uri.file(file)) : given;
  const drafts = await draftsFor([source.file]);
  // A lens or a row stands for the whole fixture, whatever is selected in it.
  const selections = target === undefined || target instanceof vscode.Uri ? source.selections : [];
  if (document && (uri.scheme !== 'file' || selections.length > 0)) drafts.set(source.file, await piecesOf(document));
  const input = { ...source, selections, ruledAs: file };
  const { content, raw, ofSelection, underUnsavedRules } = await withProgress('Fingerprinting', (options) =>
    parts.worker.run('fingerprints', input, { ...options, drafts }),
  );
  await vscode.env.clipboard.writeText(content);
  const sentences = [
    ofSelection
      ? `Copied the fingerprint of the selection, ${content}. No rule applies to a selection.`
      : `Copied the content fingerprint ${content}. The raw fingerprint is ${raw}.`,
    !ofSelection && document?.isDirty && !document.isUntitled && 'These are of the unsaved text.',
    underUnsavedRules && 'The content fingerprint is under unsaved rules.',
  ];
  tell(
    sentences.filter(Boolean).join(' '),
    ofSelection ? {} : { 'Copy Raw': () => vscode.env.clipboard.writeText(raw) },
  );
  return { content, raw };
}

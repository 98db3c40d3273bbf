import * as vscode from 'vscode';
import type { Fingerprints } from '../../core/fingerprint/fingerprint';
import { draftsFor, snapshotOf } from '../drafts';
import { tell, withProgress } from '../messages';
import { subjectOf } from './source';
import { fileOf, type Parts, type Target } from './target';

/** Fingerprint JSON: shows both fingerprints, and copies the content one. */
export async function fingerprint(parts: Parts, target: Target): Promise<Fingerprints> {
  const file = fileOf(parts, target);
  const given = await subjectOf(target);
  // A side of Explain is for reading; its text is not the fixture's.
  const isExplained = file !== undefined && parts.explanations.owns(given.uri);
  const { uri, document, source } = isExplained ? await subjectOf(vscode.Uri.file(file)) : given;
  const drafts = await draftsFor([source.file]);
  if (document && uri.scheme !== 'file') drafts.set(source.file, await snapshotOf(document));

  const input = { ...source, ruledAs: file };
  const found = await withProgress('Fingerprinting', (options) =>
    parts.worker.run('fingerprints', input, { ...options, drafts }),
  );
  await vscode.env.clipboard.writeText(found.content);
  const unsaved = document?.isDirty && !document.isUntitled ? ' These are of the unsaved text.' : '';
  const message = `Copied the content fingerprint ${found.content}. The raw fingerprint is ${found.raw}.${unsaved}`;
  tell(message, { 'Copy Raw': () => vscode.env.clipboard.writeText(found.raw) });
  return found;
}

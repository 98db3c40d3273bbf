import * as vscode from 'vscode';
import { DENY_LIST_NAME } from '../project/file-paths';
import type { Rename } from '../service/tasks/renaming';
import { afterWriting, type Parts } from './commands/target';
import { documentOf, draftsFor, replaceText, unsavedDocuments } from './documents';
import { attempt, mention, Refusal, tell } from './messages';

/** Makes a fixture's overrides follow it when it, or its folder, is renamed in the editor. */
export function registerRenames(parts: Parts): vscode.Disposable {
  return vscode.workspace.onDidRenameFiles(({ files }) => {
    const onDisk = files.filter(({ oldUri, newUri }) => oldUri.scheme === 'file' && newUri.scheme === 'file');
    const renames = onDisk.map(({ oldUri, newUri }): Rename => [oldUri.fsPath, newUri.fsPath]);
    void attempt(() => follow(parts, renames));
  });
}

async function follow(parts: Parts, renames: readonly Rename[]): Promise<void> {
  const versions = new Map(unsavedDocuments().map((document) => [document, document.version]));
  const followed = await parts.worker.run('followRenames', renames, { drafts: await draftsFor() });
  if (followed.length === 0) return;
  for (const { denyListFile, draft } of followed) {
    const document = documentOf(denyListFile);
    if (draft === undefined) mention(`The overrides in ${DENY_LIST_NAME} follow the new name.`);
    else if (document && (await replaceText(document, versions.get(document) ?? 0, draft)))
      tell(`The overrides in ${DENY_LIST_NAME} follow the new name, among its unsaved changes.`);
    else throw new Refusal('The deny-list changed meanwhile, so its overrides still have the old name.');
  }
  await afterWriting(parts);
}

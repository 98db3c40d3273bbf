import * as vscode from 'vscode';
import { counted } from '../../core/text/words';
import { DENY_LIST_NAME } from '../../project/file-paths';
import { draftsFor } from '../documents';
import { tell, tellProblems, withProgress } from '../messages';
import { offerRules } from './add-rules';
import { denyListFor, folderOf, type Parts, type Target } from './target';
import { saveBeforeWriting } from './unsaved-work';

/** Writes a deny-list with no rules, accepts every fixture that has no entry, and then asks about rules. */
export async function init(parts: Parts, target: Target): Promise<void> {
  const folder = await folderOf(parts, target);
  await saveBeforeWriting(parts, [folder], () => init(parts, target));
  const { count, existed, proposed, problems } = await withProgress('Setting up', (options) =>
    parts.worker.run('init', folder, options),
  );
  parts.watch.refresh();
  await parts.openFiles.settled();

  const denyList = vscode.Uri.file(proposed.denyListFile);
  const accepted = `${counted(count, 'fixture')} accepted.`;
  const done = `${existed ? `${DENY_LIST_NAME} is already there` : `Wrote ${DENY_LIST_NAME}`}; ${accepted}`;
  if (problems.length > 0) tellProblems(problems, existed ? `${done} ` : 'Nothing was written. ');
  else if (existed) tell(done, { 'Propose Rules': () => proposeRules(parts, denyList) });
  else tell(done);
  const { length } = proposed.additions;
  if (length > 0) offerRules(parts, proposed, `${counted(length, 'rule')} would cover what is likely to move`);
}

/** Offers the short list of rules that would end every warning of a project. */
export async function proposeRules(parts: Parts, target: Target): Promise<void> {
  const file = await denyListFor(parts, target);
  const drafts = await draftsFor();
  const request = await withProgress('Scanning', (options) =>
    parts.worker.run('propose', file, { ...options, drafts }),
  );
  const { length } = request.additions;
  if (length === 0) tell('There is no warning to cover.');
  else offerRules(parts, request, `${counted(length, 'rule')} would cover what is likely to move`);
}

/** Opens the deny-list that governs the active file, first writing one with no rules if there is none. */
export async function openDenyList(parts: Parts, target: Target): Promise<void> {
  const file = await denyListFor(parts, target);
  await parts.worker.run('createDenyList', file);
  await vscode.window.showTextDocument(vscode.Uri.file(file));
}

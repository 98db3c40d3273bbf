import * as vscode from 'vscode';
import { counted } from '../../core/text/tokens';
import { DENY_LIST_NAME } from '../../project/file-paths';
import { draftsFor } from '../documents';
import { tell, tellProblems } from '../messages';
import { offerRules } from './add-rules';
import { afterWriting, denyListFor, folderOf, type Parts, runTask, type Target } from './target';
import { saveBeforeWriting } from './unsaved-work';

/** Writes a deny-list with no rules, accepts every fixture that has no entry, and then asks about rules. */
export async function init(parts: Parts, target: Target): Promise<void> {
  const folder = await folderOf(parts, target);
  await saveBeforeWriting(parts, [folder], () => init(parts, target));
  const { count, existed, proposed, problems } = await runTask(parts, 'Setting up', 'init', folder);
  await afterWriting(parts);

  const denyList = vscode.Uri.file(proposed.denyListFile);
  const accepted = `${counted(count, 'fixture')} accepted.`;
  const done = `${existed ? `${DENY_LIST_NAME} is already there` : `Wrote ${DENY_LIST_NAME}`}; ${accepted}`;
  if (problems.length > 0) tellProblems(problems, existed ? `${done} ` : 'Nothing was written. ');
  else if (existed) tell(done, { 'Propose Rules': () => proposeRules(parts, denyList) });
  else tell(done);
  if (proposed.additions.length > 0) offerRules(parts, proposed);
}

/** Offers the short list of rules that would end every warning of a project. */
export async function proposeRules(parts: Parts, target: Target): Promise<void> {
  const request = await runTask(parts, 'Scanning', 'propose', await denyListFor(parts, target), await draftsFor());
  if (request.additions.length === 0) tell('There is no warning to cover.');
  else offerRules(parts, request);
}

/** Opens the deny-list that governs the active file, first writing one with no rules if there is none. */
export async function openDenyList(parts: Parts, target: Target): Promise<void> {
  const file = await denyListFor(parts, target);
  await parts.worker.run('createDenyList', file);
  await vscode.window.showTextDocument(vscode.Uri.file(file));
}

import * as vscode from 'vscode';
import { counted } from '../../core/text/tokens';
import { draftsFor } from '../documents';
import { type Buttons, log, tell, tellSetUp } from '../messages';
import { offerRules } from './add-rules';
import { afterWriting, denyListFor, folderOf, type Parts, runTask, type Target } from './target';
import { saveBeforeWriting } from './unsaved-work';

/** Writes a deny-list with no rules, accepts every fixture that has no entry, and then asks about rules. */
export async function init(parts: Parts, target: Target): Promise<void> {
  const folder = await folderOf(parts, target);
  await saveBeforeWriting(parts, [folder], () => init(parts, target));
  const done = await runTask(parts, 'Setting up', 'init', folder);
  await afterWriting(parts);
  const { denyListFile, existed, additions, choices } = done;
  tellSetUp(done, existed ? { 'Propose Rules': () => proposeRules(parts, vscode.Uri.file(denyListFile)) } : {});
  if (additions.length > 0) offerRules(parts, done, undefined, choices);
  else if (choices.length > 0) offerRules(parts, done, 'Stop guarding what cannot be read?', choices);
}

/** Offers the short list of rules that would end every warning of a project. */
export async function proposeRules(parts: Parts, target: Target): Promise<void> {
  const request = await runTask(parts, 'Scanning', 'propose', await denyListFor(parts, target), await draftsFor());
  const { additions, uncovered } = request;
  for (const line of uncovered) log.info(`No rule is offered for ${line}.`);
  const showAll: Buttons = uncovered.length > 1 ? { 'Show All': () => log.show() } : {};
  if (additions.length > 0) offerRules(parts, request);
  else if (uncovered.length === 0) tell('There is no warning to cover.');
  else tell(`No rule is safe for ${counted(uncovered.length, 'warning')}. ${uncovered[0]}.`, showAll);
}

/** Opens the deny-list that governs the active file, first setting the project up if there is none. */
export async function openDenyList(parts: Parts, target: Target): Promise<void> {
  const file = await denyListFor(parts, target);
  const done = await runTask(parts, 'Setting up', 'createDenyList', file);
  await vscode.window.showTextDocument(vscode.Uri.file(file));
  if (!done) return;
  await afterWriting(parts);
  tellSetUp(done);
}

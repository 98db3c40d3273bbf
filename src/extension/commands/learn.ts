import { basename, dirname } from 'node:path';
import * as vscode from 'vscode';
import { counted } from '../../core/text/tokens';
import type { Earlier } from '../../service/tasks/rule-tasks';
import { draftsFor } from '../documents';
import { type Buttons, log, requireTrust, tell, tellProblems } from '../messages';
import { offerRules } from './add-rules';
import { pickBranch } from './compare';
import { denyListFor, fileOf, type Parts, runTask, type Target } from './target';

/** Proposes rules from what moved since the fixtures were accepted, or during a review, since its branch. */
export async function learn(
  parts: Parts,
  target: Target,
  earlier: Earlier = { branch: parts.review.branch },
): Promise<void> {
  if (!earlier.copy)
    requireTrust('there is no earlier recording to learn from', {
      'Learn from a Folder…': async () => learnFromCopy(parts, target, await denyListFor(parts, target)),
    });
  const denyListFile = await denyListFor(parts, target);
  const learned = await runTask(parts, 'Learning', 'learn', { denyListFile, ...earlier }, await draftsFor());
  const { additions, choices, uncovered, compared, problems } = learned;
  tellProblems(problems);
  for (const line of uncovered) log.info(`No rule is offered for ${line}.`);
  const showAll: Buttons = uncovered.length > 1 ? { [`Show All ${uncovered.length}`]: () => log.show() } : {};
  if (uncovered.length > 0) tell(`No rule is offered for ${uncovered[0]}.`, showAll);
  const title = `${counted(additions.length, 'rule')} learned from ${counted(compared, 'fixture')}`;
  if (additions.length + choices.length > 0) offerRules(parts, learned, title, choices);
  if (additions.length + choices.length + uncovered.length > 0) return;
  const message = compared > 0 ? 'Nothing that moved looks like noise.' : 'There is no changed fixture to learn from.';
  tell(`${message} Is there an older recording elsewhere?`, {
    'On a Branch…': () => learnFromBranch(parts, target),
    'In a Folder…': () => learnFromCopy(parts, target, denyListFile),
  });
}

async function learnFromBranch(parts: Parts, target: Target): Promise<void> {
  const branch = await pickBranch(parts, target, 'Learn from the recording on');
  if (branch !== undefined) await learn(parts, target, { branch });
}

async function learnFromCopy(parts: Parts, target: Target, denyListFile: string): Promise<void> {
  const current = dirname(fileOf(parts, target) ?? denyListFile);
  const title = `Choose an older copy of the folder ${basename(current)}`;
  const chosen = await vscode.window.showOpenDialog({ title, canSelectFiles: false, canSelectFolders: true });
  if (chosen) await learn(parts, target, { copy: [chosen[0].fsPath, current] });
}

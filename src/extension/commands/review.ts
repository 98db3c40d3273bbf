import * as vscode from 'vscode';
import { inert } from '../inert';
import { folderOf, type Parts, type Target } from './target';

/** Shows in the Fixtures view what changed since HEAD left a branch, as its pull request would. */
export async function review(parts: Parts, given: unknown): Promise<void> {
  const branch = typeof given === 'string' ? given : await pickBranch(parts, undefined, 'Review the fixtures against');
  if (branch === undefined) return;
  parts.view.review(branch);
  await vscode.commands.executeCommand('fixtureGuard.fixtures.focus');
}

/** Asks for one of the repository's branches. */
export async function pickBranch(parts: Parts, target: Target, title: string): Promise<string | undefined> {
  const branches = await parts.worker.run('branches', await folderOf(parts, target));
  const isTrunk = (branch: string): number => Number(/(?:^|\/)(?:main|master|trunk|develop)$/.test(branch));
  const items = branches.sort((a, b) => isTrunk(b) - isTrunk(a)).map((branch) => ({ label: inert(branch), branch }));
  return (await vscode.window.showQuickPick(items, { title, placeHolder: 'A branch' }))?.branch;
}

import { basename } from 'node:path';
import * as vscode from 'vscode';
import { inert } from '../../report/safe-text';
import { Refusal, tell, withProgress } from '../messages';
import { toRange } from '../ranges';
import { fileOf, folderOf, type Parts, type Target } from './target';

/** Opens a fixture's accepted and current content side by side; during a review, the branch's and the current. */
export async function explain(parts: Parts, target: Target): Promise<void> {
  const file = fileOf(parts, target);
  if (file === undefined) throw new Refusal('Open a fixture first, or choose one in the Fixtures view.');
  const name = basename(file);
  const isInReview = !(target instanceof vscode.Uri) && (target?.id.startsWith('changes/') ?? true);
  const branch = isInReview ? parts.view.branch : undefined;
  if (branch === undefined && !parts.reports.get(file)?.standing && !(await parts.worker.run('isGuarded', file))) {
    throw new Refusal(`${name} is not a fixture, so it has no accepted version.`);
  }
  const at = target instanceof vscode.Uri ? undefined : target?.path;
  const { before, after, same, position } = await withProgress('Comparing', (options) =>
    parts.explanations.prepare({ file, branch }, at, options),
  );
  await vscode.commands.executeCommand(
    'vscode.diff',
    before,
    after,
    inert(`${name} (${branch ?? 'accepted'} ↔ current)`),
    { selection: position && toRange({ start: position, end: position }) },
  );
  if (!same) return;
  const isChanged = branch === undefined && parts.reports.get(file)?.standing?.status === 'changed';
  if (isChanged)
    tell('Only the encoding of a body or the layout of headers differs. A "decode" or "headers" rule covers that.');
  else tell('Under the rules, the two sides are the same.');
}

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

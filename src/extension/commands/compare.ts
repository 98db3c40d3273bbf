import { basename } from 'node:path';
import * as vscode from 'vscode';
import { inert } from '../../report/safe-text';
import { withFirst } from '../../service/marks';
import { Refusal, tell, withProgress } from '../messages';
import { cursorAt } from '../ranges';
import { folderOf, type Parts, requireFile, rowOf, type Target } from './target';

const TRUNK = /(?:^|\/)(?:main|master|trunk|develop)$/;

/** Opens a fixture's accepted and current content side by side; during a review, the branch's and the current. */
export async function explain(parts: Parts, target: Target): Promise<void> {
  const file = requireFile(parts, target);
  const name = basename(file);
  const isInReview = !(target instanceof vscode.Uri) && (target?.id.startsWith('changes/') ?? true);
  const branch = isInReview ? parts.view.branch : undefined;
  if (branch === undefined && !parts.reports.get(file)?.standing && !(await parts.worker.run('isGuarded', file))) {
    throw new Refusal(`${name} is not a fixture, so it has no accepted version.`);
  }
  const { before, after, same, position } = await withProgress('Comparing', (options) =>
    parts.explanations.prepare({ file, branch }, rowOf(target)?.path, options),
  );
  const title = inert(`${name} (${branch ?? 'accepted'} ↔ current)`);
  await vscode.commands.executeCommand('vscode.diff', before, after, title, {
    selection: position && cursorAt(position),
  });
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
  const items = withFirst(branches, (branch) => TRUNK.test(branch)).map((branch) => ({ label: inert(branch), branch }));
  return (await vscode.window.showQuickPick(items, { title, placeHolder: 'A branch' }))?.branch;
}

import { basename } from 'node:path';
import * as vscode from 'vscode';
import type { Positions } from '../../report/readable/change-positions';
import { inert } from '../../report/safe-text';
import { withFirst } from '../../service/marks';
import { changeRowsIn } from '../../service/review/rows';
import { editorShowing } from '../documents';
import { Refusal, requireTrust, tell, withProgress } from '../messages';
import { cursorAt } from '../ranges';
import { folderOf, type Parts, requireFile, rowOf, type Target } from './target';

let turns = 0;

const TRUNK = /(?:^|\/)(?:main|master|trunk|develop)$/;

/**
 * Opens a fixture's accepted and current content side by side; during a review, the branch's and the current. A row of
 * the view opens at its change, and keeps the focus unless that is said.
 */
export async function explain(
  parts: Parts,
  target: Target,
  preserveFocus = rowOf(target) !== undefined,
): Promise<void> {
  const { review, reports, walk } = parts;
  const given = rowOf(target);
  const row = given?.isGroup ? changeRowsIn(given).at(0) : given;
  const file = requireFile(parts, row ?? target);
  const isInReview = !(target instanceof vscode.Uri) && (target?.id.startsWith('changes/') ?? true);
  const branch = isInReview ? review.branch : undefined;
  if (branch === undefined && !reports.get(file)?.standing && !(await parts.worker.run('isGuarded', file))) {
    throw new Refusal(`${basename(file)} is not a fixture, so it has no accepted version.`);
  }
  requireTrust('the earlier version cannot be shown');
  if (given && row?.change) walk.standAt(given);
  const turn = ++turns;
  const { before, after, same, positions } = await withProgress('Comparing', (options) =>
    parts.explanations.prepare({ file, branch, under: row?.change?.under }, row?.change?.address, options),
  );
  // Someone who steps through changes quickly is at a later one by now.
  if (turn !== turns) return;
  const title = inert(`${review.namesOf([file])[0]} (${branch ?? 'accepted'} ↔ current)`);
  const selection = positions.after && cursorAt(positions.after);
  await vscode.commands.executeCommand('vscode.diff', before, after, title, {
    selection,
    preserveFocus,
  });
  settleSides([before, after], positions);
  review.noteSeen(row?.change ? walk.group : undefined, file);
  if (same) tell('Under the rules, the two sides are the same.');
}

/** Puts the earlier side's cursor at the change too, and makes the two sides scroll as one. */
function settleSides(uris: readonly vscode.Uri[], { before, after }: Positions): void {
  const [earlier, current] = uris.map(editorShowing);
  const start = before && cursorAt(before).start;
  if (earlier && start) earlier.selection = new vscode.Selection(start, start);
  if (!after) return;
  // The earlier side follows only a scroll, and there is none where the last change stood at the same height.
  current?.revealRange(cursorAt(after), vscode.TextEditorRevealType.AtTop);
  current?.revealRange(cursorAt(after), vscode.TextEditorRevealType.InCenter);
}

/** Shows in the Fixtures view what changed since HEAD left a branch, as its pull request would. */
export async function review(parts: Parts, given: unknown): Promise<void> {
  requireTrust('no branch can be read');
  const branch = typeof given === 'string' ? given : await pickBranch(parts, undefined, 'Review the fixtures against');
  if (branch === undefined) return;
  parts.review.against(branch);
  await vscode.commands.executeCommand('fixtureGuard.fixtures.focus');
}

/** Asks for one of the repository's branches. */
export async function pickBranch(parts: Parts, target: Target, title: string): Promise<string | undefined> {
  const branches = await parts.worker.run('branches', await folderOf(parts, target));
  const items = withFirst(branches, (branch) => TRUNK.test(branch)).map((branch) => ({ label: inert(branch), branch }));
  return (await vscode.window.showQuickPick(items, { title, placeHolder: 'A branch' }))?.branch;
}

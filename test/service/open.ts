import assert from 'node:assert/strict';
import { diskHost } from '../../src/node/disk-host';
import { acceptSelection } from '../../src/project/check/accept';
import { selectFixtures } from '../../src/project/fixtures/selection';
import { fixesFor } from '../../src/service/fixes';
import { OpenFolders } from '../../src/service/open-folders';
import { type Job, Survey } from '../../src/service/survey';
import { reviewRows, rowsBelow } from '../../src/service/review/rows';
import { Ticks } from '../../src/service/review/ticks';
import type { Row } from '../../src/service/row';
import { tasks } from '../../src/service/tasks/tasks';
import { runHere } from '../support/in-process';
import { Sandbox } from '../support/sandbox';

export const REQUEST_ID = '8d1f0c2e-3b4a-4c5d-8e6f-7a8b9c0d1e2f';

/** A sandbox as an editor has it open, with these unsaved texts. */
export function opened(sandbox: Sandbox, drafts: Record<string, string> = {}): OpenFolders {
  const texts = new Map(Object.entries(drafts).map(([path, text]) => [sandbox.path(path), text]));
  return new OpenFolders(diskHost(), [sandbox.folder], texts);
}

/** A repository in which these files are accepted and committed. */
export function accepted(files: Record<string, unknown>): Sandbox {
  const sandbox = new Sandbox(files);
  const workspace = opened(sandbox).workspaceOf(sandbox.folder);
  acceptSelection(workspace, selectFixtures(workspace));
  sandbox.git('init', '--initial-branch=main');
  return sandbox.commit();
}

/** The text of a one-line range. */
export function textAt(text: string, { start, end }): string {
  return text.split(/\r?\n/)[start.line - 1].slice(start.column - 1, end.column - 1);
}

/** What a task is given, for a sandbox as it is now. */
export function jobIn(sandbox: Sandbox, drafts: Record<string, string> = {}): Job {
  return { open: opened(sandbox, drafts), progress: () => undefined, survey: new Survey(() => undefined) };
}

/** Makes a planned edit, and gives what is said afterwards. */
export function take(sandbox: Sandbox, planned): string {
  assert.equal(planned.whyNot, undefined);
  return tasks.applyToFile(jobIn(sandbox), planned).message;
}

/** Plans the quick fix with this title. */
export function planFixIn(sandbox: Sandbox, path: string, title: string): any {
  const file = sandbox.path(path);
  const fixes = tasks.inspect(jobIn(sandbox), file).fixables.flatMap(fixesFor);
  const fix = fixes.find((each) => each.title === title);
  assert.ok(fix, `no ${title} among ${fixes.map((each) => each.title).join(', ')}`);
  return tasks.planFix(jobIn(sandbox), { file, fix });
}

/** Each fixture's status, as `check` gives it. */
export function statusesIn(sandbox: Sandbox): Record<string, string> {
  const { fixtures } = JSON.parse(runHere(sandbox, 'check', '--format', 'json').output.stdout);
  return Object.fromEntries(fixtures.map(({ path, status }) => [path, status]));
}

/** Every row of the changes, at any depth. */
export function rowsOfReview(sandbox: Sandbox, request = {}): Row[] {
  const all = (rows) => rows.flatMap((row) => [row, ...all(rowsBelow(row))]);
  return all(reviewRows(tasks.changes(jobIn(sandbox), { offers: true, ...request }), new Ticks()));
}

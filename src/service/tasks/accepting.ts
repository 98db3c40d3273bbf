import { type AcceptResult, acceptSelection } from '../../project/check/accept';
import { selectFixtures } from '../../project/fixtures/selection';
import { type Problem, withFile } from '../../project/host';
import { carryOutInit, planInit } from '../../project/init';
import { type Restored, restoreSelection } from '../../project/restore/restore';
import { UndoStore } from '../../project/restore/undo-store';
import type { Job } from '../survey';
import type { RuleRequest, SomeFixtures } from '../view-rows';

// The editor shows the first of each list, so a large suite need not pass whole between threads.
const MOST_NAMED = 100;

/** What accepting did, cut down to what the editor needs. */
export interface Accepted {
  readonly count: number;
  /** How many of those that were asked for have a worse change, and were left. */
  readonly left: number;
  /** The first of the fixtures, whose reports are worth refreshing ahead of the rest. */
  readonly files: readonly string[];
  readonly repaired: boolean;
  readonly problems: readonly Problem[];
}

/** Accepts one fixture, or some or all of those in the open folders. A merge conflict in a lock is repaired on the way. */
export function accept({ open, progress }: Job, target: string | SomeFixtures): Accepted {
  if (typeof target === 'string') {
    const workspace = open.workspaceOf(target);
    return summarize([acceptSelection(workspace, selectFixtures(workspace, [target]), { progress })]);
  }
  const files = target.files && new Set(target.files);
  const results = [...open.selections()].map(({ workspace, selection }) =>
    acceptSelection(workspace, selection, { files, only: target.only, progress }),
  );
  return summarize(
    results.map((result) => ({ ...result, left: result.left.filter(({ file }) => files?.has(file) ?? true) })),
  );
}

/** Sets a folder up with a deny-list that has no rules, and gives the rules to ask about. */
export function init({ open, progress }: Job, folder: string): Accepted & { existed: boolean; proposed: RuleRequest } {
  const workspace = open.workspaceOf(folder);
  const plan = planInit(workspace, [], progress);
  const proposed = { denyListFile: plan.denyListFile, additions: plan.proposed };
  return { ...summarize([carryOutInit(workspace, plan, [], progress)]), existed: plan.exists, proposed };
}

/** Puts git's version back where only noise moved, and gives the folders in which it did. */
export function restore({ open, progress }: Job, { files }: SomeFixtures): Restored & { folders: string[] } {
  const results = [...open.selections()].map(({ workspace, selection }) => ({
    folder: workspace.folder,
    ...withFile(workspace.folder, () => restoreSelection(workspace, selection, files && new Set(files), progress)),
  }));
  return {
    restored: results.flatMap(({ restored }) => restored),
    notes: results.flatMap(({ notes }) => notes).slice(0, MOST_NAMED),
    problems: results.flatMap(({ problems }) => problems).slice(0, MOST_NAMED),
    folders: results.flatMap(({ folder, restored }) => (restored.length > 0 ? folder : [])),
  };
}

/** Takes back the last restore in each of some folders, and gives how many files that returned. */
export function undoRestore({ open }: Job, folders: readonly string[]): number {
  return folders.flatMap((folder) => withFile(folder, () => new UndoStore(open.workspaceOf(folder)).undo())).length;
}

function summarize(results: readonly AcceptResult[]): Accepted {
  const files = results.flatMap(({ accepted }) => accepted.map(({ file }) => file));
  return {
    count: files.length,
    left: results.flatMap(({ left }) => left).length,
    files: files.slice(0, MOST_NAMED),
    repaired: results.some(({ repaired }) => repaired.length > 0),
    problems: results.flatMap(({ problems }) => problems).slice(0, MOST_NAMED),
  };
}

import { type AcceptResult, acceptSelection } from '../../project/check/accept';
import { type Selected, selectFixtures } from '../../project/fixtures/selection';
import { type Problem, withFile } from '../../project/host';
import { type Restored, restoreSelection } from '../../project/restore/restore';
import { type Rewrite, UndoStore } from '../../project/restore/undo-store';
import type { Job } from '../survey';
import type { SomeFixtures } from '../view-rows';
import { ensureSetUp } from './setting-up';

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
  /** What was set up on the way, in words. */
  readonly setUps: readonly string[];
  readonly problems: readonly Problem[];
}

/**
 * Accepts one fixture, or some or all of those in the open folders. A merge conflict in a lock is repaired on the way.
 * A project's first accept sets it up, or its other fixtures would start to fail as new.
 */
export function accept(job: Job, target: string | SomeFixtures): Accepted {
  const { open, progress } = job;
  const isOne = typeof target === 'string';
  const { files: named, only }: SomeFixtures = isOne ? {} : target;
  const files = named && new Set(named);
  const selections = isOne
    ? [{ workspace: open.workspaceOf(target), selection: selectFixtures(open.workspaceOf(target), [target]) }]
    : [...open.selections()];
  const isFirst = ({ project, paths }: Selected): boolean =>
    project.isFirstRun && paths.some((path) => files?.has(project.fileAt(path)) ?? true);
  const setUps: string[] = [];
  const results = selections.flatMap(({ workspace, selection }) => {
    const first = selection.parts.filter(isFirst);
    const done = first.flatMap(
      ({ project }) => ensureSetUp(job, { denyListFile: project.denyListFile, additions: [] }) ?? [],
    );
    setUps.push(...done.map(({ message }) => message));
    const parts = selection.parts.filter((part) => !first.includes(part));
    const rest = acceptSelection(workspace, { ...selection, parts }, { files, only, progress });
    const left = rest.left.filter(({ file }) => files?.has(file) ?? true);
    return [...done.map(({ result }) => result), { ...rest, left }];
  });
  return { ...summarize(results), setUps };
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

/** Takes back a command's last run in each of some folders, and gives how many files that returned. */
export function undo({ open }: Job, { command, folders }: { command: Rewrite; folders: readonly string[] }): number {
  return folders.flatMap((folder) => withFile(folder, () => new UndoStore(open.workspaceOf(folder), command).undo()))
    .length;
}

function summarize(results: readonly AcceptResult[]): Omit<Accepted, 'setUps'> {
  const files = results.flatMap(({ accepted }) => accepted.map(({ file }) => file));
  return {
    count: files.length,
    left: results.flatMap(({ left }) => left).length,
    files: files.slice(0, MOST_NAMED),
    repaired: results.some(({ repaired }) => repaired.length > 0),
    problems: results.flatMap(({ problems }) => problems).slice(0, MOST_NAMED),
  };
}

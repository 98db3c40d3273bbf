import { dirname } from 'node:path';
import { appendTo } from '../../core/json/collections';
import { sha256 } from '../../core/text/sha256';
import { counted } from '../../core/text/tokens';
import { type AcceptOptions, acceptSelection } from '../../project/check/accept';
import type { Verdict } from '../../project/check/verdict';
import { type Problem, ProblemError, problemWith, withFile } from '../../project/host';
import { asOnlyWriter } from '../../project/lock/entries';
import type { Project } from '../../project/project';
import { type Restored, restoreSelection } from '../../project/restore/restore';
import { type Rewrite, UndoStore } from '../../project/restore/undo-store';
import type { Job } from '../job';
import { selectionsOf } from '../open-folders';
import type { SomeFixtures } from '../row';
import { ensureSetUp } from './setting-up';

// The editor shows the first of each list, so a large suite need not pass whole between threads.
const MOST_NAMED = 100;

/** A deny-list or a lock before and after an accept. */
export interface Rewritten {
  readonly file: string;
  readonly before: string;
  /** The hash of what was written. */
  readonly after: string;
}

/** What accepting did, cut down to what the editor needs. */
export interface Accepted {
  /** The fixtures that were taken. A renamed one is there under its new name. */
  readonly files: readonly string[];
  /** Why others were left, each with how many: `2 with a breaking change`. */
  readonly left: readonly string[];
  /** What takes it back; empty where it set a project up. */
  readonly rewritten: readonly Rewritten[];
  readonly repaired: boolean;
  /** What was set up on the way, in words. */
  readonly setUps: readonly string[];
  readonly problems: readonly Problem[];
}

/** One fixture, or some or all of those in the open folders. */
export interface AcceptRequest extends Pick<AcceptOptions, 'only' | 'versions'> {
  readonly files?: string | readonly string[] | undefined;
}

/**
 * Accepts some fixtures. A merge conflict in a lock is repaired on the way. A project's first accept sets it up, or its
 * other fixtures would start to fail as new.
 */
export function accept(job: Job, { files, only, versions }: AcceptRequest): Accepted {
  const { open, progress } = job;
  const selections = selectionsOf(open, files);
  const textOf = (file: string): string | undefined => open.disk.stat(file) && open.disk.read(file).toString();
  const own = selections.flatMap(({ selection }) =>
    selection.parts.flatMap(({ project }) => [project.lockFile, project.denyListFile]),
  );
  const before = new Map(own.map((file) => [file, textOf(file)]));
  const setUps: string[] = [];
  const results = selections.flatMap(({ workspace, selection }) => {
    const first = selection.parts.filter(({ project, paths }) => project.isFirstRun && paths.length > 0);
    const done = first.flatMap(
      ({ project }) => ensureSetUp(job, { denyListFile: project.denyListFile, additions: [] }) ?? [],
    );
    setUps.push(...done.map(({ message }) => message));
    const parts = selection.parts.filter((part) => !first.includes(part));
    return [
      ...done.map(({ result }) => result),
      acceptSelection(workspace, { ...selection, parts }, { only, versions, progress }),
    ];
  });
  const rewritten = [...before].flatMap(([file, text]) => {
    const after = textOf(file);
    return text === undefined || after === undefined || after === text
      ? []
      : { file, before: text, after: sha256(after) };
  });
  const isListed = ({ movedTo }: Verdict): boolean => movedTo === undefined;
  const reasons = new Map<string, Verdict[]>();
  for (const verdict of results.flatMap(({ left }) => left).filter(isListed))
    appendTo(reasons, only ? whyNotHarmless(verdict) : 'that changed again meanwhile', verdict);
  return {
    files: results.flatMap(({ accepted }) => accepted.filter(isListed).map(({ file }) => file)),
    left: [...reasons].map(([reason, { length }]) => `${counted(length, 'fixture')} ${reason}`),
    rewritten,
    repaired: results.some(({ repaired }) => repaired.length > 0),
    setUps,
    problems: results.flatMap(({ problems }) => problems).slice(0, MOST_NAMED),
  };
}

function whyNotHarmless({ status, impacts, note }: Verdict): string {
  if (status === 'stale') return 'whose rules changed';
  return impacts ? 'with a breaking change' : `whose changes are not known${note === undefined ? '' : ` (${note})`}`;
}

/** Takes an accept back, unless what it wrote has been written again since. */
export function undoAccept({ open }: Job, rewritten: readonly Rewritten[]): void {
  const byLock = new Map<Project, Rewritten[]>();
  for (const each of rewritten) appendTo(byLock, open.workspaceOf(each.file).projectAt(dirname(each.file)), each);
  for (const [project, files] of byLock)
    asOnlyWriter(project, () => {
      const moved = files.find(({ file, after }) => !open.disk.stat(file) || sha256(open.disk.read(file)) !== after);
      if (moved)
        throw new ProblemError([problemWith(moved.file, 'it has changed since, so that accept was not taken back')]);
      open.disk.write(files.map(({ file, before }) => [file, before]));
    });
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

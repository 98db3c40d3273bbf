import { basename, dirname, join } from 'node:path';
import type { Progress } from '../project/check/warnings';
import { DenyListFile } from '../project/deny-list/file';
import { DENY_LIST_NAME, LOCK_NAME, pathFrom } from '../project/file-paths';
import { isDiscoverable } from '../project/fixtures/discovery';
import { isUsualFixture } from '../project/fixtures/globs';
import { selectFixture } from '../project/fixtures/selection';
import { parseLock } from '../project/lock/lock';
import { type Problem, ProblemError, toProblem } from '../project/problem';
import type { Workspace } from '../project/workspace';
import { type FileReport, Reporter } from './file-report';
import { problemMark } from './marks';
import type { OpenFolders } from './open-folders';
import { uncheckedStanding } from './standing';

/** Whether there is anything to say about a file, told without reading it. */
export function isGuarded(given: OpenFolders, file: string): boolean {
  if (basename(file) === DENY_LIST_NAME) return true;
  const workspace = withUsableRules(given).workspaceOf(file);
  const { parts, problems } = selectFixture(workspace, file);
  return parts.length > 0 || (problems.length > 0 && seemsFixture(workspace, file));
}

/** The report of an open file, unsaved text included; none if the editor has nothing to say about it. */
export function inspect(given: OpenFolders, file: string, progress?: Progress): FileReport | undefined {
  if (basename(file) === DENY_LIST_NAME) {
    const marks = denyListProblems(given, file).map(problemMark);
    // A sound, saved deny-list is left to the survey, which also knows about its globs.
    return marks.length > 0 || given.drafts.has(file) ? { file, marks } : undefined;
  }
  const open = withUsableRules(given);
  const workspace = open.workspaceOf(file);
  const { parts, problems } = selectFixture(workspace, file);
  const project = parts.at(0)?.project;
  if (!project) {
    if (problems.length === 0 || !seemsFixture(workspace, file)) return undefined;
    const standing = uncheckedStanding(workspace.nameOf(file), problems[0]);
    return { file, marks: [], standing, root: workspace.rootOf(dirname(file)) };
  }
  const unsaved = open.drafts.has(file)
    ? 'unsaved'
    : open.drafts.has(project.denyListFile)
      ? 'unsaved rules'
      : undefined;
  return new Reporter(workspace, project, progress).openReport(project.pathOf(file), unsaved);
}

/** While a deny-list is half typed, its saved rules hold. */
export function withUsableRules(open: OpenFolders): OpenFolders {
  const isBroken = (file: string): boolean =>
    basename(file) === DENY_LIST_NAME && denyListProblems(open, file).length > 0;
  return [...open.drafts.keys()].filter(isBroken).reduce((usable, file) => usable.withoutDraft(file), open);
}

/** Everything that is wrong in a deny-list. */
export function denyListProblems({ host }: OpenFolders, file: string): readonly Problem[] {
  try {
    if (host.stat(file)) new DenyListFile(file, host.read(file));
    return [];
  } catch (error) {
    return error instanceof ProblemError ? error.problems : [toProblem(file, error)];
  }
}

/** With a bad deny-list there are no globs to go by, only the usual folders and the lock. */
function seemsFixture(workspace: Workspace, file: string): boolean {
  const { host } = workspace;
  const root = workspace.rootOf(dirname(file));
  const path = pathFrom(root, file);
  if (isUsualFixture(path)) return isDiscoverable(host, root, path);
  try {
    return parseLock(host.read(join(root, LOCK_NAME))).entries.has(path);
  } catch {
    return false;
  }
}

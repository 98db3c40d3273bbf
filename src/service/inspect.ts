import { dirname } from 'node:path';
import { DenyListFile } from '../project/deny-list/file';
import { isDenyList } from '../project/file-paths';
import { fixturePathOf } from '../project/fixtures/discovery';
import { selectFixture, selectFixtures } from '../project/fixtures/selection';
import { type Problem, ProblemError, type Progress, toProblem } from '../project/host';
import { Project, type Workspace } from '../project/project';
import { type FileReport, Reporter } from './file-report';
import { problemMark } from './marks';
import type { OpenFolders } from './open-folders';
import { uncheckedStanding, type Unsaved } from './standing';
import { mayBeSideFile } from './survey';

/** Whether there is anything to say about a file, told without reading it. */
export function isGuarded(given: OpenFolders, file: string): boolean {
  if (isDenyList(file)) return true;
  const workspace = withUsableRules(given).workspaceOf(file);
  const { parts, problems } = selectFixture(workspace, file);
  return parts.length > 0 || (problems.length > 0 && seemsFixture(workspace, file));
}

/** The report of an open file, unsaved text included; none if the editor has nothing to say about it. */
export function inspect(given: OpenFolders, file: string, progress?: Progress): FileReport | undefined {
  if (isDenyList(file)) {
    const marks = denyListProblems(given, file).map(problemMark);
    // A sound, saved deny-list is left to the survey, which also knows about its globs.
    return marks.length > 0 || given.drafts.has(file) ? { file, marks } : undefined;
  }
  const open = withUsableRules(given);
  const workspace = open.workspaceOf(file);
  const { parts, problems } = selectFixture(workspace, file);
  const { project, paths = [] } = parts.at(0) ?? {};
  if (!project) {
    if (problems.length === 0 || !seemsFixture(workspace, file)) return undefined;
    const standing = uncheckedStanding(workspace.nameOf(file), problems[0]);
    return { file, marks: [], standing, root: workspace.rootOf(dirname(file)) };
  }
  let unsaved: Unsaved;
  if (open.drafts.has(file)) unsaved = 'unsaved';
  else if (open.drafts.has(project.denyListFile)) unsaved = 'unsaved rules';
  const report = new Reporter(workspace, project, progress).openReport(paths[0], unsaved);
  return report && { ...report, file };
}

/** While a deny-list is half typed, its saved rules hold. */
export function withUsableRules(open: OpenFolders): OpenFolders {
  const isBroken = (file: string): boolean => isDenyList(file) && denyListProblems(open, file).length > 0;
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
  const project = new Project(workspace.host, workspace.rootOf(dirname(file)), undefined, { draft: '{}' });
  return project.hasEntry(project.pathOf(file)) || fixturePathOf(project, file) !== undefined;
}

/** The fixtures that read a file as one of their side files. */
export function ownersOf(given: OpenFolders, file: string): string[] {
  const workspace = withUsableRules(given).workspaceOf(file);
  if (!mayBeSideFile(workspace, file)) return [];
  const { parts } = selectFixtures(workspace, [file]);
  return parts
    .flatMap(({ project, paths }) => paths.map((path) => project.fileAt(path)))
    .filter((owner) => owner !== file);
}

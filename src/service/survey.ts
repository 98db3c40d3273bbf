import { dirname, join } from 'node:path';
import { appendTo, slices } from '../core/json/collections';
import { folderOf } from '../core/text/file-names';
import { sha256 } from '../core/text/sha256';
import { lockProblemOf } from '../project/check/check';
import { foldersUpFrom, isGoverning, isWithin } from '../project/file-paths';
import { discover, onlySideFiles } from '../project/fixtures/discovery';
import { readAhead } from '../project/fixtures/reading';
import { deadGlobs, type Selected, selectFixture } from '../project/fixtures/selection';
import { type Problem, type Progress, unlessUnreadable } from '../project/host';
import type { Project, Workspace } from '../project/project';
import { type FileReport, Reporter } from './file-report';
import { type Mark, markAt, problemMark, TOP } from './marks';
import type { OpenFolders } from './open-folders';

/** The first reports show after this many files, and the host takes in a batch of this weight without a stall. */
const FILES_PER_SLICE = 100;
const WEIGHT_PER_BATCH = 300;

/** What differs from the reports that were handed over before. Each batch is small enough to show at once. */
export interface SurveyBatch {
  readonly reports: readonly FileReport[];
  readonly gone: readonly string[];
}

/** Keeps an editor up to date on every saved fixture of its open folders, by handing it only what differs. */
export class Survey {
  private readonly digests = new Map<string, string>();
  private readonly missing = new Set<string>();

  constructor(private readonly emit: (batch: SurveyBatch) => void) {}

  /** Checks everything. */
  all(open: OpenFolders, progress?: Progress): void {
    const unseen = new Set(this.digests.keys());
    const marks = new Map<string, Mark[]>();
    const publish = (reports: readonly FileReport[]): void => {
      for (const { file } of reports) unseen.delete(file);
      this.publish(reports);
    };
    const problems: Problem[] = [];
    for (const { workspace, selection } of open.selections()) {
      problems.push(...selection.problems);
      for (const { file, reason } of selection.notes ?? [])
        appendTo(marks, file, markAt(TOP, 'information', 'passed-over', reason));
      for (const part of selection.parts) {
        surveyPart(workspace, part, publish, marks, progress);
        for (const mark of deadOverrideMarks(part.project)) appendTo(marks, part.project.denyListFile, mark);
      }
    }
    // Two open folders may share a project.
    const distinct = new Map(problems.map((problem) => [JSON.stringify(problem), problem]));
    for (const problem of distinct.values()) appendTo(marks, problem.file, problemMark(problem));
    publish([...marks].map(([file, list]) => ({ file, marks: list })));
    for (const file of unseen) this.digests.delete(file);
    for (const gone of slices([...unseen], FILES_PER_SLICE)) this.emit({ reports: [], gone });
  }

  /** Checks the fixtures among some paths that were touched, and says whether `all` is needed as well. */
  touched(open: OpenFolders, paths: readonly string[], progress?: Progress): boolean {
    const fixtures = new Map<Project, string[]>();
    const vanished = new Set<string>();
    let needsAll = false;
    for (const path of paths.filter((touched) => open.folderOf(touched) !== undefined || isGoverning(touched))) {
      const found = open.host.stat(path);
      if (isGoverning(path)) needsAll = true;
      else if (mayBeSideFile(open.workspaceOf(path), path)) needsAll = true;
      else if (!found) vanished.add(path);
      else if (found.isFolder) needsAll ||= holdsFixtures(open.workspaceOf(path), path);
      else
        for (const { project } of selectFixture(open.workspaceOf(path), path).parts) appendTo(fixtures, project, path);
      // A missing fixture is marked in the lock, which only `all` reports on.
      needsAll ||= this.missing.has(path);
    }
    for (const [project, files] of fixtures) {
      // A new file may be a missing one under another name.
      needsAll ||= this.missing.size > 0 && files.some((file) => !project.hasEntry(project.pathOf(file)));
      const reporter = new Reporter(open.workspaceOf(files[0]), project, progress);
      for (const slice of slices(files, FILES_PER_SLICE))
        this.publish(reporter.reports(slice.map((file) => project.pathOf(file))));
    }
    const isGone = (file: string): boolean => [...foldersUpFrom(file)].some((path) => vanished.has(path));
    return needsAll || (vanished.size > 0 && [...this.digests.keys()].some(isGone));
  }

  private publish(all: readonly FileReport[]): void {
    let reports: FileReport[] = [];
    let weight = 0;
    for (const report of all) {
      const digest = sha256(JSON.stringify(report), 'base64');
      if (this.digests.get(report.file) === digest) continue;
      this.digests.set(report.file, digest);
      if (report.standing?.status === 'missing') this.missing.add(report.file);
      else this.missing.delete(report.file);
      reports.push(report);
      weight += report.marks.reduce((sum, { related = [] }) => sum + 1 + related.length, 1);
      if (weight < WEIGHT_PER_BATCH) continue;
      this.emit({ reports, gone: [] });
      [reports, weight] = [[], 0];
    }
    if (reports.length > 0) this.emit({ reports, gone: [] });
  }
}

/** `marks` takes what belongs on the project's own two files. */
function surveyPart(
  workspace: Workspace,
  { project, paths, includes }: Selected,
  publish: (reports: readonly FileReport[]) => void,
  marks: Map<string, Mark[]>,
  progress: Progress | undefined,
): void {
  let done = 0;
  readAhead(project, paths, true);
  const reporter = new Reporter(workspace, project, () => progress?.(done, paths.length));
  for (const slice of slices(paths, FILES_PER_SLICE)) {
    publish(reporter.reports(slice));
    done += slice.length;
  }
  const present = new Set(paths);
  const absent = new Set(reporter.acceptedPaths.filter((path) => !present.has(path) && includes(path)));
  const missing = reporter.reports([], absent);
  publish(missing);
  const lockLines = missing.length > 0 ? project.host.read(project.lockFile).toString().split('\n') : [];
  const lineByKey = new Map(lockLines.map((line, index) => [/^\s*(".*"):/.exec(line)?.[1], index + 1]));
  for (const { file, standing } of missing) {
    const line = lineByKey.get(JSON.stringify(project.pathOf(file))) ?? 1;
    appendTo(marks, project.lockFile, {
      ...markAt({ line, column: 5 }, 'error', 'missing', standing?.detail ?? ''),
      about: file,
      isRenamed: standing?.isOldName,
    });
  }
  const problem = lockProblemOf(project);
  if (problem && !marks.get(problem.file)?.some(({ message }) => message === problem.reason))
    appendTo(marks, problem.file, {
      ...problemMark(problem),
      ...(unlessUnreadable(() => project.lock) && { code: 'conflict' }),
    });
  if (project.denyList && paths.length > 0 && !project.host.stat(project.lockFile)) {
    const message = 'No fixture has been accepted yet, so "check" fails. Run "Fixture Guard: Accept All".';
    marks.set(project.denyListFile, [markAt(TOP, 'information', 'new', message)]);
  }
}

/** An override that reaches no fixture is mostly a slip in a name, and its rules then do nothing. */
function deadOverrideMarks(project: Project): Mark[] {
  const { paths, away } = discover(project);
  const known = [...paths, ...away];
  return (project.denyList?.content.overrides ?? [])
    .flatMap(({ files }, index) => deadGlobs(project, ['overrides', index, 'files'], files, known))
    .map(({ line, column, reason }) => markAt({ line, column }, 'warning', 'dead-override', reason));
}

/** A folder that is moved in brings no event for the files in it. */
function holdsFixtures(workspace: Workspace, folder: string): boolean {
  const search = (): boolean => {
    const { paths, nestedRoots } = discover(workspace.projectAt(workspace.rootOf(dirname(folder))));
    const root = workspace.rootOf(dirname(folder));
    return [...nestedRoots, ...paths.map((path) => join(root, path))].some((file) => isWithin(folder, file));
  };
  return unlessUnreadable(search) ?? true;
}

/** Whether a file lies where some fixture's side files do. */
export function mayBeSideFile(workspace: Workspace, file: string): boolean {
  const project = unlessUnreadable(() => workspace.projectOf(file));
  if (!project?.denyList?.text.includes('sideFiles') || project.hasEntry(project.pathOf(file))) return false;
  return [...project.entryPaths].some((path) =>
    onlySideFiles(project.rulesFor(path)).rules.some((rule) =>
      isWithin(project.fileAt(folderOf(path) + (rule.in ?? '')), file),
    ),
  );
}

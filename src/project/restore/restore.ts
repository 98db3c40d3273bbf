import { fingerprintView } from '../../core/fingerprint/fingerprint';
import { prettyContentForm } from '../../core/fingerprint/other-forms';
import { appendTo } from '../../core/json/collections';
import { IdFinder, isFollowable } from '../../core/rules/ids';
import type { View } from '../../core/rules/view';
import { checkPart, lockProblemOf } from '../check/check';
import { entryPathOf, projectJudging } from '../check/pairing';
import type { Verdict } from '../check/verdict';
import { pathKey } from '../file-paths';
import { discover, namesIn, onlySideFiles, sideFilesNamedBy } from '../fixtures/discovery';
import { readWhole, viewOfFile } from '../fixtures/fixture-file';
import { readingOf } from '../fixtures/reading';
import type { Selection } from '../fixtures/selection';
import { acceptedVersionsOf } from '../git/accepted-versions';
import { type FileWrite, type Problem, problemWith, type Progress, unlessUnreadable } from '../host';
import { forEachView, type Project, type Workspace } from '../project';
import { secretsSince } from '../secrets/new-secrets';
import { UndoStore } from './undo-store';

/** What restoring did. */
export interface Restored {
  /** The fixtures that were put back, as reports name them. */
  readonly restored: readonly string[];
  /** What a person should know: a fixture that had to be left, or one that refers to an id that is gone now. */
  readonly notes: readonly Problem[];
  readonly problems: readonly Problem[];
}

/** One fixture's way back. */
interface Return {
  readonly path: string;
  readonly name: string;
  /** By path: git's content, or `undefined` for a file that git's version does not have. */
  readonly contents: Map<string, Buffer | undefined>;
  /** The files that it is made of now, which are the only ones that it may write over. */
  readonly own: readonly string[];
  readonly lostIds: readonly string[];
}

/** Puts git's version back where only noise moved. `files` narrows the selection. */
export function restoreSelection(
  workspace: Workspace,
  selection: Selection,
  files?: ReadonlySet<string>,
  progress?: Progress,
): Restored {
  const problems = [
    ...selection.problems,
    ...selection.unmatched,
    ...selection.parts.flatMap(({ project }) => lockProblemOf(project) ?? []),
  ];
  const notes: Problem[] = [];
  const writes: FileWrite[] = [];
  const restored = (problems.length > 0 ? [] : selection.parts).flatMap((part) => {
    const { project } = part;
    const returns = [...checkPart(workspace, part, { progress })].flatMap(([path, verdict]) => {
      if (verdict.status !== 'noise' || files?.has(verdict.file) === false) return [];
      const found = wayBack(project, path, verdict);
      if (found === 'not in git')
        notes.push(problemWith(verdict.file, 'only noise moved, but git has no accepted version to put back'));
      if (found === 'holds a secret')
        notes.push(problemWith(verdict.file, "it was left, since git's version holds a secret that this one does not"));
      return typeof found === 'object' ? found : [];
    });
    const safe = thatHarmNoOtherFile(project, returns, notes);
    notes.push(...danglingIds(project, safe));
    for (const [path, content] of new Map(safe.flatMap(({ contents }) => [...contents])))
      writes.push([project.fileAt(path), content]);
    return safe.map(({ name }) => name);
  });
  if (writes.length > 0) new UndoStore(workspace, 'restore').replace(writes);
  return { restored, notes, problems };
}

/** Whether `restore` would put back any of these fixtures. It looks no further than the first that it would. */
export function canRestore(workspace: Workspace, verdicts: readonly Verdict[]): boolean {
  const returns = new Map<Project, Return[]>();
  const isPossible = (project: Project, some: readonly Return[]): boolean =>
    thatHarmNoOtherFile(project, some, []).length > 0;
  for (const verdict of verdicts.filter(({ status }) => status === 'noise')) {
    const project = workspace.projectOf(verdict.file);
    const found = unlessUnreadable(() => wayBack(project, project.pathOf(verdict.file), verdict));
    if (typeof found !== 'object') continue;
    if (!returns.has(project) && isPossible(project, [found])) return true;
    appendTo(returns, project, found);
  }
  return [...returns].some(([project, all]) => isPossible(project, all));
}

/** Noise that is committed is common, and is told here without a parse. */
function isCommitted(project: Project, path: string): boolean {
  const fixture = project.fixtureAt(path);
  const committed = unlessUnreadable(() => acceptedVersionsOf(project).snapshot('HEAD')?.read(fixture.file));
  return committed?.equals(readWhole(fixture.host, fixture.file)) === true && namesIn(fixture).length === 0;
}

function wayBack(
  project: Project,
  path: string,
  { path: name, stored }: Verdict,
): Return | 'as in git' | 'not in git' | 'holds a secret' {
  const { host } = project;
  const from = entryPathOf(project, path);
  if (from === path && isCommitted(project, path)) return 'as in git';
  const current = viewOfFile(projectJudging(project, path).fixtureAt(path));
  const filesOf = (own: string, { sideFiles }: View): string[] => [own, ...sideFiles.found.map((side) => side.path)];
  for (const commit of ['HEAD', undefined]) {
    const snapshot = acceptedVersionsOf(project).snapshot(commit);
    const old = snapshot && unlessUnreadable(() => readingOf(project.fixtureAt(from, snapshot)));
    if (
      !old ||
      (old.content !== stored?.content && old.raw !== stored?.raw && old.content !== fingerprintView(current))
    )
      continue;
    if (secretsSince(name, current, old.view()).some(({ isNew }) => isNew)) return 'holds a secret';
    const own = filesOf(path, current);
    const contents = new Map<string, Buffer | undefined>(own.map((each) => [each, undefined]));
    for (const each of filesOf(from, old.view())) {
      const file = project.fileAt(each);
      const now = host.stat(file)?.isFolder === false ? host.read(file) : undefined;
      const content = now?.includes('\r\n') === false ? snapshot.read(file) : snapshot.checkedOut(file);
      if (now?.equals(content)) contents.delete(each);
      else contents.set(each, content);
    }
    // A side file that git has too, though this version does not name it, is another fixture's.
    for (const [each, content] of contents)
      if (!content && each !== path && snapshot.stat(project.fileAt(each))) contents.delete(each);
    if (contents.size === 0) return 'as in git';
    return {
      own,
      path,
      name,
      contents,
      lostIds: [...current.ids.keys()].filter((id) => isFollowable(id) && !old.view().ids.has(id)),
    };
  }
  return 'not in git';
}

/** A file that is not theirs alone is never removed, and a fixture that would write over one stays as it is. */
function thatHarmNoOtherFile(project: Project, returns: readonly Return[], notes: Problem[]): readonly Return[] {
  const going = new Set(returns.map(({ path }) => path));
  const staying = returns.length > 0 ? discover(project).paths.filter((path) => !going.has(path)) : [];
  const realOf = (path: string): string => pathKey(project.host.realPath(project.fileAt(path)));
  const inUse = new Set([...staying, ...sideFilesNamedBy(project, staying)].map(realOf));
  const theirs = new Set(returns.flatMap(({ own }) => own.map(realOf)));
  const isTaken = (path: string): boolean =>
    !theirs.has(realOf(path)) && project.host.traitsOf(project.fileAt(path)) !== undefined;
  const safe = returns.filter(({ path, contents }) => {
    const written = [...contents].flatMap(([each, content]) => (content ? each : []));
    const obstacle = written.some((each) => inUse.has(realOf(each)))
      ? 'it shares a file with a fixture that stays'
      : written
          .filter(isTaken)
          .map((each) => `another file now stands at ${each}`)
          .at(0);
    if (obstacle !== undefined) notes.push(problemWith(project.fileAt(path), `it was left, since ${obstacle}`));
    return obstacle === undefined;
  });
  if (safe.length < returns.length) return thatHarmNoOtherFile(project, safe, notes);
  for (const { contents } of returns)
    for (const path of contents.keys()) if (inUse.has(realOf(path))) contents.delete(path);
  return returns;
}

function danglingIds(project: Project, returns: readonly Return[]): Problem[] {
  const owners = new Map(returns.flatMap(({ lostIds, name }) => lostIds.map((id) => [id, name] as const)));
  if (owners.size === 0) return [];
  const finder = new IdFinder([...owners.keys()]);
  const going = new Set(returns.map(({ path }) => path));
  const notes: Problem[] = [];
  forEachView(
    project,
    discover(project).paths.filter((path) => !going.has(path)),
    (path, view) => {
      const text = prettyContentForm(view.under(onlySideFiles(view.rules)), true);
      const names = new Set(finder.find(text).flatMap(({ id }) => owners.get(id) ?? []));
      for (const name of names)
        notes.push(problemWith(project.fileAt(path), `it refers to an id that restoring ${name} took back`));
    },
  );
  return notes;
}

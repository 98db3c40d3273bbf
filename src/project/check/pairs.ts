import { join } from 'node:path';
import { compareText } from '../../core/json/key-order';
import type { View } from '../../core/rules/view';
import { DENY_LIST_NAME, LOCK_NAME } from '../file-paths';
import { filesBelow, isDiscoverable } from '../fixtures/discovery';
import { viewOfBytes, viewOfFile } from '../fixtures/fixture-file';
import { hasJsonExtension } from '../fixtures/globs';
import type { Selected } from '../fixtures/selection';
import { gitOf, STANDARD_INPUT } from '../host';
import { resolvedEntries } from '../lock/conflict';
import { type Problem, ProblemError, problemWith, withFile } from '../problem';
import type { Project } from '../project';
import type { Workspace } from '../workspace';
import { acceptedVersions } from './accepted-version';
import { checkPart } from './check';

/** Two versions of one file, both under the new one's rules. A side is absent where the file is. */
export interface Versions {
  /** The file as reports name it. */
  readonly name: string;
  /** The new version's file, or where it would be. */
  readonly file: string;
  /** The old version's file, if it is one. */
  readonly oldFile?: string;
  readonly project: Project;
  /** Each throws a `ProblemError` for a side that cannot be read. */
  readonly before: (() => View) | undefined;
  readonly after: (() => View) | undefined;
}

/** Two files, or the JSON files of two folders by their path. */
export function pairsOfPaths(workspace: Workspace, oldPath: string, newPath: string): Versions[] {
  const { host } = workspace;
  if (oldPath === STANDARD_INPUT || newPath === STANDARD_INPUT) return [pairWithInput(workspace, oldPath, newPath)];
  const [oldTop, newTop] = [workspace.resolve(oldPath), workspace.resolve(newPath)];
  const [oldIsFolder, newIsFolder] = [oldTop, newTop].map((top) => {
    const found = withFile(top, () => host.stat(top));
    if (!found) throw new ProblemError([problemWith(top, 'no such file or folder')]);
    return found.isFolder;
  });
  if (oldIsFolder !== newIsFolder)
    throw new ProblemError([problemWith(newTop, 'compare two files or two folders, not one of each')]);

  const pair = (path: string, hasOld: boolean, hasNew: boolean): Versions => {
    const file = join(newTop, path);
    const project = workspace.projectOfStray(file);
    const side = (at: string) => (): View =>
      withFile(at, () => viewOfFile(host, at, project.rulesFor(project.pathOf(file))));
    const oldFile = hasOld ? join(oldTop, path) : undefined;
    const before = oldFile === undefined ? undefined : side(oldFile);
    return { name: workspace.nameOf(file), file, oldFile, project, before, after: hasNew ? side(file) : undefined };
  };
  if (!newIsFolder) return [pair('', true, true)];

  const project = workspace.projectOfStray(join(newTop, DENY_LIST_NAME));
  const wanted = (path: string): boolean =>
    !path.endsWith(DENY_LIST_NAME) &&
    !path.endsWith(LOCK_NAME) &&
    (hasJsonExtension(path) || project.isFixturePath(project.pathOf(join(newTop, path))));
  const [olds, news] = [oldTop, newTop].map((top) => new Set(withFile(top, () => filesBelow(host, top, wanted))));
  if (olds.size + news.size === 0) throw new ProblemError([problemWith(newTop, 'neither folder holds a JSON file')]);
  return [...new Set([...olds, ...news])].sort(compareText).map((path) => pair(path, olds.has(path), news.has(path)));
}

/** Standard input has no name, so it is read as the other side is, and under that file's rules. */
function pairWithInput(workspace: Workspace, oldPath: string, newPath: string): Versions {
  const file = workspace.resolve(newPath === STANDARD_INPUT ? oldPath : newPath);
  const project = workspace.projectOfStray(file);
  const [before, after] = [oldPath, newPath].map((path) => (): View => {
    const source = path === STANDARD_INPUT ? path : file;
    return withFile(source, () =>
      viewOfBytes(file, workspace.host.read(source), project.rulesFor(project.pathOf(file))),
    );
  });
  return { name: newPath === STANDARD_INPUT ? newPath : workspace.nameOf(file), file, project, before, after };
}

/** A project's selected fixtures against a git ref. Throws a `GitError` where git cannot give it. */
export function* pairsAgainstRef(workspace: Workspace, part: Selected, ref: string): Generator<Versions> {
  const { project } = part;
  const { host, root } = project;
  const git = gitOf(host);
  const present = new Set(part.paths);
  const wasFixture = (path: string): boolean =>
    project.isFixturePath(path) && part.includes(path) && isDiscoverable(host, root, path);
  const blobs = git.committed(root, ref, []).filter(({ path }) => present.has(path) || wasFixture(path));
  let index = 0;
  for (const bytes of git.read(
    root,
    blobs.map(({ id }) => id),
  )) {
    const { path } = blobs[index++];
    const source = `${project.fileAt(path)} (${ref})`;
    const before = (): View => {
      if (!bytes) throw new ProblemError([problemWith(source, 'this clone lacks that version; fetch it first')]);
      return withFile(source, () => viewOfBytes(path, bytes, project.rulesFor(path)));
    };
    yield fixturePair(workspace, project, path, before, present.delete(path));
  }
  for (const path of present) yield fixturePair(workspace, project, path, undefined, true);
}

/** A project's selected fixtures that differ from their accepted versions; `problems` takes those it cannot give. */
export function* pairsAgainstAccepted(workspace: Workspace, part: Selected, problems: Problem[]): Generator<Versions> {
  const { project } = part;
  const entries = resolvedEntries(project, project.lock);
  const verdicts = checkPart(workspace, part, entries);
  const sought = new Map(
    [...entries].filter(([path]) => ['changed', 'missing'].includes(verdicts.get(path)?.status ?? '')),
  );
  for (const [path, { status, problem }] of verdicts) {
    if (status === 'new') yield fixturePair(workspace, project, path, undefined, true);
    if (status === 'invalid' && problem) problems.push(problem);
  }
  for (const search of acceptedVersions(project, sought)) {
    const { path } = search;
    if ('version' in search)
      yield fixturePair(workspace, project, path, () => search.version.view, verdicts.get(path)?.status === 'changed');
    else
      problems.push(
        problemWith(
          project.fileAt(path),
          `it differs from its accepted version, which cannot be shown: ${search.whyNot}`,
        ),
      );
  }
}

function fixturePair(
  workspace: Workspace,
  project: Project,
  path: string,
  before: Versions['before'],
  isThere: boolean,
): Versions {
  const file = project.fileAt(path);
  const after = (): View => withFile(file, () => viewOfFile(project.host, file, project.rulesFor(path)));
  return { name: workspace.nameOf(file), file, project, before, after: isThere ? after : undefined };
}

import { basename, dirname, join } from 'node:path';
import { fileFormatOf, formatNamedBy } from '../../core/formats/file-format';
import { compareText } from '../../core/json/key-order';
import { folderOf } from '../../core/text/file-names';
import { isGeneratedRename } from '../check/pairing';
import { DENY_LIST_NAME, isWithin, OWN_FILES, pathFrom } from '../file-paths';
import { namesIn } from '../fixtures/discovery';
import { type FixtureFile, sideFileReader } from '../fixtures/fixture-file';
import { looksLikeCassette } from '../fixtures/globs';
import { filesBelow } from '../fixtures/listing';
import { ProblemError, problemWith, STANDARD_INPUT, withFile } from '../host';
import type { Project, Workspace } from '../project';
import { sideOf, type Versions, withRenames } from './versions';

/** Two files, or the data files of two folders, paired by their paths and then by likeness. */
export function pairsOfPaths(workspace: Workspace, oldPath: string, newPath: string): Versions[] {
  const { host } = workspace;
  if (oldPath === STANDARD_INPUT || newPath === STANDARD_INPUT) return [pairWithInput(workspace, oldPath, newPath)];
  const tops = [workspace.resolve(oldPath), workspace.resolve(newPath)];
  const [oldIsFolder, isFolder] = tops.map((top) => {
    const found = withFile(top, () => host.stat(top));
    if (!found) throw new ProblemError([problemWith(top, 'no such file or folder')]);
    return found.isFolder;
  });
  if (oldIsFolder !== isFolder)
    throw new ProblemError([problemWith(tops[1], 'compare two files or two folders, not one of each')]);
  const pair = (inside: string, has: readonly boolean[]): Versions => {
    const [oldFile, file] = tops.map((top) => join(top, inside));
    const project = workspace.projectOfStray(file);
    // A loose copy of a fixture goes by that fixture's path, so that its overrides apply.
    const path = project.pathOf(!isFixtureFile(project, file) && isFixtureFile(project, oldFile) ? oldFile : file);
    const [old, fresh] = [oldFile, file].map((at, side): FixtureFile => {
      const boundary = isWithin(project.root, at)
        ? project.root
        : isFolder
          ? tops[side]
          : workspace.rootOf(dirname(at));
      return {
        host,
        file: at,
        format: fileFormatOf(at),
        rules: project.rulesFor(path),
        sideFiles: sideFileReader(host, at, boundary),
      };
    });
    const [before, after] = [old, fresh].map((fixture, side) => (has[side] ? sideOf(fixture) : undefined));
    return { name: workspace.nameOf(file), file, project, path, before, after, files: before && after && [old, fresh] };
  };
  if (!isFolder) return [pair('', [true, true])];

  const project = workspace.projectOfStray(join(tops[1], DENY_LIST_NAME));
  const sides = tops.map((top, side) => {
    const paths = withFile(top, () => filesBelow(host, top)).filter((path) =>
      holdsData(project, join(top, path), join(tops[1], path)),
    );
    const sideFiles = paths.flatMap((path) => {
      const { project: own, path: ruled } = pair(path, []);
      return namesIn({ ...own.fixtureAt(ruled), file: join(tops[side], path) });
    });
    const named = new Set(sideFiles.map((file) => pathFrom(top, file)));
    return new Set(paths.filter((path) => !named.has(path)));
  });
  const all = [...new Set([...sides[0], ...sides[1]])].sort(compareText);
  if (all.length === 0)
    throw new ProblemError([problemWith(tops[1], 'neither folder holds a JSON file or a cassette')]);
  const pairs = all.map((path) =>
    pair(
      path,
      sides.map((paths) => paths.has(path)),
    ),
  );
  return [
    ...withRenames(
      pairs,
      (from, to) =>
        isGeneratedRename(to.project, folderOf(to.path) + basename(from.file), to.path) &&
        dirname(from.file) === dirname(to.file),
    ),
  ];
}

/** Whether a file is among those that a project's globs find. */
export function isFixtureFile(project: Project, file: string): boolean {
  return isWithin(project.root, file) && project.isFixturePath(project.pathOf(file));
}

function holdsData(project: Project, file: string, counterpart: string): boolean {
  if (OWN_FILES.includes(basename(file))) return false;
  const format = formatNamedBy(file);
  const isRead = format !== undefined && (format.name !== 'yaml' || looksLikeCassette(project.host, file));
  return isRead || project.isFixturePath(project.pathOf(counterpart));
}

/** Standard input has no name, so it is read as the other side is, and under that file's rules. */
function pairWithInput(workspace: Workspace, oldPath: string, newPath: string): Versions {
  const file = workspace.resolve(newPath === STANDARD_INPUT ? oldPath : newPath);
  const project = workspace.projectOfStray(file);
  const path = project.pathOf(file);
  const [before, after] = [oldPath, newPath].map((given) =>
    sideOf({ ...project.fixtureAt(path), file: given === STANDARD_INPUT ? given : file }),
  );
  return { name: newPath === STANDARD_INPUT ? newPath : workspace.nameOf(file), file, project, path, before, after };
}

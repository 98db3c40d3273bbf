import { basename, join } from 'node:path';
import { addContract, type Contract, contractOf } from '../core/contract/contract';
import { formatNamedBy } from '../core/formats/file-format';
import type { View } from '../core/rules/view';
import { forEachPair, pairsAgainstAccepted } from './compare/versions';
import { newDenyListText, withAdditions } from './deny-list/edit';
import { recorderAdditions } from './deny-list/recorder-rules';
import { OWN_FILES } from './file-paths';
import { discover, sideFilesNamedBy } from './fixtures/discovery';
import { looksLikeCassette } from './fixtures/globs';
import { filesBelow } from './fixtures/listing';
import { type Selected, selectFiles, selectFixtures } from './fixtures/selection';
import { type Host, type Problem, type Progress, withFile } from './host';
import { planSetUp } from './init';
import { forEachView, type Project, Workspace } from './project';

/** What some files show of an API, and the problems of those that could not be read. */
export interface ContractReading {
  readonly contract: Contract;
  readonly problems: readonly Problem[];
}

/** Merges the recordings at or below some files and folders; with none, the nearest project's. It needs no set-up. */
export function readContract(workspace: Workspace, targets: readonly string[], progress?: Progress): ContractReading {
  const problems: Problem[] = [];
  const pathsByProject = new Map<Project, Set<string>>();
  for (const target of targets.length > 0 ? targets : [undefined])
    for (const { project, paths } of recordingsAt(workspace, target, problems)) {
      const known = pathsByProject.get(project) ?? new Set();
      pathsByProject.set(project, known);
      for (const path of paths) known.add(path);
    }
  const contract: Contract = {};
  for (const [found, paths] of pathsByProject) {
    const project = found.denyList ? found : withSideFiles(found, [...paths]);
    for (const side of sideFilesNamedBy(project, [...paths])) paths.delete(side);
    const add = (path: string, view: View): void => void addContract(contract, contractOf(view, path));
    problems.push(...forEachView(project, [...paths], add, progress));
  }
  return { contract, problems };
}

/** The same for the nearest project's fixtures as they were accepted. One that has no accepted version is left out. */
export function readAcceptedContract(workspace: Workspace, progress?: Progress): ContractReading {
  const contract: Contract = {};
  const problems: Problem[] = [];
  const add = (path: string, view: View): void => void addContract(contract, contractOf(view, path));
  const selection = selectFixtures(workspace);
  const differing = new Set<string>();
  forEachPair(pairsAgainstAccepted(workspace, selection, problems, progress), problems, ({ file, path, before }) => {
    differing.add(file);
    if (before) add(path, before());
  });
  for (const { file } of problems) differing.add(file);
  for (const { project, paths } of selection.parts)
    problems.push(
      ...forEachView(
        project,
        paths.filter((path) => !differing.has(project.fileAt(path))),
        add,
        progress,
      ),
    );
  return { contract, problems };
}

/** The fixtures at a target, or those that `init` would find there. A folder with neither is taken whole. */
function recordingsAt(
  workspace: Workspace,
  target: string | undefined,
  problems: Problem[],
): Pick<Selected, 'project' | 'paths'>[] {
  const selection = selectFiles(workspace, target === undefined ? [] : [target]);
  const isFolder = target === undefined || workspace.host.stat(workspace.resolve(target))?.isFolder === true;
  const parts = selection.parts.map(({ project, paths, includes }) => ({
    project,
    paths: isFolder && !project.denyList ? foundBySetUp(project).filter(includes) : paths,
  }));
  problems.push(...selection.problems);
  if (parts.some(({ paths }) => paths.length > 0)) return parts;
  const loose =
    target !== undefined && isFolder && parts.length > 0 ? looseFilesIn(workspace.host, workspace.resolve(target)) : [];
  if (loose.length === 0) problems.push(...selection.unmatched);
  return parts.slice(0, 1).map(({ project }) => ({ project, paths: loose.map((file) => project.pathOf(file)) }));
}

function foundBySetUp(project: Project): readonly string[] {
  return discover(project.with({ draft: planSetUp(new Workspace(project.host, project.root)).text })).paths;
}

function looseFilesIn(host: Host, folder: string): string[] {
  const isRecording = (file: string): boolean => {
    const format = OWN_FILES.includes(basename(file)) ? undefined : formatNamedBy(file);
    return format?.name === 'yaml' ? withFile(file, () => looksLikeCassette(host, file)) : format !== undefined;
  };
  return withFile(folder, () => filesBelow(host, folder))
    .map((path) => join(folder, path))
    .filter(isRecording);
}

/** A project with no deny-list, under the rules that `init` would write to follow its recorders' side files. */
function withSideFiles(project: Project, paths: readonly string[]): Project {
  const additions = recorderAdditions(project, paths).filter(
    (each) => 'rule' in each && each.rule.kind === 'sideFiles',
  );
  return project.with({ draft: withAdditions(newDenyListText(), additions).text });
}

import { dirname } from 'node:path';
import { appendTo } from '../core/json/built-value';
import { discover, isDiscoverable } from './discovery';
import { isWithin } from './file-paths';
import { globTest } from './globs';
import { type Problem, ProblemError, problemWith, toProblem } from './problem';
import type { Project } from './project';
import type { Workspace } from './workspace';

/** The fixtures that a command works on in one project. */
export interface Part {
  readonly project: Project;
  /** The fixtures that are there, by path from the project's folder. */
  readonly paths: readonly string[];
  /** Whether a path, there or not, is among those that were asked for. */
  readonly includes: (path: string) => boolean;
  /** Whether the search for fixtures went wrong, so that an absent one may not really be gone. */
  readonly unsure: boolean;
}

/** The fixtures that a command works on. */
export interface Selection {
  readonly parts: readonly Part[];
  readonly problems: readonly Problem[];
  /** The files and folders that were asked for and hold no fixture. A guard that checks nothing must not pass. */
  readonly barren: readonly Problem[];
}

/** The fixtures at or below these files and folders; with none, those of the nearest project. Nested ones join in. */
export function selectFixtures(workspace: Workspace, targets: readonly string[] = []): Selection {
  const { host } = workspace;
  const scopes =
    targets.length > 0 ? targets.map((target) => workspace.resolve(target)) : [workspace.rootOf(workspace.folder)];
  const scopeSet = new Set(scopes);
  const folderScopes = scopes.filter((scope) => host.stat(scope)?.isFolder !== false);
  const roots = new Set(scopes.map((scope) => workspace.rootOf(host.stat(scope)?.isFolder ? scope : dirname(scope))));
  const parts: Part[] = [];
  const problems: Problem[] = [];
  for (const root of roots) {
    const project = openProject(workspace, root, problems);
    const found = discover(host, root, (path) => project?.isFixturePath(path) ?? false);
    const nested = workspace.config === undefined ? found.nestedRoots : [];
    for (const inner of nested) if (folderScopes.some((scope) => isWithin(scope, inner))) roots.add(inner);
    if (!project) continue;
    const doubts = [...found.problems, ...deadGlobs(project, found.paths)];
    problems.push(...doubts);
    const includes = (path: string): boolean => {
      const file = project.fileAt(path);
      return scopeSet.has(file) || folderScopes.some((scope) => isWithin(scope, file));
    };
    parts.push({ project, paths: found.paths.filter(includes), includes, unsure: doubts.length > 0 });
  }
  const barren = scopes.flatMap(
    (scope) => whyBarren(workspace, scope, parts, targets.length > 0, problems.length > 0) ?? [],
  );
  return { parts, problems, barren };
}

/** One file, if it is a fixture; quick, since it walks no folders. */
export function selectFixture(workspace: Workspace, file: string): Selection {
  const problems: Problem[] = [];
  const project = openProject(workspace, workspace.rootOf(dirname(file)), problems);
  const path = project?.pathOf(file) ?? '';
  if (!project?.isFixturePath(path) || !isDiscoverable(workspace.host, project.root, path))
    return { parts: [], problems, barren: [] };
  return {
    parts: [{ project, paths: [path], includes: (other) => other === path, unsure: false }],
    problems,
    barren: [],
  };
}

/** As `selectFixtures`, but a file that is named outright is taken even if it is no fixture. */
export function selectFiles(workspace: Workspace, targets: readonly string[]): Selection {
  const isFile = (target: string): boolean => workspace.host.stat(workspace.resolve(target))?.isFolder === false;
  const folders = targets.filter((target) => !isFile(target));
  const rest = folders.length > 0 || targets.length === 0 ? selectFixtures(workspace, folders) : undefined;
  const problems = [...(rest?.problems ?? [])];
  const parts = new Map(rest?.parts.map((part) => [part.project, part]));
  const named = new Map<Project, string[]>();
  for (const file of targets.filter(isFile).map((target) => workspace.resolve(target))) {
    const project = openProject(workspace, workspace.rootOf(dirname(file)), problems);
    if (project) appendTo(named, project, project.pathOf(file));
  }
  for (const [project, files] of named) {
    const paths = new Set([...(parts.get(project)?.paths ?? []), ...files]);
    parts.set(project, { project, paths: [...paths], includes: (path) => paths.has(path), unsure: false });
  }
  return { parts: [...parts.values()], problems, barren: rest?.barren ?? [] };
}

function openProject(workspace: Workspace, root: string, problems: Problem[]): Project | undefined {
  try {
    return workspace.projectAt(root);
  } catch (error) {
    const found = error instanceof ProblemError ? error.problems : [toProblem(root, error)];
    if (!problems.some(({ file }) => file === found[0].file)) problems.push(...found);
    return undefined;
  }
}

function deadGlobs({ denyList }: Project, paths: readonly string[]): Problem[] {
  return (denyList?.content.fixtures ?? []).flatMap((glob, index) => {
    if (!denyList || glob.startsWith('!') || paths.some(globTest(glob))) return [];
    return {
      file: denyList.file,
      ...denyList.positionOf(['fixtures', index]),
      reason: `the glob ${JSON.stringify(glob)} finds no fixture`,
    };
  });
}

function whyBarren(
  workspace: Workspace,
  scope: string,
  parts: readonly Part[],
  named: boolean,
  explained: boolean,
): Problem | undefined {
  const holds = (project: Project, paths: Iterable<string>): boolean => {
    const inside = project.pathOf(scope);
    const whole = isWithin(scope, project.root);
    for (const path of paths) if (whole || path === inside || path.startsWith(`${inside}/`)) return true;
    return false;
  };
  if (parts.some(({ project, paths }) => holds(project, paths))) return undefined;
  const found = workspace.host.stat(scope);
  if (!found) {
    // A fixture that was deleted can still be named, to check it or to drop its entry.
    const hasEntry = parts.some(({ project }) => holds(project, project.lock?.entries.keys() ?? []));
    return hasEntry ? undefined : problemWith(scope, 'no such file or folder');
  }
  if (explained) return undefined;
  const hint = 'fixtures are JSON files in folders such as fixtures/, or what "fixtures" in fixture-guard.jsonc names';
  return problemWith(scope, `${found.isFolder || !named ? 'no fixture found' : 'not a fixture'}; ${hint}`);
}

import { dirname } from 'node:path';
import { fileURLToPath } from 'node:url';
import { gatherRules, listRules, type Rules } from '../core/rules/rule';
import { diskHost } from '../node/disk-host';
import { DENY_LIST_NAME } from '../project/file-paths';
import type { Project } from '../project/project';
import { Workspace } from '../project/workspace';
import { printable } from '../report/safe-text';

/** The project that governs a path, as the command line would find it, and that path made absolute. */
export function projectAround(path: string | URL): { workspace: Workspace; project: Project; file: string } {
  const workspace = new Workspace(diskHost(), process.cwd());
  const file = workspace.resolve(typeof path === 'string' ? path : fileURLToPath(path));
  return {
    workspace,
    file,
    project: workspace.projectAt(workspace.rootOf(workspace.host.stat(file)?.isFolder ? file : dirname(file))),
  };
}

/** The rules that a project has for a path, as one object. */
export function rulesAt(path: string | URL): Rules {
  const { workspace, project, file } = projectAround(path);
  if (!project.denyList) throw new Error(`no ${DENY_LIST_NAME} governs ${printable(workspace.nameOf(file))}`);
  const isWhole = file === project.denyListFile || file === project.root;
  const sources = isWhole ? [project.denyList.content] : project.ruleSourcesFor(project.pathOf(file));
  const schemes = sources.flatMap(({ signedUrlSchemes = [] }) => signedUrlSchemes);
  const rules = gatherRules(sources.flatMap(listRules).filter(({ kind }) => kind !== 'sideFiles'));
  return structuredClone({ ...rules, ...(schemes.length > 0 && { signedUrlSchemes: schemes }) });
}

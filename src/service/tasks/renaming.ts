import { appendTo } from '../../core/json/collections';
import { DenyListFile } from '../../project/deny-list/file';
import { withRenamedPaths } from '../../project/deny-list/renames';
import { isWithin } from '../../project/file-paths';
import { unlessUnreadable } from '../../project/host';
import { asOnlyWriter } from '../../project/lock/entries';
import type { Project } from '../../project/project';
import type { Job } from '../job';

/** A file or folder that was renamed or moved. */
export type Rename = readonly [from: string, to: string];

/** A deny-list whose overrides followed a rename. */
export interface Followed {
  readonly denyListFile: string;
  /** The new text of one that has unsaved edits, which is for the editor to apply. */
  readonly draft?: string;
}

/** Makes the overrides that named some files or folders name them still. A move to another project is not followed. */
export function followRenames({ open }: Job, renames: readonly Rename[]): Followed[] {
  const byProject = new Map<Project, [string, string][]>();
  for (const [from, to] of renames) {
    const project = unlessUnreadable(() => open.workspaceOf(to).projectOf(to));
    if (!project?.denyList || !isWithin(project.root, from)) continue;
    const end = open.host.stat(to)?.isFolder ? '/' : '';
    appendTo(byProject, project, [project.pathOf(from) + end, project.pathOf(to) + end]);
  }
  return [...byProject].flatMap(([project, paths]): Followed | [] => {
    const { denyListFile, denyList } = project;
    const renamed = (text: string): string => withRenamedPaths(text, new Map(paths));
    if (!denyList || renamed(denyList.text) === denyList.text) return [];
    if (open.drafts.has(denyListFile)) return { denyListFile, draft: renamed(denyList.text) };
    asOnlyWriter(project, () => {
      const { text } = new DenyListFile(denyListFile, open.disk.read(denyListFile));
      open.disk.write([[denyListFile, renamed(text)]]);
    });
    return { denyListFile };
  });
}

import { selectFiles } from '../../project/fixtures/selection';
import { withFile } from '../../project/host';
import { type ScrubResult, scrubSelection } from '../../project/secrets/scrub';
import type { Job } from '../job';

/** Scrubs one fixture, or all in the open folders, and gives the folders in which that can be undone. */
export function scrub({ open, progress }: Job, file: string | undefined): ScrubResult & { folders: string[] } {
  const selections =
    file === undefined
      ? [...open.selections()]
      : [{ workspace: open.workspaceOf(file), selection: selectFiles(open.workspaceOf(file), [file]) }];
  const results = selections.map(({ workspace, selection }) => ({
    folder: workspace.folder,
    ...withFile(workspace.folder, () => scrubSelection(workspace, selection, progress)),
  }));
  const folders = results.flatMap(({ folder, scrubbed, canUndo }) => (canUndo && scrubbed.length > 0 ? folder : []));
  return {
    scrubbed: results.flatMap(({ scrubbed }) => scrubbed),
    count: results.reduce((sum, { count }) => sum + count, 0),
    filters: [...new Set(results.flatMap(({ filters }) => filters))],
    notes: results.flatMap(({ notes }) => notes),
    problems: results.flatMap(({ problems }) => problems),
    canUndo: folders.length > 0,
    folders,
  };
}

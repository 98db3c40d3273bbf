import { dirname } from 'node:path';
import { renamesOf } from '../project/check/pairing';
import { withDrafts } from '../project/draft-host';
import { isWithin } from '../project/file-paths';
import { selectFixtures, type Selection } from '../project/fixtures/selection';
import { type Host, unlessUnreadable } from '../project/host';
import { Workspace } from '../project/project';

/** The text of documents with unsaved edits, by file. */
export type Drafts = ReadonlyMap<string, string>;

/** Some fixtures of one open folder. */
export interface FolderSelection {
  readonly workspace: Workspace;
  readonly selection: Selection;
}

/** The folders that an editor has open, as they stand at one moment, with unsaved text laid over the disk. */
export class OpenFolders {
  readonly host: Host;
  private readonly workspaces = new Map<string, Workspace>();

  constructor(
    readonly disk: Host,
    readonly folders: readonly string[],
    readonly drafts: Drafts = new Map(),
  ) {
    this.host = drafts.size === 0 ? disk : withDrafts(disk, new Map(drafts));
  }

  /** The innermost open folder that holds a path. */
  folderOf(path: string): string | undefined {
    return this.folders.filter((folder) => isWithin(folder, path)).sort((a, b) => b.length - a.length)[0];
  }

  /** The workspace of a path. A file outside every open folder has its own folder for one. */
  workspaceOf(path: string): Workspace {
    const folder = this.folderOf(path) ?? dirname(path);
    const workspace = this.workspaces.get(folder) ?? new Workspace(this.host, folder);
    this.workspaces.set(folder, workspace);
    return workspace;
  }

  /** The fixtures of each open folder. Where folders nest, a fixture belongs to the innermost. */
  *selections(): Generator<FolderSelection> {
    for (const folder of this.folders) {
      const workspace = this.workspaceOf(folder);
      const { parts, problems } = selectFixtures(workspace, [folder]);
      const owned = parts.map((part) => {
        const isOwn = (path: string): boolean => this.folderOf(part.project.fileAt(path)) === folder;
        const includes = (path: string): boolean => part.includes(path) && isOwn(path);
        return this.folders.length === 1 ? part : { ...part, paths: part.paths.filter(isOwn), includes };
      });
      yield { workspace, selection: { parts: owned, problems, unmatched: [] } };
    }
  }

  /** The same folders, with other text for one file. */
  withDraft(file: string, text: string): OpenFolders {
    return new OpenFolders(this.disk, this.folders, new Map([...this.drafts, [file, text]]));
  }

  /** The same folders, with one file as it is saved. */
  withoutDraft(file: string): OpenFolders {
    return new OpenFolders(this.disk, this.folders, new Map([...this.drafts].filter(([other]) => other !== file)));
  }
}

/** One fixture, wherever it is, or some or all of those in the open folders. A renamed one goes by its new name. */
export function selectionsOf(open: OpenFolders, given: string | readonly string[] | undefined): FolderSelection[] {
  if (given === undefined) return [...open.selections()];
  if (typeof given === 'string') {
    const workspace = open.workspaceOf(given);
    return [{ workspace, selection: selectFixtures(workspace, [presentName(workspace, given)]) }];
  }
  const files = new Set(given.map((file) => presentName(open.workspaceOf(file), file)));
  return [...open.selections()].map(({ workspace, selection }) => {
    const parts = selection.parts.map((part) => {
      const includes = (path: string): boolean => files.has(part.project.fileAt(path)) && part.includes(path);
      return { ...part, paths: part.paths.filter(includes), includes };
    });
    return { workspace, selection: { ...selection, parts } };
  });
}

/** Dropping the entry of an old name alone would leave the new name with nothing to be compared with. */
function presentName(workspace: Workspace, file: string): string {
  const renamed = (): string | undefined => {
    const project = workspace.projectOf(file);
    const to = [...renamesOf(project)].find(([, from]) => from === project.pathOf(file))?.[0];
    return to && project.fileAt(to);
  };
  return workspace.host.stat(file) ? file : (unlessUnreadable(renamed) ?? file);
}

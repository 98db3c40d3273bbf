import { dirname, join, resolve } from 'node:path';
import { foldersUpFrom, isWithin, OWN_FILES, pathFrom, pathKey } from './file-paths';
import type { Host } from './host';
import { ProblemError, problemWith } from './problem';
import { Project } from './project';

/** The working folder of a command, or a folder open in the editor: it knows which project governs a file. */
export class Workspace {
  /** The deny-list that was named outright, if any; it then governs every file. */
  readonly config: string | undefined;
  private readonly projects = new Map<string, Project>();

  /** Projects are read once, so make a new workspace after a deny-list or lock changes. */
  constructor(
    readonly host: Host,
    readonly folder: string,
    config?: string,
  ) {
    this.config = config === undefined ? undefined : this.resolve(config);
  }

  resolve(path: string): string {
    return resolve(this.folder, path);
  }

  /** A file's path as reports show it. */
  nameOf(file: string): string {
    return pathFrom(this.folder, file) || '.';
  }

  /** The folder of the project that governs what is in `folder`. */
  rootOf(folder: string): string {
    if (this.config !== undefined) return dirname(this.config);
    const marked = this.markedRootOf(folder);
    return marked ?? (isWithin(this.folder, folder) ? this.folder : folder);
  }

  /** The project at a root. Throws a `ProblemError` for a bad deny-list. */
  projectAt(root: string): Project {
    let project = this.projects.get(pathKey(root));
    if (!project) this.projects.set(pathKey(root), (project = new Project(this.host, root, this.config)));
    if (this.config !== undefined && !project.denyList)
      throw new ProblemError([problemWith(this.config, 'no such deny-list')]);
    return project;
  }

  /** The project that governs a file. */
  projectOf(file: string): Project {
    return this.projectAt(this.rootOf(dirname(file)));
  }

  /** As `projectOf`, but a stray file that no deny-list governs takes the working folder's rules. */
  projectOfStray(file: string): Project {
    return this.projectAt(this.rootOf(this.markedRootOf(dirname(file)) ?? this.folder));
  }

  private markedRootOf(folder: string): string | undefined {
    return [...foldersUpFrom(folder)].find((above) => OWN_FILES.some((name) => this.host.stat(join(above, name))));
  }
}

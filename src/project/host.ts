/** The name under which a host reads standard input. */
export const STANDARD_INPUT = '-';

/** What a folder holds. A link to a file counts as a file; a link to a folder is left out of listings. */
export interface FolderEntry {
  readonly name: string;
  readonly isFolder: boolean;
}

/** Everything the project layer knows of the outside. It is synchronous; the editor runs it in a worker. */
export interface Host {
  /** `undefined` where nothing is there. Like every method, it throws where the system refuses. */
  stat(path: string): { readonly isFolder: boolean; readonly size: number } | undefined;
  list(folder: string): readonly FolderEntry[];
  read(file: string): Buffer;
  /** A file in pieces, for one that may not fit in memory. */
  chunks(file: string): Iterable<Buffer>;
  /** Replaces a file atomically. */
  write(file: string, text: string): void;
  /** Runs a short task while no other process runs one for the same file. */
  exclusively<Result>(file: string, task: () => Result): Result;
  /** Milliseconds from any fixed moment. */
  now(): number;
  /** Absent where git may not be run. */
  readonly git: Git | undefined;
}

/** A file's content as git stores it. */
export interface Blob {
  /** From the folder that was asked about, with `/`. */
  readonly path: string;
  readonly id: string;
}

/** Read-only questions to git about a folder. Each throws a `GitError` where git cannot answer. */
export interface Git {
  staged(folder: string, paths: readonly string[]): Blob[];
  /** The files of a commit; with no paths, all under the folder. */
  committed(folder: string, ref: string, paths: readonly string[]): Blob[];
  /** Every version of these files, newest first. */
  history(folder: string, paths: readonly string[]): Blob[];
  /** The blobs' bytes in the order asked; `undefined` for one that this clone lacks, or that is past 2 GiB. */
  read(folder: string, ids: readonly string[]): Iterable<Buffer | undefined>;
  /** The commit where HEAD left `ref`, if they share one. */
  forkPoint(folder: string, ref: string): string | undefined;
  branches(folder: string): string[];
  isShallow(folder: string): boolean;
}

/** Git could not answer; the message says why, in plain words. */
export class GitError extends Error {}

/** The host's git. Throws a `GitError` where it may not be run. */
export function gitOf({ git }: Host): Git {
  if (!git) throw new GitError('git is not run in an untrusted workspace');
  return git;
}

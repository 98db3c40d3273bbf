import type { Git } from './git/git';

/** The name under which a host reads standard input. */
export const STANDARD_INPUT = '-';

/** What a folder holds. A link to a file counts as a file. */
export interface FolderEntry {
  readonly name: string;
  readonly kind: 'file' | 'folder' | 'linked folder';
}

/** A file's new content; `undefined` removes the file. */
export type FileWrite = readonly [file: string, content: string | Uint8Array | undefined];

/** Everything the project layer knows of the outside. It is synchronous; the editor runs it in a worker. */
export interface Host {
  /** `undefined` where nothing is there. Like every method, it throws where the system refuses. */
  stat(path: string): { readonly isFolder: boolean; readonly size: number } | undefined;
  list(folder: string): readonly FolderEntry[];
  read(file: string): Buffer;
  /** A file in pieces, for one that may not fit in memory. */
  chunks(file: string): Iterable<Buffer>;
  /** Where a path leads once its links are followed, whether or not anything is there. */
  realPath(path: string): string;
  /** Replaces each file whole. Unless all of them can be written, none is touched. */
  write(files: readonly FileWrite[]): void;
  /** Runs a short task while no other process runs one for the same file. */
  exclusively<Result>(file: string, task: () => Result): Result;
  /** Milliseconds from any fixed moment. */
  now(): number;
  /** Absent where git may not be run. */
  readonly git: Git | undefined;
}

/** Told how much of some work is done. It may throw to cancel the work. */
export type Progress = (done: number, total: number) => void;

/** The items of a list, each told to a progress as it is taken. */
export function* counting<Item>(items: readonly Item[], progress: Progress | undefined): Generator<Item> {
  for (const [index, item] of items.entries()) {
    progress?.(index, items.length);
    yield item;
  }
}

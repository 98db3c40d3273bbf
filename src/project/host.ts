import type { Limits } from '../core/diff/place';
import type { FileNotes } from '../core/explain/explainer';
import type { FileFormat } from '../core/formats/file-format';
import { InputError } from '../core/json/input';
import type { Rules } from '../core/rules/rule';

/** The name under which a host reads standard input. */
export const STANDARD_INPUT = '-';

/** What a folder holds. A link to a file counts as a file. */
export interface FolderEntry {
  readonly name: string;
  readonly kind: 'file' | 'folder' | 'linked folder';
}

/** What a file is, beside its bytes. */
export interface FileTraits {
  /** Its permissions. */
  readonly mode?: number | undefined;
  /** Where it points, if it is a link. */
  readonly link?: string | undefined;
}

/** A file's new content; `undefined` removes the file, unless a link is to take its place. It keeps its mode by default. */
export type FileWrite = readonly [file: string, content: string | Uint8Array | undefined, traits?: FileTraits];

/** Everything the project layer knows of the outside. It is synchronous; the editor runs it in a worker. */
export interface Host {
  /** `undefined` where nothing is there. Like every method, it throws where the system refuses. */
  stat(path: string): { readonly isFolder: boolean; readonly size: number } | undefined;
  /** Of what is at a path itself, even a link that leads nowhere. */
  traitsOf(path: string): FileTraits | undefined;
  list(folder: string): readonly FolderEntry[];
  read(file: string): Buffer;
  /** As `read`, for a fixture. A host that serves one run may read it once, and give the same bytes each time. */
  readOnce(file: string): Buffer;
  /** A file in pieces, for one that may not fit in memory. */
  chunks(file: string): Iterable<Buffer>;
  /** Where a path leads once its links are followed, whether or not anything is there. */
  realPath(path: string): string;
  /** Replaces each file whole. Unless all of them can be written, none is touched. */
  write(files: readonly FileWrite[]): void;
  /** Runs a short task while no other process runs one for the same file. */
  exclusively<Result>(file: string, task: () => Result): Result;
  /** Absent where git may not be run. */
  readonly git: Git | undefined;
  /** The cache of the repository that a folder is in. */
  cacheOf(folder: string): Cache | undefined;
}

/** Keeps what was derived from fixtures, by a hash of all that it depends on. It may forget anything at any time. */
export interface Cache {
  get(key: string): string | undefined;
  set(key: string, value: string): void;
  /** Has the other cores do some of these jobs, in order, and set what they find. */
  readAhead(jobs: readonly ReadingJob[]): void;
  /** What a job with an earlier version found. It holds values, so it is never stored. */
  takeExplained(key: string): FileNotes | undefined;
}

/** All that another thread needs to read a fixture. */
export interface ReadingJob {
  readonly key: string;
  readonly bytes: Uint8Array;
  readonly format: FileFormat['name'];
  readonly rules: readonly Rules[];
  readonly wantsWarnings: boolean;
  /** A version to explain it against, with the fixture's name in reports. */
  readonly earlier?: {
    readonly key: string;
    readonly bytes: Uint8Array;
    readonly name: string;
    readonly limits: Partial<Limits>;
  };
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

/** A path as git knows it. */
export interface GitPath {
  /** From the folder that was asked about, with `/`. */
  readonly path: string;
  /** `away` is a file that a sparse checkout may have left out. */
  readonly kind: 'file' | 'untracked' | 'link' | 'repository' | 'away';
}

/** A path with its content as git stores it. For a submodule, `id` is a commit. */
export interface Blob extends GitPath {
  readonly id: string;
  /** Asks git whether `git add -N` put it in the index, so that no commit would hold it. Absent where it cannot be so. */
  readonly isOnlyIntended?: (() => boolean) | undefined;
}

/** Read-only questions to git about a folder. Each throws a `GitError` where git cannot answer. */
export interface Git {
  /** The top of the work tree, and the folder of git's own files. */
  locate(folder: string): { readonly top: string; readonly gitFolder: string };
  /** What is tracked below a folder, or could be. It is `undefined` for a folder that git ignores. */
  workTree(folder: string): GitPath[] | undefined;
  /** The whole repository as a commit has it, or with none, as the index does. What a partial clone left out is `away`. */
  tree(folder: string, commit?: string): Blob[];
  /** Every version of these files or folders, newest first; with `commits`, only in so many that lead to HEAD. */
  history(folder: string, paths: readonly string[], commits?: number): (Blob & { readonly commit: string })[];
  /** The blobs' content, in order; `undefined` for one that this clone lacks, or that is past 2 GiB. */
  read(folder: string, blobs: readonly Blob[]): Iterable<Buffer | undefined>;
  /** A blob as a checkout would write it, line ends included. */
  checkedOut(folder: string, blob: Blob): Buffer;
  /** The commit where HEAD left `ref`, or the one that `ref` names if they share none. A shallow clone may not know. */
  forkPoint(folder: string, ref: string): string;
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

/** The answer to a question, or `undefined` where git has none. */
export function ifGitAnswers<Answer>(question: () => Answer): Answer | undefined {
  try {
    return question();
  } catch (error) {
    if (error instanceof GitError) return undefined;
    throw error;
  }
}

const SYSTEM_REASONS: Readonly<Record<string, string | undefined>> = {
  ENOENT: 'no such file or folder',
  ENOTDIR: 'no such file or folder',
  EACCES: 'permission denied',
  EPERM: 'permission denied',
  EISDIR: 'this is a folder, not a file',
  ELOOP: 'its links form a loop',
  EROFS: 'the disk is read-only',
  ENOSPC: 'the disk is full',
  EDQUOT: 'the disk quota is used up',
  EFBIG: 'the file would be past the size that this system allows',
  ERR_FS_FILE_TOO_LARGE: 'the document is past the limit of 2 GiB',
  ERR_STRING_TOO_LONG: 'a string in it is past the limit of 512 MiB',
};

/** Why we could not tell: bad input, bad rules or a file out of reach. */
export interface Problem {
  /** Absolute. */
  readonly file: string;
  readonly line: number;
  readonly column: number;
  readonly reason: string;
}

/** Problems that end a command. */
export class ProblemError extends Error {
  constructor(readonly problems: readonly Problem[]) {
    super(problems.map(({ file, line, column, reason }) => `${file}:${line}:${column}: ${reason}`).join('\n'));
  }
}

/** A problem with a file as a whole. */
export function problemWith(file: string, reason: string): Problem {
  return { file, line: 1, column: 1, reason };
}

/** The problem that an error in handling `file` stands for. An error of our own making is thrown on. */
export function toProblem(file: string, error: unknown): Problem {
  if (error instanceof ProblemError) return error.problems[0];
  if (error instanceof InputError) {
    const { line, column, reason, earlier } = error;
    return { file, line, column, reason: earlier ? `${reason}, first at ${earlier.line}:${earlier.column}` : reason };
  }
  if (error instanceof GitError) return problemWith(file, error.message);
  const { code, message } = error as { code?: unknown; message: string };
  if (typeof code !== 'string') throw error;
  return problemWith(file, SYSTEM_REASONS[code] ?? message);
}

/** Runs a task on a file, and throws a `ProblemError` that names the file if the task fails. */
export function withFile<Result>(file: string, task: () => Result): Result {
  try {
    return task();
  } catch (error) {
    throw error instanceof ProblemError ? error : new ProblemError([toProblem(file, error)]);
  }
}

/** The result of a task, or `undefined` where what it reads is bad or out of reach. */
export function unlessUnreadable<Result>(task: () => Result): Result | undefined {
  try {
    return task();
  } catch (error) {
    toProblem('', error);
    return undefined;
  }
}

import type { Host } from '../host';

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
}

/** Read-only questions to git about a folder. Each throws a `GitError` where git cannot answer. */
export interface Git {
  /** The top of the work tree, and the folder of git's own files. */
  locate(folder: string): { readonly top: string; readonly gitFolder: string };
  /** What is tracked below a folder, or could be. It is `undefined` for a folder that git ignores. */
  workTree(folder: string): GitPath[] | undefined;
  /** The whole repository as a commit has it, or with none, as the index does. */
  tree(folder: string, commit?: string): Blob[];
  /** Every version of these files, newest first. */
  history(folder: string, paths: readonly string[]): (Blob & { readonly commit: string })[];
  /** The blobs' content, in order; `undefined` for one that this clone lacks, or that is past 2 GiB. */
  read(folder: string, blobs: readonly Blob[]): Iterable<Buffer | undefined>;
  /** A blob as a checkout would write it, line ends included. */
  checkedOut(folder: string, blob: Blob): Buffer;
  /** The commit where HEAD left `ref`, or the one that `ref` names if they share none. */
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

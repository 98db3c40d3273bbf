import { InputError } from '../core/json/input-error';
import { GitError } from './host';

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

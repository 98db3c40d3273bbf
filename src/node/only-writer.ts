import { mkdirSync, rmSync, statSync } from 'node:fs';
import { ProblemError, problemWith } from '../project/problem';

/** A writer holds the folder for milliseconds, so one this old was left by a process that was killed. */
const ABANDONED_AFTER_MS = 5000;
const PATIENCE_MS = 30_000;

/** Runs a short task while holding a folder beside a file, which only one process at a time can make. */
export function exclusively<Result>(file: string, task: () => Result): Result {
  const folder = `${file}.lock`;
  for (const deadline = Date.now() + PATIENCE_MS; !take(folder);) {
    if (Date.now() > deadline) throw new ProblemError([problemWith(file, 'another process is still writing it')]);
    const takenAt = statSync(folder, { throwIfNoEntry: false })?.mtimeMs ?? Infinity;
    if (Date.now() - takenAt > ABANDONED_AFTER_MS) rmSync(folder, { recursive: true, force: true });
    else Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 20);
  }
  try {
    return task();
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

function take(folder: string): boolean {
  try {
    mkdirSync(folder);
    return true;
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'EEXIST') return false;
    throw error;
  }
}

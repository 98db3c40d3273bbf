import { chmodSync, mkdirSync, realpathSync, renameSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { type FileWrite, ProblemError, problemWith, withFile } from '../project/host';

/**
 * Writes every file beside its place, and only then moves them in. The packages for this take a short write for a
 * whole one, and install signal handlers that keep Ctrl-C from ending a program.
 */
export function writeWhole(files: readonly FileWrite[]): void {
  const staged = new Map<string, string>();
  try {
    for (const [file, content] of files) {
      if (content === undefined) continue;
      withFile(file, () => {
        const target = realPath(file);
        const draft = join(dirname(target), `.fixture-guard-${process.pid}-${Math.random().toString(36).slice(2)}.tmp`);
        const mode = statSync(target, { throwIfNoEntry: false })?.mode;
        staged.set(draft, target);
        mkdirSync(dirname(target), { recursive: true });
        writeFileSync(draft, content, { flag: 'wx', flush: true, mode });
        if (mode !== undefined) chmodSync(draft, mode);
      });
    }
    for (const [draft, target] of staged) withFile(target, () => renameSync(draft, target));
    for (const [file, content] of files) if (content === undefined) rmSync(file, { force: true });
  } finally {
    for (const draft of staged.keys()) rmSync(draft, { force: true });
  }
}

/** Where a path leads once its links are followed, whether or not anything is there. */
export function realPath(path: string): string {
  try {
    return realpathSync(path);
  } catch (error) {
    if (dirname(path) === path) throw error;
    return join(realPath(dirname(path)), basename(path));
  }
}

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

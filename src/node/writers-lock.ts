import { lstatSync, mkdirSync, rmSync, utimesSync } from 'node:fs';
import { ProblemError, problemWith, withFile } from '../project/host';
import { pause, whenReleased } from './waiting';

/** A writer renews its folder after each file, so one that stood still this long was left by a process that was killed. */
const ABANDONED_AFTER_MS = 5000;
/** Long enough for several writers before us, and for one that was killed. */
const PATIENCE_MS = 30_000;

const held = new Set<string>();

/** Runs a task while holding a folder beside a file, which only one process at a time can make. */
export function exclusively<Result>(file: string, task: () => Result): Result {
  const folder = `${file}.lock`;
  waitFor(folder);
  held.add(folder);
  try {
    return task();
  } finally {
    held.delete(folder);
    remove(folder);
  }
}

/** Shows those who wait that this writer is still at work. */
export function renewLocks(): void {
  for (const folder of held) utimesSync(folder, new Date(), new Date());
}

function waitFor(folder: string): void {
  const start = performance.now();
  let seen = { renewedAt: NaN, since: start };
  while (!take(folder)) {
    const now = performance.now();
    if (now - start > PATIENCE_MS)
      throw new ProblemError([problemWith(folder, 'another process holds this lock; if none is running, remove it')]);
    const renewedAt = lstatSync(folder, { throwIfNoEntry: false })?.mtimeMs;
    if (renewedAt === undefined) continue;
    if (renewedAt !== seen.renewedAt) seen = { renewedAt, since: now };
    // Another machine's clock may have put its time in the future, so the time that we have watched it counts too.
    if (Math.max(Date.now() - renewedAt, now - seen.since) > ABANDONED_AFTER_MS) remove(folder);
    else pause();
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

function remove(folder: string): void {
  withFile(folder, () => whenReleased(() => rmSync(folder, { recursive: true, force: true })));
}

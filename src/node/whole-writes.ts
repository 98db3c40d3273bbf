import { chmodSync, mkdirSync, realpathSync, renameSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import type { FileWrite } from '../project/host';
import { withFile } from '../project/problem';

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

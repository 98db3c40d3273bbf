import { chmodSync, mkdirSync, realpathSync, renameSync, rmSync, statSync, symlinkSync, writeFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { type FileWrite, withFile } from '../project/host';
import { whenReleased } from './waiting';
import { renewLocks } from './writers-lock';

/**
 * Writes every file beside its place, and only then moves them in. The packages for this take a short write for a
 * whole one, and install signal handlers that keep Ctrl-C from ending a program.
 */
export function writeWhole(files: readonly FileWrite[]): void {
  const staged = new Map<string, string>();
  const removed: string[] = [];
  try {
    for (const [file, content, { mode, link } = {}] of files) {
      if (content === undefined && link === undefined) removed.push(file);
      else
        withFile(file, () => {
          const target = link === undefined ? realPath(file) : file;
          const draft = join(
            dirname(target),
            `.fixture-guard-${process.pid}-${Math.random().toString(36).slice(2)}.tmp`,
          );
          staged.set(draft, target);
          mkdirSync(dirname(target), { recursive: true });
          if (link !== undefined) symlinkSync(link, draft);
          else writeDraft(draft, content ?? '', mode ?? statSync(target, { throwIfNoEntry: false })?.mode);
        });
      renewLocks();
    }
    for (const [draft, target] of staged) change(target, () => renameSync(draft, target));
    for (const file of removed) change(file, () => rmSync(file, { force: true }));
  } finally {
    for (const draft of staged.keys()) rmSync(draft, { force: true });
  }
}

function writeDraft(draft: string, content: string | Uint8Array, mode: number | undefined): void {
  writeFileSync(draft, content, { flag: 'wx', flush: true, mode });
  // The umask has had its say in the mode.
  if (mode !== undefined) chmodSync(draft, mode);
}

function change(file: string, step: () => void): void {
  withFile(file, () => whenReleased(step));
  renewLocks();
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

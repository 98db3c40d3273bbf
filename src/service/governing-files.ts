import { basename } from 'node:path';
import { DENY_LIST_NAME, LOCK_NAME } from '../project/file-paths';

const NAMES: ReadonlySet<string> = new Set([DENY_LIST_NAME, LOCK_NAME, '.gitignore']);

/** Whether a change to this file can change the verdict on any fixture. */
export function isGoverning(path: string): boolean {
  return NAMES.has(basename(path));
}

/** Whether a path names a deny-list. */
export function isDenyList(path: string): boolean {
  return basename(path) === DENY_LIST_NAME;
}

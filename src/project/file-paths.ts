import platformPath, { dirname, type PlatformPath } from 'node:path';
import { basename } from 'node:path';

/** The deny-list's file name. */
export const DENY_LIST_NAME = 'fixture-guard.jsonc';

/** The lock's file name. */
export const LOCK_NAME = 'fixture-guard.lock.json';
/** The files that make a folder a project. */
export const OWN_FILES: readonly string[] = [DENY_LIST_NAME, LOCK_NAME];

/** The way from a folder to a file, with `/` on every system. */
export function pathFrom(folder: string, file: string, path: PlatformPath = platformPath): string {
  const plain = file.startsWith(folder + path.sep) ? file.slice(folder.length + 1) : path.relative(folder, file);
  return withSlashes(plain, path);
}

/** A path or a glob that was typed on this system, as a deny-list spells it. */
export function withSlashes(typed: string, { sep }: PlatformPath = platformPath): string {
  return sep === '/' ? typed : typed.replaceAll(sep, '/');
}

/** Whether a path is a folder itself or lies below it. */
export function isWithin(folder: string, file: string, path: PlatformPath = platformPath): boolean {
  const way = pathFrom(folder, file, path);
  return way !== '..' && !way.startsWith('../') && !path.isAbsolute(way);
}

/** Text that is equal for all spellings of one path: Windows and macOS overlook case, and macOS how accents are made. */
export function pathKey(path: string, platform: NodeJS.Platform = process.platform): string {
  if (platform === 'win32') return path.toLowerCase();
  return platform === 'darwin' ? path.normalize().toLowerCase() : path;
}

/** A folder, then each folder above it. */
export function* foldersUpFrom(folder: string): Generator<string> {
  yield folder;
  for (let at = folder; dirname(at) !== at;) yield (at = dirname(at));
}

/** Whether a change to this file can change the verdict on any fixture. */
export function isGoverning(path: string): boolean {
  return [...OWN_FILES, '.gitignore'].includes(basename(path));
}

/** Whether a path names a deny-list. */
export function isDenyList(path: string): boolean {
  return basename(path) === DENY_LIST_NAME;
}

import { dirname, isAbsolute, relative, sep } from 'node:path';

/** The deny-list's file name. */
export const DENY_LIST_NAME = 'fixture-guard.jsonc';

/** The lock's file name. */
export const LOCK_NAME = 'fixture-guard.lock.json';

/** The way from a folder to a file, with `/` on every system. */
export function pathFrom(folder: string, file: string): string {
  const plain = file.startsWith(folder + sep) ? file.slice(folder.length + 1) : relative(folder, file);
  return sep === '/' ? plain : plain.replaceAll(sep, '/');
}

/** Whether a path is a folder itself or lies below it. */
export function isWithin(folder: string, path: string): boolean {
  const way = pathFrom(folder, path);
  return way !== '..' && !way.startsWith('../') && !isAbsolute(way);
}

/** A folder, then each folder above it. */
export function* foldersUpFrom(folder: string): Generator<string> {
  yield folder;
  for (let at = folder; dirname(at) !== at;) yield (at = dirname(at));
}

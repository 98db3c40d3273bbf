import { folderOf, foldersOf } from '../../core/text/file-names';

type Rename = readonly [from: string, to: string];

/**
 * The folders that were renamed whole, given some files' old and new paths. `staying` are the accepted fixtures that
 * kept their paths: a folder that still holds one was not renamed, and one that held one is not new.
 */
export function renamedFolders(files: readonly Rename[], staying: readonly string[]): Map<string, string> {
  const inUse = new Set(staying.flatMap(foldersOf));
  const candidates = new Map(files.flatMap(([from, to]) => foldersAlong(folderOf(from), folderOf(to))));
  const isWhole = ([from, to]: Rename): boolean =>
    !inUse.has(from) && !inUse.has(to) && files.every(([old, fresh]) => old.startsWith(from) === fresh.startsWith(to));
  return new Map([...candidates].filter(isWhole));
}

/** `a/x/` to `b/x/` may be a rename of just that folder, or of `a/` to `b/`. */
function foldersAlong(from: string, to: string): Rename[] {
  if (from === to || from === '' || to === '') return [];
  const [fromAbove, toAbove] = [from, to].map((folder) => folderOf(folder.slice(0, -1)));
  const hasSameName = from.slice(fromAbove.length) === to.slice(toAbove.length);
  return [[from, to], ...(hasSameName ? foldersAlong(fromAbove, toAbove) : [])];
}

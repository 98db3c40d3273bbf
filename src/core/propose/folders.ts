import { appendTo } from '../json/built-value';
import { compareText } from '../json/key-order';

/** Shortens a list of files: several give way to their folder, where that holds none of the files to `avoid`. */
export function foldIntoFolders(files: readonly string[], avoid: readonly string[]): string[] {
  const closed = new Set(avoid.flatMap(foldersOf));
  const byFolder = new Map<string, string[]>();
  for (const file of files) appendTo(byFolder, foldersOf(file).find((folder) => !closed.has(folder)) ?? file, file);
  const folded = [...byFolder.values()].map(([first, ...rest]) => {
    return rest.length === 0
      ? first
      : (foldersOf(first).findLast((folder) => rest.every((file) => file.startsWith(folder))) ?? first);
  });
  return folded.sort(compareText);
}

/** Outermost first, each with its final `/`. */
function foldersOf(file: string): string[] {
  return [...file.matchAll(/\//g)].map(({ index }) => file.slice(0, index + 1));
}

import { appendTo } from '../json/collections';
import { compareText } from '../json/key-order';
import { folderOf, foldersOf } from '../text/file-names';

/** The fixtures that a rule is limited to. Paths are plain, and one that ends in `/` is a folder. */
export type Scope =
  | { readonly only: readonly string[] }
  | { readonly except: readonly string[] }
  /** The files of every folder of this name. */
  | { readonly inFolders: string };

/** How many paths a scope adds to a deny-list. */
export function lengthOfScope(scope: Scope): number {
  return 'only' in scope ? scope.only.length : 'except' in scope ? scope.except.length : 0;
}

/** The shortest way to take in the files that need a rule and none that it would harm. */
export function shortestScope(needed: readonly string[], harmed: readonly string[]): Scope {
  const inFolders = sharedFolderName(needed);
  if (
    inFolders !== undefined &&
    new Set(needed.map(folderOf)).size > 1 &&
    !harmed.some((file) => folderNameOf(file) === inFolders)
  )
    return { inFolders };
  const [only, except] = [foldIntoFolders(needed, harmed), foldIntoFolders(harmed, needed)];
  // A list of exceptions also covers the fixtures that are yet to be recorded.
  return except.length < only.length ? { except } : { only };
}

/** Whether a scope takes in a file. */
export function isInScope(scope: Scope, file: string): boolean {
  const takes = (path: string): boolean => (path.endsWith('/') ? file.startsWith(path) : file === path);
  return 'only' in scope
    ? scope.only.some(takes)
    : 'except' in scope
      ? !scope.except.some(takes)
      : folderNameOf(file) === scope.inFolders;
}

/** The name that the folders of all these files have, if they share one. */
export function sharedFolderName(files: readonly string[]): string | undefined {
  const names = new Set(files.map(folderNameOf));
  return names.size === 1 ? [...names][0] : undefined;
}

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

function folderNameOf(file: string): string | undefined {
  return file.split('/').at(-2);
}

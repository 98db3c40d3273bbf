import { join } from 'node:path';
import ignore, { type Ignore } from 'ignore';
import { compareText } from '../core/json/key-order';
import { DENY_LIST_NAME, foldersUpFrom, LOCK_NAME, pathFrom } from './file-paths';
import type { PathTest } from './globs';
import type { Host } from './host';
import { type Problem, toProblem } from './problem';

// The last is the folder that a writer holds for a moment, and that may be gone before it is entered.
const NEVER_ENTERED: ReadonlySet<string> = new Set(['node_modules', '.git', `${LOCK_NAME}.lock`]);

/** What a walk from a project's folder found. */
export interface Found {
  /** From that folder, sorted. */
  readonly paths: string[];
  /** Folders with a deny-list of their own, which the walk does not enter. */
  readonly nestedRoots: string[];
  readonly problems: Problem[];
}

/** One .gitignore, and the folder that its patterns start from. */
interface IgnoreFile {
  readonly folder: string;
  readonly patterns: Ignore;
}

/** Finds the wanted files of one project, passing over what git ignores. */
export function discover(host: Host, root: string, wanted: PathTest): Found {
  const found: Found = { paths: [], nestedRoots: [], problems: [] };
  const walk = (folder: string, prefix: string, above: readonly IgnoreFile[]): void => {
    try {
      const entries = host.list(folder);
      if (prefix !== '' && entries.some(({ name }) => name === DENY_LIST_NAME)) {
        found.nestedRoots.push(folder);
        return;
      }
      const ignores = entries.some(({ name }) => name === '.gitignore')
        ? [...above, ...ignoreFileIn(host, folder)]
        : above;
      for (const { name, isFolder } of entries) {
        if (NEVER_ENTERED.has(name) || !(isFolder || wanted(prefix + name))) continue;
        if (ignores.length > 0 && isIgnored(ignores, join(folder, name), isFolder)) continue;
        if (isFolder) walk(join(folder, name), `${prefix}${name}/`, ignores);
        else found.paths.push(prefix + name);
      }
    } catch (error) {
      found.problems.push(toProblem(folder, error));
    }
  };
  walk(root, '', ignoresAbove(host, root));
  found.paths.sort(compareText);
  found.nestedRoots.sort(compareText);
  return found;
}

/** Whether a walk from `root` would reach this path, told without the walk. */
export function isDiscoverable(host: Host, root: string, path: string): boolean {
  const names = path.split('/');
  const ignores = ignoresAbove(host, root);
  let at = root;
  return names.every((name, index) => {
    if (index > 0 && host.stat(join(at, DENY_LIST_NAME))) return false;
    ignores.push(...ignoreFileIn(host, at));
    at = join(at, name);
    return name !== '..' && !NEVER_ENTERED.has(name) && !isIgnored(ignores, at, index < names.length - 1);
  });
}

/** Every wanted file below a folder that someone named outright, ignored by git or not. */
export function filesBelow(host: Host, folder: string, wanted: PathTest, prefix = ''): string[] {
  return host.list(folder).flatMap(({ name, isFolder }) => {
    if (!isFolder) return wanted(prefix + name) ? [prefix + name] : [];
    return NEVER_ENTERED.has(name) ? [] : filesBelow(host, join(folder, name), wanted, `${prefix}${name}/`);
  });
}

/** What the repository around a project ignores. A project that is itself ignored is not part of that repository. */
function ignoresAbove(host: Host, root: string): IgnoreFile[] {
  const folders = [...foldersUpFrom(root)];
  const top = folders.findIndex((folder) => host.stat(join(folder, '.git')));
  if (top < 0) return [];
  const ignores = ignoreFileIn(host, folders[top], '.git/info/exclude');
  for (let index = top; index > 0; index--) {
    ignores.push(...ignoreFileIn(host, folders[index]));
    if (isIgnored(ignores, folders[index - 1], true)) return [];
  }
  return ignores;
}

function ignoreFileIn(host: Host, folder: string, name = '.gitignore'): IgnoreFile[] {
  const file = join(folder, name);
  if (!host.stat(file)) return [];
  return [
    { folder, patterns: ignore({ ignorecase: false, allowRelativePaths: true }).add(host.read(file).toString()) },
  ];
}

/** The nearest .gitignore that speaks of a path decides. */
function isIgnored(ignores: readonly IgnoreFile[], path: string, isFolder: boolean): boolean {
  for (const { folder, patterns } of ignores.toReversed()) {
    const { ignored, unignored } = patterns.test(pathFrom(folder, path) + (isFolder ? '/' : ''));
    if (ignored || unignored) return ignored;
  }
  return false;
}

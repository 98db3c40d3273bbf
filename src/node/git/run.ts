import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import platformPath, { type PlatformPath } from 'node:path';
import { foldersUpFrom } from '../../project/file-paths';
import { GitError } from '../../project/host';

// A partial clone would fetch what it lacks, and a committed folder could pose as git's own, with a cache in it.
const SETTINGS = [
  'safe.bareRepository=explicit',
  'protocol.allow=never',
  'core.fsmonitor=false',
  'log.showSignature=false',
  'log.follow=false',
];

let program: string | undefined;

/** Runs git in a folder and gives what it printed. Throws a `GitError`. */
export function runGit(folder: string, words: readonly string[], input?: string): Buffer {
  program ??= gitCandidates(process.env.PATH ?? '', platformPath).find((file) => existsSync(file));
  if (program === undefined) throw new GitError('git is not installed');
  const options = [...SETTINGS.flatMap((setting) => ['-c', setting]), '--literal-pathspecs'];
  const { error, status, stdout, stderr } = spawnSync(program, [...options, ...words], {
    cwd: folder,
    env: environmentFor(folder),
    input,
    maxBuffer: Infinity,
    windowsHide: true,
  });
  if (status === 0) return stdout;
  const said = error?.message ?? stderr.toString().split('\n')[0];
  throw new GitError(
    said.includes('not a git repository') ? 'this folder is not in a git repository' : `git says: ${said}`,
  );
}

/** Where git may be installed. Left to itself, Windows would first run a `git.exe` in the project's own folder. */
export function gitCandidates(searchPath: string, path: PlatformPath): string[] {
  const folders = searchPath.split(path.delimiter).map((folder) => folder.replaceAll('"', ''));
  return folders.flatMap((folder) =>
    path.isAbsolute(folder) ? path.join(folder, path.sep === '/' ? 'git' : 'git.exe') : [],
  );
}

/** A hook's variables describe one repository from its top. Only its index carries over, and only within it. */
function environmentFor(folder: string): NodeJS.ProcessEnv {
  const { GIT_INDEX_FILE: index } = process.env;
  const topOf = (start: string): string | undefined =>
    [...foldersUpFrom(start)].find((above) => existsSync(platformPath.join(above, '.git')));
  return {
    ...process.env,
    GIT_DIR: undefined,
    GIT_WORK_TREE: undefined,
    GIT_INDEX_FILE: index && topOf(folder) === topOf(process.cwd()) ? index : undefined,
    GIT_OPTIONAL_LOCKS: '0',
    GIT_NO_LAZY_FETCH: '1',
    LC_ALL: 'C',
  };
}

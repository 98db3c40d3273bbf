import { spawnSync } from 'node:child_process';
import { existsSync, statSync } from 'node:fs';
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

let preferred: readonly string[] = [];
let program: string | undefined;

/** Names the programs to try before those on the search path, as VS Code's `git.path` does. */
export function preferGit(programs: readonly string[]): void {
  preferred = programs.filter((file) => platformPath.isAbsolute(file));
  program = undefined;
}

/** Runs git in a folder and gives what it printed. Throws a `GitError`. */
export function runGit(folder: string, words: readonly string[], input?: string): Buffer {
  program ??= [...preferred, ...gitCandidates(process.env, platformPath)].find(isProgram);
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
export function gitCandidates(environment: NodeJS.ProcessEnv, path: PlatformPath): string[] {
  // Windows spells it `Path`, and only the main thread's environment overlooks case.
  const name = Object.keys(environment).find((key) => (path.sep === '/' ? key : key.toUpperCase()) === 'PATH');
  const searchPath = environment[name ?? 'PATH'] ?? '';
  const folders = searchPath.split(path.delimiter).map((folder) => folder.replaceAll('"', ''));
  return folders.flatMap((folder) =>
    path.isAbsolute(folder) ? path.join(folder, path.sep === '/' ? 'git' : 'git.exe') : [],
  );
}

function isProgram(file: string): boolean {
  return existsSync(file) && statSync(file).isFile();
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

import { resolve } from 'node:path';
import { slices } from '../../core/json/collections';
import { type Blob, type Git, GitError, type GitPath, ifGitAnswers } from '../../project/host';
import { checkedOut, readBlobs } from './blobs';
import { runGit } from './run';

// Command lines are short on Windows.
const PATHS_PER_CALL = 100;
const KINDS: Readonly<Record<string, GitPath['kind'] | undefined>> = { 120000: 'link', 160000: 'repository' };
const LOG = '--root --raw -z --no-abbrev --no-renames --relative --format=%H'.split(' ');

/** Git as the installed program answers. */
export const gitProgram: Git = {
  locate(folder) {
    const [gitFolder, wayUp] = textOf(folder, 'rev-parse', '--absolute-git-dir', '--show-cdup').split('\n');
    return { top: resolve(folder, wayUp), gitFolder };
  },
  workTree,
  tree,
  history: (folder, paths, commits) =>
    slices(paths, PATHS_PER_CALL).flatMap((batch) => history(folder, batch, commits)),
  read: readBlobs,
  checkedOut,
  forkPoint(folder, ref) {
    const commit = commitOf(folder, ref);
    return ifGitAnswers(() => textOf(folder, 'merge-base', commit, 'HEAD').trim()) ?? commit;
  },
  branches: (folder) =>
    textOf(folder, 'for-each-ref', '--sort=-committerdate', '--format=%(refname:short)', 'refs/heads', 'refs/remotes')
      .split('\n')
      .filter(Boolean),
  isShallow: (folder) => textOf(folder, 'rev-parse', '--is-shallow-repository').trim() === 'true',
};

function textOf(folder: string, ...words: string[]): string {
  return runGit(folder, words).toString();
}

function workTree(folder: string): GitPath[] | undefined {
  const words = [
    'ls-files',
    '-z',
    '-t',
    '--stage',
    '--cached',
    '--others',
    '--exclude-standard',
    '--exclude=node_modules',
  ];
  const records = textOf(folder, ...words).matchAll(/(?:\? |(\w) (\d+) \w+ \d\t)([^\0]+)\0/g);
  const paths = [...records].map(([, tag, mode, path]): GitPath => {
    if (path.endsWith('/')) return { path: path.slice(0, -1), kind: 'repository' };
    return { path, kind: tag === 'S' ? 'away' : !tag ? 'untracked' : (KINDS[mode] ?? 'file') };
  });
  // Git lists nothing at all in a folder that it ignores.
  return paths.some(({ path }) => path !== '.') ? paths : undefined;
}

function tree(folder: string, commit?: string): Blob[] {
  const everything = ['--', textOf(folder, 'rev-parse', '--show-cdup').trim() || '.'];
  const records =
    commit === undefined
      ? textOf(folder, 'ls-files', '--stage', '-z', ...everything).matchAll(/(\d+) (\w+) \d\t([^\0]+)\0/g)
      : textOf(folder, 'ls-tree', '-r', '-z', commitOf(folder, commit), ...everything).matchAll(
          /(\d+) \w+ (\w+)\t([^\0]+)\0/g,
        );
  return [...records].map(([, mode, id, path]) => ({ id, path, kind: KINDS[mode] ?? 'file' }));
}

function history(folder: string, paths: readonly string[], commits?: number): ReturnType<Git['history']> {
  const reach = commits === undefined ? ['--all', '--full-history', '-m'] : [`--max-count=${commits}`];
  const records = textOf(folder, 'log', ...reach, ...LOG, '--', ...paths).matchAll(
    /:\d+ (\d+) \w+ (\w+) [A-Z]\0([^\0]+)\0|([\da-f]{40,})/g,
  );
  let commit = '';
  return [...records].flatMap(([whole, mode, id, path]) => {
    if (!whole.startsWith(':')) commit = whole;
    return whole.startsWith(':') && mode.startsWith('100') ? { id, path, commit, kind: 'file' as const } : [];
  });
}

function commitOf(folder: string, ref: string): string {
  const commit = ifGitAnswers(() =>
    textOf(folder, 'rev-parse', '--verify', '--quiet', '--end-of-options', `${ref}^{commit}`),
  );
  if (commit) return commit.trim();
  const advice = gitProgram.isShallow(folder) ? '; this clone is shallow, so fetch it or its history first' : '';
  throw new GitError(`git has no branch, tag or commit named ${JSON.stringify(ref)}${advice}`);
}

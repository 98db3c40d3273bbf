import { resolve } from 'node:path';
import { remembering, slices } from '../../core/json/collections';
import { type Blob, type Git, GitError, type GitPath, ifGitAnswers } from '../../project/host';
import { checkedOut, presentAmong, readBlobs } from './blobs';
import { runGit } from './run';

// Command lines are short on Windows.
const PATHS_PER_CALL = 100;
const KINDS: Readonly<Record<string, GitPath['kind'] | undefined>> = { 120000: 'link', 160000: 'repository' };
/** Git's fixed ids, under SHA-1 and SHA-256. `git add -N` puts the empty blob in the index. */
const EMPTY_TREE_BY_EMPTY_BLOB: ReadonlyMap<string, string> = new Map([
  ['e69de29bb2d1d6434b8b29ae775ad8c2e48c5391', '4b825dc642cb6eb9a060e54bf8d69288fbee4904'],
  [
    '473a0f4c3be8a93681a267e3b1e9a7dcda1185436fe141f7749120a303721813',
    '6ef19b41225c5369f1c104d45d8d85efa9b057b53b14b4b9b939dd74decc5321',
  ],
]);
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
  forkPoint,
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
  const wayUp = textOf(folder, 'rev-parse', '--show-cdup').trim() || '.';
  if (commit === undefined) return indexBlobs(folder, wayUp);
  const records = textOf(folder, 'ls-tree', '-r', '-z', commitOf(folder, commit), '--', wayUp).matchAll(
    /(\d+) \w+ (\w+)\t([^\0]+)\0/g,
  );
  return [...records].map(([, mode, id, path]) => ({ id, path, kind: KINDS[mode] ?? 'file' }));
}

/** One call to git, and a second only in a sparse checkout, or when someone asks about an empty file. */
function indexBlobs(folder: string, wayUp: string): Blob[] {
  const records = [
    ...textOf(folder, 'ls-files', '-t', '--stage', '-z', '--', wayUp).matchAll(/(\w) (\d+) (\w+) \d\t([^\0]+)\0/g),
  ];
  const leftOut = records.flatMap(([, tag, mode, id]) => (tag === 'S' && KINDS[mode] !== 'repository' ? id : []));
  const present = presentAmong(folder, leftOut);
  // A fixture is no use without its lock, so those that are here by chance, as another file's twin, are away too.
  const isPartial = leftOut.some((id) => !present.has(id));
  const toCommit = remembering((emptyTree) => {
    const words = ['diff-index', '--cached', '--ita-invisible-in-index', '--name-only', '-z', emptyTree];
    return new Set(
      textOf(folder, ...words)
        .split('\0')
        .map((path) => resolve(folder, wayUp, path)),
    );
  });
  return records.map(([, tag, mode, id, path]): Blob => {
    const emptyTree = EMPTY_TREE_BY_EMPTY_BLOB.get(id);
    return {
      id,
      path,
      kind: tag === 'S' && isPartial ? 'away' : (KINDS[mode] ?? 'file'),
      isOnlyIntended:
        emptyTree === undefined ? undefined : (): boolean => !toCommit(emptyTree).has(resolve(folder, path)),
    };
  });
}

function forkPoint(folder: string, ref: string): string {
  const commit = commitOf(folder, ref);
  const base = ifGitAnswers(() => textOf(folder, 'merge-base', commit, 'HEAD').trim());
  if (base === commit || !gitProgram.isShallow(folder)) return base ?? commit;
  // A pull request's merge commit still names its parents where the clone is cut off below it.
  const [header] = textOf(folder, 'cat-file', 'commit', 'HEAD').split('\n\n');
  if (header.split('\n').includes(`parent ${commit}`)) return commit;
  // Where a line of commits is cut off before it reaches the base, a later base may lie behind the cut.
  const isCutAbove = (found: string): boolean =>
    textOf(folder, 'rev-list', '--max-parents=0', commit, 'HEAD', `^${found}`, '--') !== '';
  if (base !== undefined && (base === commitOf(folder, 'HEAD') || !isCutAbove(base))) return base;
  throw new GitError(
    `history is missing: this clone is too shallow to show where HEAD left ${JSON.stringify(ref)}; fetch it with "git fetch --unshallow"`,
  );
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

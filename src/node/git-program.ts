import { spawnSync } from 'node:child_process';
import { MAX_DOCUMENT_BYTES } from '../core/json/limits';
import { type Blob, type Git, GitError } from '../project/host';

const PATHS_PER_CALL = 100;
const BYTES_PER_CALL = 32 * 1024 * 1024;
// A partial clone would fetch what it lacks, and we make no network request.
const OFFLINE = [
  '-c',
  'protocol.allow=never',
  '-c',
  'core.fsmonitor=false',
  '-c',
  'log.showSignature=false',
  '-c',
  'log.follow=false',
];

/** Git as the installed program answers. */
export const gitProgram: Git = {
  staged: (folder, paths) =>
    listBlobs(folder, ['ls-files', '--stage', '-z'], paths, /^100\d+ (?<id>\w+) \d\t(?<path>[^]*)$/),

  committed: (folder, ref, paths) =>
    listBlobs(folder, ['ls-tree', '-r', '-z', commitOf(folder, ref)], paths, /^100\d+ blob (?<id>\w+)\t(?<path>[^]*)$/),

  history: (folder, paths) =>
    inBatches(paths).flatMap((batch) => {
      const options = [
        '--all',
        '--full-history',
        '-m',
        '--root',
        '--raw',
        '-z',
        '--no-abbrev',
        '--no-renames',
        '--relative',
        '--format=',
      ];
      const log = run(folder, ['log', ...options, '--', ...batch]).toString();
      return [...log.matchAll(/:\d+ 100\d+ \w+ (\w+) [A-Z]\0([^\0]+)\0/g)].map(([, id, path]) => ({ id, path }));
    }),

  read: readBlobs,

  forkPoint: (folder, ref) => attempt(folder, ['merge-base', commitOf(folder, ref), 'HEAD']),

  branches: (folder) =>
    run(folder, ['for-each-ref', '--sort=-committerdate', '--format=%(refname:short)', 'refs/heads', 'refs/remotes'])
      .toString()
      .split('\n')
      .filter(Boolean),

  isShallow: (folder) => run(folder, ['rev-parse', '--is-shallow-repository']).toString().trim() === 'true',
};

function run(folder: string, words: readonly string[], input?: string): Buffer {
  // A hook's GIT_DIR would make git take `folder` for the top of the work tree.
  const env = {
    ...process.env,
    GIT_DIR: undefined,
    GIT_WORK_TREE: undefined,
    GIT_OPTIONAL_LOCKS: '0',
    GIT_NO_LAZY_FETCH: '1',
    LC_ALL: 'C',
  };
  const { error, status, stdout, stderr } = spawnSync('git', [...OFFLINE, '--literal-pathspecs', ...words], {
    cwd: folder,
    env,
    input,
    maxBuffer: Infinity,
    windowsHide: true,
  });
  if (status === 0) return stdout;
  if (error && 'code' in error && error.code === 'ENOENT') throw new GitError('git is not installed');
  const said = error?.message ?? stderr.toString().split('\n')[0];
  throw new GitError(
    said.includes('not a git repository') ? 'this folder is not in a git repository' : `git says: ${said}`,
  );
}

function attempt(folder: string, words: readonly string[]): string | undefined {
  try {
    return run(folder, words).toString().trim();
  } catch {
    return undefined;
  }
}

function commitOf(folder: string, ref: string): string {
  const commit = attempt(folder, ['rev-parse', '--verify', '--quiet', '--end-of-options', `${ref}^{commit}`]);
  if (commit) return commit;
  const advice = gitProgram.isShallow(folder) ? '; this clone is shallow, so fetch it or its history first' : '';
  throw new GitError(`git has no branch, tag or commit named ${JSON.stringify(ref)}${advice}`);
}

/** Command lines are short on Windows. No paths at all is one batch. */
function inBatches(paths: readonly string[]): string[][] {
  const count = Math.max(1, Math.ceil(paths.length / PATHS_PER_CALL));
  return Array.from({ length: count }, (_, index) => paths.slice(index * PATHS_PER_CALL, (index + 1) * PATHS_PER_CALL));
}

function listBlobs(folder: string, words: readonly string[], paths: readonly string[], record: RegExp): Blob[] {
  return inBatches(paths).flatMap((batch) =>
    run(folder, [...words, '--', ...batch])
      .toString()
      .split('\0')
      .flatMap((line) => {
        const found = record.exec(line)?.groups;
        return found ? { id: found.id, path: found.path } : [];
      }),
  );
}

/** Sizes come first, so that each call brings a bounded number of bytes. */
function* readBlobs(folder: string, ids: readonly string[]): Generator<Buffer | undefined> {
  if (ids.length === 0) return;
  const headers = run(folder, ['cat-file', '--batch-check'], `${ids.join('\n')}\n`)
    .toString()
    .split('\n');
  const sizes = ids
    .map((_, index) => Number(/ blob (\d+)$/.exec(headers[index])?.[1] ?? -1))
    .map((size) => (size > MAX_DOCUMENT_BYTES ? -1 : size));
  for (let first = 0, end = 0; first < ids.length; first = end) {
    for (let total = 0; end < ids.length && (end === first || total + sizes[end] <= BYTES_PER_CALL); end++)
      total += sizes[end];
    const wanted = ids.slice(first, end).filter((_, index) => sizes[first + index] >= 0);
    const output = run(folder, ['cat-file', '--batch'], wanted.map((id) => `${id}\n`).join(''));
    for (let index = first, at = 0; index < end; index++) {
      if (sizes[index] < 0) yield undefined;
      else {
        const start = output.indexOf('\n', at) + 1;
        at = start + sizes[index] + 1;
        yield output.subarray(start, at - 1);
      }
    }
  }
}

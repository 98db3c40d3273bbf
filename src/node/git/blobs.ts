import { existsSync, readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { MAX_DOCUMENT_BYTES } from '../../core/json/input';
import { pathFrom } from '../../project/file-paths';
import { type Blob, GitError, ifGitAnswers } from '../../project/host';
import { runGit } from './run';

const BYTES_PER_CALL = 32 * 1024 * 1024;
const LFS_POINTER =
  /^version https:\/\/git-lfs\.github\.com\/spec\/v1\r?\n(?:ext-.*\r?\n)*oid sha256:([\da-f]{64})\r?\n/;

/** The content of some blobs, after the filters that a checkout would run. Sizes come first, to bound each call. */
export function* readBlobs(folder: string, blobs: readonly Blob[]): Generator<Buffer | undefined> {
  if (blobs.length === 0) return;
  const sizes = sizesOf(folder, blobs).map((size) => (size > MAX_DOCUMENT_BYTES ? -1 : size));
  const filtered = filteredPaths(folder, blobs);
  for (let first = 0, end = 0; first < blobs.length; first = end) {
    for (let total = 0; end < blobs.length && (end === first || total + sizes[end] <= BYTES_PER_CALL); end++)
      total += sizes[end];
    const wanted = blobs.slice(first, end).filter((_, index) => sizes[first + index] >= 0);
    const output = runGit(folder, ['cat-file', '--batch'], linesOf(wanted.map(({ id }) => id)));
    for (let index = first, at = 0; index < end; index++) {
      if (sizes[index] < 0) yield undefined;
      else {
        const start = output.indexOf('\n', at) + 1;
        at = start + sizes[index] + 1;
        const blob = blobs[index];
        yield filtered.has(blob.path)
          ? ifGitAnswers(() => checkedOut(folder, blob))
          : withLfs(folder, output.subarray(start, at - 1));
      }
    }
  }
}

/** Those of some objects that this clone has. */
export function presentAmong(folder: string, ids: readonly string[]): Set<string> {
  if (ids.length === 0) return new Set();
  const words = ['rev-list', '--objects', '--no-object-names', '--ignore-missing', '--missing=allow-any', '--stdin'];
  return new Set(runGit(folder, words, linesOf(ids)).toString().match(/\w+/g));
}

/** The size of a blob that this clone lacks is -1. */
function sizesOf(folder: string, blobs: readonly Blob[]): number[] {
  const ids = blobs.map(({ id }) => id);
  const headersOf = (some: readonly string[]): string =>
    runGit(folder, ['cat-file', '--batch-check'], linesOf(some)).toString();
  // In a partial clone, git gives up on them all at the first that it may not fetch.
  const headers = ifGitAnswers(() => headersOf(ids)) ?? headersOf([...presentAmong(folder, ids)]);
  const sizes = new Map([...headers.matchAll(/^(\w+) blob (\d+)$/gm)].map(([, id, size]) => [id, Number(size)]));
  return ids.map((id) => sizes.get(id) ?? -1);
}

function linesOf(ids: readonly string[]): string {
  return ids.map((id) => `${id}\n`).join('');
}

/** A blob as a checkout would write it. LFS is kept out, since its filter downloads. */
export function checkedOut(folder: string, { id, path }: Blob): Buffer {
  const withoutLfs = ['process=', 'smudge=', 'required=false'].flatMap((setting) => ['-c', `filter.lfs.${setting}`]);
  const [top, prefix] = runGit(folder, ['rev-parse', '--show-toplevel', '--show-prefix']).toString().split('\n');
  const fromTop = pathFrom(top, resolve(top, prefix, path));
  const content = withLfs(folder, runGit(top, [...withoutLfs, 'cat-file', '--filters', `--path=${fromTop}`, id]));
  if (!content) throw new GitError('git LFS has not fetched that version');
  return content;
}

function filteredPaths(folder: string, blobs: readonly Blob[]): Set<string> {
  const input = blobs.flatMap(({ path, kind }) => (kind === 'file' ? `${path}\0` : [])).join('');
  const words = ['check-attr', '--stdin', '-z', 'filter', 'ident', 'working-tree-encoding'];
  const answers = runGit(folder, words, input)
    .toString()
    .matchAll(/([^\0]*)\0[^\0]*\0([^\0]*)\0/g);
  return new Set(
    [...answers].flatMap(([, path, value]) => (['unspecified', 'unset', 'lfs'].includes(value) ? [] : path)),
  );
}

const lfsFolders = new Map<string, string>();

/** What an LFS pointer stands for, if this clone has it. Any other content is itself. */
function withLfs(folder: string, content: Buffer): Buffer | undefined {
  const id = content.length < 1024 ? LFS_POINTER.exec(content.toString())?.[1] : undefined;
  if (id === undefined) return content;
  const answer = (...words: string[]): string | undefined =>
    ifGitAnswers(() => runGit(folder, words).toString().trim());
  const store =
    lfsFolders.get(folder) ??
    resolve(folder, answer('rev-parse', '--git-common-dir') ?? '', answer('config', 'lfs.storage') ?? 'lfs', 'objects');
  lfsFolders.set(folder, store);
  const file = resolve(store, id.slice(0, 2), id.slice(2, 4), id);
  return existsSync(file) ? readFileSync(file) : undefined;
}

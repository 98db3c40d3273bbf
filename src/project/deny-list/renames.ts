import { findNodeAtLocation } from 'jsonc-parser';
import { globFor } from '../fixtures/globs';
import { parseDenyListTree } from './file';

/** A glob's `!`, then the `./` that starts it at the project's folder or the `**` that starts it anywhere, then the rest. */
const GLOB_PARTS = /^(!?)(\.?\/|\*\*\/|)([^]*)$/;

/**
 * A valid deny-list's text, in which each override that named an old path names the new one. Paths are from the
 * project's folder, and a folder's ends in `/`. A file that only leaves a wildcard's reach is not followed.
 */
export function withRenamedPaths(text: string, renames: ReadonlyMap<string, string>): string {
  const overrides = findNodeAtLocation(parseDenyListTree(text), ['overrides'])?.children ?? [];
  // A file's own rename says more than its folder's.
  const longestFirst = [...renames].sort(([a], [b]) => b.length - a.length);
  let result = text;
  // From the end, so that offsets hold.
  for (const override of overrides.reverse()) {
    const nodes = findNodeAtLocation(override, ['files'])?.children ?? [];
    const listed = nodes.map((node) => node.value as string);
    for (const { value, offset, length } of nodes.reverse()) {
      const [renamed, ...added] = globsAfter(value as string, longestFirst);
      const globs = [renamed, ...added.filter((glob) => !listed.includes(glob))];
      if (renamed === value && globs.length === 1) continue;
      const spelt = globs.map((glob) => JSON.stringify(glob)).join(', ');
      result = result.slice(0, offset) + spelt + result.slice(offset + length);
    }
  }
  return result;
}

type Rename = readonly [from: string, to: string];

/** The globs that take one's place. One that starts anywhere may name other files too, so it stays. */
function globsAfter(glob: string, renames: readonly Rename[]): string[] {
  const [, sign = '', start = '', rest = ''] = GLOB_PARTS.exec(glob) ?? [];
  if (start !== '**/') {
    const renamed = renames.flatMap((rename) => withStartRenamed(rest, rename) ?? []).at(0);
    return [sign + start + (renamed ?? rest)];
  }
  const added = renames.flatMap(([from, to]) =>
    endsOf(from).flatMap((end) => (endsOf(to).includes(end) ? [] : (withStartRenamed(rest, [end, to]) ?? []))),
  );
  return [glob, ...added.map((each) => sign + each)];
}

/** `feed/*.json` becomes `news/*.json` when `feed/` becomes `news/`; `undefined` where the glob does not name the path. */
function withStartRenamed(glob: string, [from, to]: Rename): string | undefined {
  // People seldom escape a name such as "a (1).json", and it matches all the same.
  const spellings = [escaped(from), from];
  if (!from.endsWith('/')) return spellings.includes(glob) ? escaped(to) : undefined;
  if (spellings.includes(`${glob}/`)) return escaped(to).slice(0, -1);
  const folder = spellings.find((spelling) => glob.startsWith(spelling));
  return folder === undefined ? undefined : escaped(to) + glob.slice(folder.length);
}

function escaped(path: string): string {
  return path.endsWith('/') ? `${globFor(path.slice(0, -1))}/` : globFor(path);
}

/** `a/b/c` gives `a/b/c`, `b/c` and `c`. */
function endsOf(path: string): string[] {
  return [path, ...[...path.matchAll(/\/(?=[^])/g)].map(({ index }) => path.slice(index + 1))];
}

import { appendTo } from '../../core/json/collections';
import type { SideFileReader } from '../../core/rules/side-files';
import type { View } from '../../core/rules/view';
import { viewOfBytes } from '../fixtures/fixture-file';
import { isNeverEntered } from '../fixtures/listing';
import { type Git, ifGitAnswers, unlessUnreadable } from '../host';
import type { Project } from '../project';
import { acceptedVersionsOf } from './accepted-versions';

/**
 * How much history is read. Three earlier recordings tell a habit from one move, and a sample of a large suite shows
 * what all of it would, in about a second.
 */
const BOUND = { commits: 200, versions: 3, fixtures: 50, bytes: 3 * 1024 * 1024 };

/** Earlier versions of some of a project's fixtures, newest first, each under today's rules. */
export function earlierVersions(project: Project, paths: readonly string[]): Map<string, (() => View)[]> {
  const { host, root } = project;
  const present = new Set(paths.filter((path) => !isNeverEntered(path)));
  const tops = [...new Set([...present].map((path) => path.split('/')[0]))];
  const blobsByPath = new Map<string, ReturnType<Git['history']>>();
  for (const blob of ifGitAnswers(() => host.git?.history(root, tops, BOUND.commits)) ?? [])
    if (present.has(blob.path) && !blobsByPath.get(blob.path)?.some(({ id }) => id === blob.id))
      appendTo(blobsByPath, blob.path, blob);
  // A file's newest version in git is mostly the one on disk.
  const changed = [...blobsByPath.values()].filter(({ length }) => length > 1);
  const sample = evenly(changed.length > 0 ? changed : [...blobsByPath.values()], BOUND.fixtures);
  const blobs = sample.flatMap((versions) => versions.slice(0, BOUND.versions + 1));
  const versions = new Map<string, (() => View)[]>();
  let room = BOUND.bytes;
  ifGitAnswers(() => {
    const contents = host.git?.read(root, blobs)[Symbol.iterator]();
    for (const { path, commit } of blobs) {
      const bytes = contents?.next().value as Buffer | undefined;
      const fixture = project.fixtureAt(path);
      if (!bytes || bytes.length > room || versions.get(path)?.length === BOUND.versions) continue;
      if (unlessUnreadable(() => host.readOnce(fixture.file).equals(bytes)) !== false) continue;
      room -= bytes.length;
      const sideFiles: SideFileReader = (name) => {
        const snapshot = acceptedVersionsOf(project).snapshot(commit);
        return snapshot && project.fixtureAt(path, snapshot).sideFiles?.(name);
      };
      appendTo(versions, path, () => viewOfBytes({ ...fixture, sideFiles }, bytes));
    }
  });
  return versions;
}

/** At most so many of some items, from all through their list. */
function evenly<Item>(items: readonly Item[], most: number): Item[] {
  const count = Math.min(most, items.length);
  return Array.from({ length: count }, (_, index) => items[Math.floor((index * items.length) / count)]);
}

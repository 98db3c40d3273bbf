import type { Fingerprints } from '../../core/fingerprint/fingerprint';
import { oncePerObject } from '../../core/json/collections';
import { discover } from '../fixtures/discovery';
import { readingOf } from '../fixtures/reading';
import { type FileWrite, unlessUnreadable, withFile } from '../host';
import type { Project } from '../project';
import { type Entries, type Lock, type LockEntry, lockText } from './lock';
import { migrate } from './migration';

const lockOf = oncePerObject((project: Project) => ({
  stored: resolvedEntries(project, project.lock),
  migrated: new Map<string, LockEntry>(),
}));

/** The paths that have an entry, as the lock was when first read. Throws a `ProblemError` if it cannot be read. */
export function acceptedPathsOf(project: Project): Pick<Entries, 'has' | 'keys'> {
  return lockOf(project).stored;
}

/** The entries of some paths, or of all, in today's lock version. Only those that are asked for are migrated. */
export function entriesOf(project: Project, paths: Iterable<string> = acceptedPathsOf(project).keys()): Entries {
  const { stored, migrated } = lockOf(project);
  const wanted = [...paths];
  const unread = wanted.filter((path) => !migrated.has(path));
  for (const [path, entry] of migrate(project, pickEntries(stored, unread))) migrated.set(path, entry);
  return pickEntries(migrated, wanted);
}

function pickEntries(entries: Entries, paths: readonly string[]): Entries {
  const picked = new Map<string, LockEntry>();
  for (const path of paths) {
    const entry = entries.get(path);
    if (entry) picked.set(path, entry);
  }
  return picked;
}

/** A lock's entries. In a merge conflict, each is one side's: theirs if the file matches it, else ours. */
function resolvedEntries(project: Project, lock: Lock | undefined): Entries {
  if (!lock?.conflict) return lock?.entries ?? new Map();
  const {
    entries: ours,
    conflict: { theirs },
  } = lock;
  const matches = (path: string, entry: LockEntry): number => {
    const { content, raw } = migrate(project, new Map([[path, entry]])).get(path) ?? entry;
    const current = unlessUnreadable(() => readingOf(project.fixtureAt(path)));
    return (current?.content === content ? 2 : 0) + (current?.raw === raw ? 1 : 0);
  };
  const entries = new Map([...theirs, ...ours]);
  for (const [path, entry] of entries) {
    const other = theirs.get(path);
    if (!other || !ours.has(path)) {
      if (!project.host.stat(project.fileAt(path)) && !discover(project).away.has(path)) entries.delete(path);
    } else if (
      (other.raw !== entry.raw || other.content !== entry.content) &&
      matches(path, other) > matches(path, entry)
    ) {
      entries.set(path, other);
    }
  }
  return entries;
}

/** Entries to store by path; `undefined` drops one. */
export type EntryChanges = ReadonlyMap<string, Fingerprints | undefined>;

/** Runs a short task that writes a project's files, while no other writer does. */
export function asOnlyWriter<Result>(project: Project, task: () => Result): Result {
  return withFile(project.lockFile, () => project.host.exclusively(project.lockFile, task));
}

/**
 * Does the slow part of changing a lock. What it gives lays the changes over the lock as it is by then, so that another
 * writer's work stays: call that within `asOnlyWriter`.
 */
export function prepareLock(project: Project, changes: EntryChanges): () => FileWrite {
  const { stored } = lockOf(project);
  const upgraded = entriesOf(
    project,
    [...stored.keys()].filter((path) => !changes.has(path)),
  );
  return () => {
    const lock = project.readLock();
    const entries = new Map(resolvedEntries(project, lock));
    for (const [path, entry] of upgraded)
      if (entries.get(path)?.content === stored.get(path)?.content) entries.set(path, entry);
    for (const [path, entry] of changes) {
      if (entry) entries.set(path, { content: entry.content, raw: entry.raw });
      else entries.delete(path);
    }
    return [project.lockFile, lockText(entries, lock?.lineEnd)];
  };
}

import type { Fingerprints } from '../../core/fingerprint/fingerprint';
import { discover } from '../fixtures/discovery';
import { readFixture } from '../fixtures/fixture-file';
import type { FileWrite } from '../host';
import { unlessUnreadable, withFile } from '../problem';
import type { Project } from '../project';
import { type Entries, type Lock, type LockEntry, lockText } from './lock';
import { migrated } from './version-1';

const known = new WeakMap<Project, Entries>();

/** A project's entries, as its lock was when first read. Throws a `ProblemError` for a lock that cannot be read. */
export function entriesOf(project: Project): Entries {
  const entries = known.get(project) ?? resolvedEntries(project, project.lock);
  known.set(project, entries);
  return entries;
}

/** A lock's entries. In a merge conflict, each is one side's: theirs if the file matches it, else ours. */
function resolvedEntries(project: Project, lock: Lock | undefined): Entries {
  if (!lock?.conflict) return lock?.entries ?? new Map();
  const {
    entries: ours,
    conflict: { theirs },
  } = lock;
  const matches = (path: string, entry: LockEntry): number => {
    const { content, raw } = migrated(project, new Map([[path, entry]])).get(path) ?? entry;
    const current = unlessUnreadable(() => readFixture(project.fixtureAt(path)));
    return 2 * Number(current?.content === content) + Number(current?.raw === raw);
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
  const known = entriesOf(project);
  const upgraded = migrated(project, new Map([...known].filter(([path]) => !changes.has(path))));
  return () => {
    const lock = project.readLock();
    const entries = new Map(resolvedEntries(project, lock));
    for (const [path, entry] of upgraded)
      if (entries.get(path)?.content === known.get(path)?.content) entries.set(path, entry);
    for (const [path, entry] of changes) {
      if (entry) entries.set(path, { content: entry.content, raw: entry.raw });
      else entries.delete(path);
    }
    return [project.lockFile, lockText(entries, lock?.lineEnd)];
  };
}

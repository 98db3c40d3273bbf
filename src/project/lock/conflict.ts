import { discover } from '../fixtures/discovery';
import { readFixture } from '../fixtures/fixture-file';
import { unlessUnreadable } from '../problem';
import type { Project } from '../project';
import type { Entries, Lock, LockEntry } from './lock';
import { migrated } from './version-1/migration';

const known = new WeakMap<Project, Entries>();

/** A project's entries, as its lock was when first read. Throws a `ProblemError` for a lock that cannot be read. */
export function entriesOf(project: Project): Entries {
  const entries = known.get(project) ?? resolvedEntries(project, project.lock);
  known.set(project, entries);
  return entries;
}

/** A lock's entries. In a merge conflict, each is one side's: theirs if the file matches it, else ours. */
export function resolvedEntries(project: Project, lock: Lock | undefined): Entries {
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

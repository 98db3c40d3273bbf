import type { Fingerprints } from '../../core/fingerprint/fingerprint';
import type { FileWrite } from '../host';
import { withFile } from '../problem';
import type { Project } from '../project';
import { entriesOf, resolvedEntries } from './conflict';
import { lockText } from './lock';
import { migrated } from './version-1/migration';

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

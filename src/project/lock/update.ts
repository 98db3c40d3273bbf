import type { Fingerprints } from '../../core/fingerprint/fingerprint';
import { withFile } from '../problem';
import type { Project } from '../project';
import { resolvedEntries } from './conflict';
import { lockText } from './lock';

/** Entries to store by path; `undefined` drops one. */
export type EntryChanges = ReadonlyMap<string, Fingerprints | undefined>;

/** Runs a short task that writes a project's files, while no other writer does. */
export function asOnlyWriter<Result>(project: Project, task: () => Result): Result {
  return withFile(project.lockFile, () => project.host.exclusively(project.lockFile, task));
}

/** Lays changes over the lock as it is now, so that another writer's work stays. Call it within `asOnlyWriter`. */
export function updateLock(project: Project, changes: EntryChanges): void {
  const lock = project.readLock();
  if (lock && !lock.conflict && changes.size === 0) return;
  const entries = new Map(resolvedEntries(project, lock));
  for (const [path, entry] of changes) {
    if (entry) entries.set(path, entry);
    else entries.delete(path);
  }
  project.host.write(project.lockFile, lockText(entries, lock?.lineEnd));
}

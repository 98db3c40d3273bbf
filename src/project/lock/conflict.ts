import type { Fingerprints } from '../../core/fingerprint/fingerprint';
import { readFixture } from '../fixtures/fixture-file';
import type { Project } from '../project';
import type { Entries, Lock } from './lock';

/** A lock's entries. In a merge conflict, each is one side's: theirs if the file matches it, else ours. */
export function resolvedEntries(project: Project, lock: Lock | undefined): Entries {
  if (!lock?.conflict) return lock?.entries ?? new Map();
  const {
    entries: ours,
    conflict: { theirs },
  } = lock;
  const matches = (path: string, { content, raw }: Fingerprints): number => {
    try {
      const current = readFixture(project.host, project.fileAt(path), project.rulesFor(path));
      return 2 * Number(current.content === content) + Number(current.raw === raw);
    } catch {
      return 0;
    }
  };
  const entries = new Map([...theirs, ...ours]);
  for (const [path, entry] of entries) {
    const other = theirs.get(path);
    if (!other || !ours.has(path)) {
      if (!project.host.stat(project.fileAt(path))) entries.delete(path);
    } else if (
      (other.raw !== entry.raw || other.content !== entry.content) &&
      matches(path, other) > matches(path, entry)
    ) {
      entries.set(path, other);
    }
  }
  return entries;
}

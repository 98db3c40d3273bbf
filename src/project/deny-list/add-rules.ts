import type { Fingerprints } from '../../core/fingerprint/fingerprint';
import type { Proposal } from '../../core/scan/warning';
import { checkPart } from '../check/check';
import { passes } from '../check/verdict';
import type { Progress } from '../check/warnings';
import { discover } from '../fixtures/discovery';
import { globFor } from '../fixtures/globs';
import { asOnlyWriter, type EntryChanges, updateLock } from '../lock/update';
import { ProblemError, problemWith, withFile } from '../problem';
import { Project } from '../project';
import type { Workspace } from '../workspace';
import { type Addition, newDenyListText, withAdditions } from './edit';

const ATTEMPTS = 5;

/** What adding rules did. */
export interface AddedRules {
  readonly added: readonly Addition[];
  /** How many entries in the lock were refreshed. */
  readonly refreshed: number;
}

/** A proposal as it goes into a deny-list. */
export function toAddition({ rule, reason, files }: Proposal): Addition {
  return { rule, reason, globs: files?.map(globFor) };
}

/** A project's deny-list as it is on disk now, or the text of a new one. */
function denyListTextOf({ host, denyListFile }: Project): string {
  return withFile(denyListFile, () =>
    host.stat(denyListFile) ? host.read(denyListFile).toString() : newDenyListText(),
  );
}

/**
 * Writes rules into a deny-list, creating it if need be, and refreshes the entries of the fixtures that passed before
 * or that the rules make stale. A change that the rules do not cover is never accepted. Throws a `ProblemError`.
 */
export function addRules(
  workspace: Workspace,
  given: Project,
  additions: readonly Addition[],
  progress?: Progress,
): AddedRules {
  for (let attempt = 0; attempt < ATTEMPTS; attempt++) {
    const oldText = denyListTextOf(given);
    const before = new Project(given.host, given.root, given.denyListFile);
    const { text, added } = withAdditions(oldText, additions);
    if (added.length === 0) return { added, refreshed: 0 };
    const changes = refreshedEntries(workspace, before, before.withDraft(text), progress);
    // The slow work above is done outside the writers' lock, so it is done again if another writer came first.
    const written = asOnlyWriter(before, () => {
      if (denyListTextOf(before) !== oldText || !sameEntries(before, [...changes.keys()])) return false;
      before.host.write(before.denyListFile, text);
      if (changes.size > 0) updateLock(before, changes);
      return true;
    });
    if (written) return { added, refreshed: changes.size };
  }
  throw new ProblemError([problemWith(given.denyListFile, 'another process keeps changing the deny-list; try again')]);
}

function refreshedEntries(
  workspace: Workspace,
  before: Project,
  after: Project,
  progress: Progress | undefined,
): EntryChanges {
  const { lock } = before;
  if (lock?.conflict) {
    const reason = 'the lock has merge conflict markers; repair them with "fixture-guard accept" before adding rules';
    throw new ProblemError([{ file: before.lockFile, line: lock.conflict.line, column: 1, reason }]);
  }
  const changes = new Map<string, Fingerprints | undefined>();
  if (!lock) return changes;
  const { paths } = discover(before.host, before.root, (path) => lock.entries.has(path) && before.isFixturePath(path));
  const part = { paths, includes: (): boolean => false, unsure: false };
  const earlier = checkPart(workspace, { ...part, project: before }, lock.entries, { progress });
  for (const [path, { status, current, toStore }] of checkPart(workspace, { ...part, project: after }, lock.entries, {
    progress,
  })) {
    const was = earlier.get(path);
    if (!was || passes(status) || status === 'invalid' || was.current?.raw !== current?.raw) continue;
    const sameContent = passes(was.status) && was.decidedBy === 'hash';
    if (sameContent || (status === 'stale' && was.status !== 'stale')) changes.set(path, toStore ?? current);
  }
  return changes;
}

function sameEntries(project: Project, paths: readonly string[]): boolean {
  const now = project.readLock()?.entries;
  return paths.every((path) => now?.get(path)?.content === project.lock?.entries.get(path)?.content);
}

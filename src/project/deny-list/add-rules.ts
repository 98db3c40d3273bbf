import { entryChangesFor } from '../check/accept';
import { checkPart, lockProblemOf } from '../check/check';
import { discover } from '../fixtures/discovery';
import { pathNamedBy } from '../fixtures/globs';
import { wholeOf } from '../fixtures/selection';
import type { Progress } from '../host';
import { asOnlyWriter, type EntryChanges, prepareLock } from '../lock/entries';
import { refreshedEntries } from '../lock/refresh';
import { ProblemError, problemWith } from '../problem';
import { Project } from '../project';
import type { Workspace } from '../workspace';
import type { Addition } from './addition';
import { newDenyListText, withAdditions } from './edit';
import { tidied } from './tidy';

/** Each retry means that another writer got through, so a few are enough for any real contest. */
const ATTEMPTS = 5;

/** What adding rules did. */
export interface AddedRules {
  readonly added: readonly Addition[];
  /** How many rules and paths were tidied away. */
  readonly removed: number;
  /** How many entries in the lock were refreshed. */
  readonly refreshed: number;
}

/**
 * Writes rules into a deny-list and tidies it, and carries the lock's entries over to the new rules. No change is
 * accepted, but a project that had no lock gets one, since it passed before. Throws a `ProblemError`.
 */
export function addRules(
  workspace: Workspace,
  given: Project,
  additions: readonly Addition[],
  progress?: Progress,
): AddedRules {
  const { host, root, denyListFile } = given;
  for (let attempt = 0; attempt < ATTEMPTS; attempt++) {
    const before = new Project(host, root, denyListFile);
    const { text: longer, added } = withAdditions(before.denyList?.text ?? newDenyListText(), additions);
    if (added.length === 0) return { added, removed: 0, refreshed: 0 };
    const problem = lockProblemOf(before);
    if (problem) throw new ProblemError([problem]);
    const { text, removed } = tidied(longer, (glob) => isGone(before, glob));
    const after = before.with({ draft: text });
    const changes = before.isFirstRun
      ? firstEntries(workspace, after, progress)
      : refreshedEntries(workspace, before, after, progress);
    const lock = changes.size > 0 || before.lock ? prepareLock(before, changes) : undefined;
    // The slow work above is done outside the writers' lock, so it is done again if another writer came first.
    const written = asOnlyWriter(before, () => {
      const now = new Project(host, root, denyListFile);
      const isAsRead = (path: string): boolean =>
        now.lock?.entries.get(path)?.content === before.lock?.entries.get(path)?.content;
      if (now.denyList?.text !== before.denyList?.text || ![...changes.keys()].every(isAsRead)) return false;
      host.write(lock ? [[denyListFile, text], lock()] : [[denyListFile, text]]);
      return true;
    });
    if (written) return { added, removed, refreshed: changes.size };
  }
  throw new ProblemError([problemWith(denyListFile, 'another process keeps changing the deny-list; try again')]);
}

function firstEntries(workspace: Workspace, project: Project, progress: Progress | undefined): EntryChanges {
  const verdicts = [...checkPart(workspace, wholeOf(project), { progress }).values()];
  return entryChangesFor(
    workspace,
    project,
    verdicts.filter(({ status }) => status === 'new'),
  );
}

function isGone(project: Project, glob: string): boolean {
  const path = pathNamedBy(glob);
  if (path === undefined || project.host.stat(project.fileAt(path))) return false;
  const isBelow = (other: string): boolean => other === path || (path.endsWith('/') && other.startsWith(path));
  return ![...project.entryPaths, ...discover(project).away].some(isBelow);
}

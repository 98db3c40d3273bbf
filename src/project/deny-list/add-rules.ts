import { type Fingerprints, fingerprintsOf } from '../../core/fingerprint/fingerprint';
import { checkPart, lockProblemOf } from '../check/check';
import { projectJudging, renamesOf } from '../check/pairing';
import { passes } from '../check/verdict';
import { discover } from '../fixtures/discovery';
import { pathNamedBy } from '../fixtures/globs';
import { readingOf } from '../fixtures/reading';
import { wholeOf } from '../fixtures/selection';
import { acceptedVersionsOf } from '../git/accepted-versions';
import { ProblemError, problemWith, type Progress, unlessUnreadable } from '../host';
import { asOnlyWriter, entriesOf, type EntryChanges, prepareLock } from '../lock/entries';
import { Project, type Workspace } from '../project';
import { type Addition, describePlaced } from './addition';
import { newDenyListText, withAdditions } from './edit';
import type { Narrowing, RuleEdit } from './rule-edit';
import { tidied, withoutRules } from './tidy';

/** Each retry means that another writer got through, so a few are enough for any real contest. */
const ATTEMPTS = 5;

/** What an edit to a deny-list did. */
export interface AppliedEdit {
  readonly added: readonly Addition[];
  readonly narrowed: readonly Narrowing[];
  /** How many rules and paths were tidied away. */
  readonly removed: number;
  /** How many entries in the lock were refreshed. */
  readonly refreshed: number;
}

/** `applyEdit` for an edit that only adds rules. */
export function addRules(
  workspace: Workspace,
  project: Project,
  additions: readonly Addition[],
  progress?: Progress,
): AppliedEdit {
  return applyEdit(workspace, project, { additions, narrowings: [] }, progress);
}

/** A deny-list's text after an edit, not yet tidied, with the part of the edit that changed it. */
export function editedText(
  { denyList }: Project,
  { additions, narrowings }: RuleEdit,
): Pick<AppliedEdit, 'added' | 'narrowed'> & { text: string } {
  const given = denyList?.text ?? newDenyListText();
  const present = new Set(denyList?.listed().map(describePlaced));
  const narrowed = narrowings.filter(({ from }) => present.has(describePlaced(from)));
  const shorter = withoutRules(
    given,
    narrowed.map(({ from }) => from),
  );
  const replaced = withAdditions(
    shorter,
    narrowed.flatMap(({ to }) => to),
  );
  return { ...withAdditions(replaced.text, additions), narrowed };
}

/**
 * Edits a deny-list and tidies it, and carries the lock's entries over to the new rules. It accepts no change that the
 * rules do not cover, and no fixture that has no entry. Throws a `ProblemError`.
 */
export function applyEdit(workspace: Workspace, given: Project, edit: RuleEdit, progress?: Progress): AppliedEdit {
  const { host, root, denyListFile } = given;
  for (let attempt = 0; attempt < ATTEMPTS; attempt++) {
    const before = new Project(host, root, denyListFile);
    const { text: edited, added, narrowed } = editedText(before, edit);
    if (added.length + narrowed.length === 0) return { added, narrowed, removed: 0, refreshed: 0 };
    const problem = lockProblemOf(before);
    if (problem) throw new ProblemError([problem]);
    const { text, removed } = tidied(edited, (glob) => isGone(before, glob), before.denyList?.text);
    const after = before.with({ draft: text });
    const reveals = narrowed.length > 0 || added.some((each) => 'rule' in each && each.rule.kind === 'keep');
    const changes = refreshedEntries(workspace, before, after, reveals, progress);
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
    if (written) return { added, narrowed, removed, refreshed: changes.size };
  }
  throw new ProblemError([problemWith(denyListFile, 'another process keeps changing the deny-list; try again')]);
}

function isGone(project: Project, glob: string): boolean {
  const path = pathNamedBy(glob);
  if (path === undefined || project.host.stat(project.fileAt(path))) return false;
  const isBelow = (other: string): boolean => other === path || (path.endsWith('/') && other.startsWith(path));
  return ![...project.entryPaths, ...discover(project).away].some(isBelow);
}

/**
 * The entries as they are under new rules. Each goes on standing for the version that was accepted, so that git can
 * still give that version, and no change is accepted on the way. One that was stale already is left. A passing
 * fixture goes on passing, unless the edit `reveals` what rules hid, and that has moved.
 */
function refreshedEntries(
  workspace: Workspace,
  before: Project,
  after: Project,
  reveals: boolean,
  progress?: Progress,
): EntryChanges {
  const changes = new Map<string, Fingerprints | undefined>();
  if (!before.lock) return changes;
  const entries = entriesOf(before);
  const verdicts = checkPart(workspace, wholeOf(before), { progress });
  const pathsByEntry = new Map([...renamesOf(before)].map(([to, from]) => [from, to]));
  const { sideFiles } = discover(after);
  const sought = new Map<string, Fingerprints>();
  const nowPassing = new Map<string, Fingerprints>();
  for (const [from, entry] of entries) {
    const path = pathsByEntry.get(from) ?? from;
    const verdict = verdicts.get(path);
    const isSame = verdict?.current?.content === entry.content;
    const now = isSame ? unlessUnreadable(() => readingOf(projectJudging(after, path).fixtureAt(path))) : undefined;
    // A change to a side file that was a fixture until now must not slip in with its new owner.
    const sides = now && (now.sideFiles.length > 0 ? now.view().sideFiles.found : []);
    const holdsStill = sides?.every((side) => passes(verdicts.get(side.path)?.status ?? 'unchanged'));
    if (now && holdsStill) nowPassing.set(from, { content: now.content, raw: now.raw });
    if (sideFiles.has(from)) changes.set(from, undefined);
    else if (!holdsStill || verdict?.status !== 'unchanged') sought.set(from, entry);
    else if (now) changes.set(from, nowPassing.get(from));
  }
  for (const search of acceptedVersionsOf(before).all(sought)) {
    const { path } = search;
    const version =
      'version' in search && search.version.content === entries.get(path)?.content ? search.version : undefined;
    const view = version && unlessUnreadable(() => version.view().under(after.rulesFor(path)));
    const [accepted, passing] = [view && unlessUnreadable(() => fingerprintsOf(view)), nowPassing.get(path)];
    const staysAccepted = accepted && (reveals || !passing || passing.content === accepted.content);
    const entry = staysAccepted ? accepted : passing;
    if (entry) changes.set(path, entry);
    for (const side of view?.sideFiles.found ?? [])
      if (entries.has(side.path) && !after.host.stat(after.fileAt(side.path))) changes.set(side.path, undefined);
  }
  const stored = before.lock.entries;
  return new Map([...changes].filter(([path, entry]) => JSON.stringify(entry) !== JSON.stringify(stored.get(path))));
}

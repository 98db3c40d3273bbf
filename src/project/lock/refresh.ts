import { type Fingerprints, fingerprintsOf } from '../../core/fingerprint/fingerprint';
import { checkPart } from '../check/check';
import { renamesOf } from '../check/pairing';
import { passes } from '../check/verdict';
import { discover } from '../fixtures/discovery';
import { readingOf } from '../fixtures/reading';
import { wholeOf } from '../fixtures/selection';
import { acceptedVersionsOf } from '../git/accepted-versions';
import type { Progress } from '../host';
import { unlessUnreadable } from '../problem';
import type { Project } from '../project';
import type { Workspace } from '../workspace';
import { entriesOf, type EntryChanges } from './entries';

/**
 * The entries as they are under new rules. Each goes on standing for the version that was accepted, so that git can
 * still give that version, and no change is accepted on the way. One that was stale already is left.
 */
export function refreshedEntries(
  workspace: Workspace,
  before: Project,
  after: Project,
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
    const now = isSame ? unlessUnreadable(() => readingOf(after.fixtureAt(path))) : undefined;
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
    const entry = passing && passing.content !== accepted?.content ? passing : accepted;
    if (entry) changes.set(path, entry);
    for (const side of view?.sideFiles.found ?? [])
      if (entries.has(side.path) && !after.host.stat(after.fileAt(side.path))) changes.set(side.path, undefined);
  }
  const stored = before.lock.entries;
  return new Map([...changes].filter(([path, entry]) => JSON.stringify(entry) !== JSON.stringify(stored.get(path))));
}

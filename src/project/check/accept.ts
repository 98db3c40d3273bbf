import type { ChangeCause } from '../../core/explain/impact/causes';
import type { Fingerprints } from '../../core/fingerprint/fingerprint';
import type { Impact } from '../../core/rules/rule';
import { foldersOf } from '../../core/text/file-names';
import { newDenyListText } from '../deny-list/edit';
import { withRenamedPaths } from '../deny-list/renames';
import type { Selection } from '../fixtures/selection';
import { type Problem, type Progress, toProblem } from '../host';
import { asOnlyWriter, type EntryChanges, prepareLock } from '../lock/entries';
import type { Project, Workspace } from '../project';
import { checkPart } from './check';
import { Comparer } from './comparer';
import { renamedPathsOf } from './pairing';
import { changedOnlyIn, passes, type Verdict, versionOfVerdict } from './verdict';

/** What accepting did. */
export interface AcceptResult {
  /** The fixtures whose entries were stored or dropped, as they stood before. */
  readonly accepted: readonly Verdict[];
  /** Those that differ from the lock and were not taken. */
  readonly left: readonly Verdict[];
  /** The locks whose merge conflict was repaired. */
  readonly repaired: readonly string[];
  /** The deny-lists in which an override followed a renamed fixture. */
  readonly followed: readonly string[];
  readonly problems: readonly Problem[];
}

/** How much to accept. */
export interface AcceptOptions {
  /** Takes only the fixtures that have no entry yet, or only those whose changes all have these impacts or causes. */
  readonly only?: 'new' | readonly (Impact | ChangeCause)[] | undefined;
  /** Takes only the files that are still these versions, by `versionOfVerdict`. */
  readonly versions?: ReadonlyMap<string, string> | undefined;
  readonly progress?: Progress | undefined;
}

/** Stores the fingerprints of the selected fixtures and drops missing ones. Passing and invalid ones are left alone. */
export function acceptSelection(
  workspace: Workspace,
  selection: Selection,
  { only, versions, progress }: AcceptOptions = {},
): AcceptResult {
  const problems = [...selection.problems, ...selection.unmatched];
  const comparer = typeof only === 'object' ? new Comparer(false, { examples: 1 }) : undefined;
  const attempt = <Result>(project: Project, task: () => Result[]): Result[] => {
    try {
      return task();
    } catch (error) {
      problems.push(toProblem(project.lockFile, error));
      return [];
    }
  };
  // A path that finds nothing is likely a slip, and a slip must not cost entries.
  const parts = selection.unmatched.length > 0 ? [] : selection.parts.filter(({ unsure }) => !unsure);
  const checked = parts.flatMap((part) =>
    attempt(part.project, () => [
      { project: part.project, verdicts: [...checkPart(workspace, part, { comparer, progress }).values()] },
    ]),
  );
  const isWanted = (verdict: Verdict): boolean =>
    (!versions || versions.get(verdict.file) === versionOfVerdict(verdict)) &&
    (only === undefined || (only === 'new' ? verdict.status === 'new' : changedOnlyIn(only, verdict)));
  const left: Verdict[] = [];
  const repaired: string[] = [];
  const followed: string[] = [];
  const accepted = checked.flatMap(({ project, verdicts }) => {
    const due = (comparer?.withImpacts(verdicts) ?? verdicts).filter(isDue);
    for (const { status, problem } of verdicts) if (status === 'invalid' && problem) problems.push(problem);
    for (const verdict of due) if (!isWanted(verdict) && !passes(verdict.status)) left.push(verdict);
    return attempt(project, () => {
      const taken = due.filter(isWanted);
      if (taken.length > 0 || project.lock?.conflict) followed.push(...store(workspace, project, taken));
      if (project.lock?.conflict) repaired.push(project.lockFile);
      return taken;
    });
  });
  return { accepted, left, repaired, followed, problems };
}

/** The entries that accepting these fixtures stores and drops. A renamed one takes its old entry's place. */
export function entryChangesFor(workspace: Workspace, project: Project, verdicts: readonly Verdict[]): EntryChanges {
  return new Map(
    verdicts.flatMap(({ file, movedFrom, toStore, current }): [string, Fingerprints | undefined][] => {
      const dropped = movedFrom === undefined ? [] : [project.pathOf(workspace.resolve(movedFrom))];
      return [
        ...dropped.map((path): [string, undefined] => [path, undefined]),
        [project.pathOf(file), toStore ?? current],
      ];
    }),
  );
}

/** A passing fixture is stored too where that spares the next check a search: it has a new name, or needed git. */
function isDue({ status, movedFrom, decidedBy, toStore }: Verdict): boolean {
  if (status === 'noise') return movedFrom !== undefined || (decidedBy === 'diff' && !toStore);
  return status !== 'unchanged' && status !== 'invalid';
}

/** Gives the deny-list's file if its overrides had to follow a rename. */
function store(workspace: Workspace, project: Project, verdicts: readonly Verdict[]): string[] {
  const { host, denyListFile } = project;
  const lock = prepareLock(project, entryChangesFor(workspace, project, verdicts));
  const renames = renamesAmong(project, verdicts);
  return asOnlyWriter(project, () => {
    const before = host.stat(denyListFile) && host.read(denyListFile).toString();
    const after = before === undefined ? newDenyListText() : withRenamedPaths(before, renames);
    host.write(after === before ? [lock()] : [[denyListFile, after], lock()]);
    return before === undefined || after === before ? [] : [denyListFile];
  });
}

/** The renames of these fixtures, and of the folders that they are in. */
function renamesAmong(project: Project, verdicts: readonly Verdict[]): Map<string, string> {
  const moved = verdicts.flatMap(({ file, movedFrom }) => (movedFrom === undefined ? [] : project.pathOf(file)));
  const reached = new Set([...moved, ...moved.flatMap(foldersOf)]);
  return new Map(moved.length > 0 ? [...renamedPathsOf(project)].filter(([, to]) => reached.has(to)) : []);
}

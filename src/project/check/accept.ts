import { newDenyListText } from '../deny-list/edit';
import type { Selected, Selection } from '../fixtures/selection';
import { resolvedEntries } from '../lock/conflict';
import { asOnlyWriter, updateLock } from '../lock/update';
import { type Problem, toProblem } from '../problem';
import type { Workspace } from '../workspace';
import { checkPart } from './check';
import { passes, type Verdict } from './verdict';
import type { Progress } from './warnings';

/** What accepting did. */
export interface AcceptResult {
  /** The fixtures whose entries were stored or dropped, as they stood before. */
  readonly accepted: readonly Verdict[];
  /** The locks whose merge conflict was repaired. */
  readonly repaired: readonly string[];
  readonly problems: readonly Problem[];
}

/** How much to accept. */
export interface AcceptOptions {
  /** Takes only fixtures that have no entry yet. */
  readonly onlyNew?: boolean;
  readonly progress?: Progress;
}

/** Stores the fingerprints of the selected fixtures and drops missing ones. Passing and invalid ones are left alone. */
export function acceptSelection(workspace: Workspace, selection: Selection, options: AcceptOptions = {}): AcceptResult {
  const problems = [...selection.problems, ...selection.unmatched];
  const repaired: string[] = [];
  // A path that finds nothing is likely a slip, and a slip must not cost entries.
  const parts = selection.unmatched.length > 0 ? [] : selection.parts.filter(({ unsure }) => !unsure);
  const accepted = parts.flatMap((part) => {
    const { project } = part;
    try {
      const verdicts = acceptPart(workspace, part, options, problems);
      if (project.lock?.conflict) repaired.push(project.lockFile);
      return verdicts;
    } catch (error) {
      problems.push(toProblem(project.lockFile, error));
      return [];
    }
  });
  return { accepted, repaired, problems };
}

function acceptPart(
  workspace: Workspace,
  part: Selected,
  { onlyNew, progress }: AcceptOptions,
  problems: Problem[],
): Verdict[] {
  const { project } = part;
  const verdicts = [...checkPart(workspace, part, resolvedEntries(project, project.lock), { progress })];
  for (const [, { status, problem }] of verdicts) if (status === 'invalid' && problem) problems.push(problem);
  const taken = verdicts.filter(([, { status }]) =>
    onlyNew ? status === 'new' : !passes(status) && status !== 'invalid',
  );
  if (taken.length === 0 && !project.lock?.conflict) return [];
  asOnlyWriter(project, () => {
    if (!project.host.stat(project.denyListFile)) project.host.write(project.denyListFile, newDenyListText());
    updateLock(project, new Map(taken.map(([path, { toStore, current }]) => [path, toStore ?? current])));
  });
  return taken.map(([, verdict]) => verdict);
}

import { checkPart } from '../check/check';
import { passes } from '../check/verdict';
import type { Selected, Selection } from '../fixtures/selection';
import { acceptedVersionsOf, rulesWhenAccepted } from '../git/accepted-versions';
import { entriesOf } from '../lock/entries';
import { pickEntries } from '../lock/lock';
import { migrated } from '../lock/version-1';
import { type Problem, problemWith, toProblem } from '../problem';
import type { Workspace } from '../workspace';
import { sideOf, type Versions } from './versions';

/** The selected fixtures that differ from their accepted versions; `problems` takes those that cannot be given. */
export function* pairsAgainstAccepted(
  workspace: Workspace,
  { parts }: Pick<Selection, 'parts'>,
  problems: Problem[],
): Generator<Versions> {
  for (const part of parts) {
    try {
      yield* pairsOfPart(workspace, part, problems);
    } catch (error) {
      problems.push(toProblem(part.project.lockFile, error));
    }
  }
}

function* pairsOfPart(workspace: Workspace, part: Selected, problems: Problem[]): Generator<Versions> {
  const { project } = part;
  const verdicts = checkPart(workspace, part);
  const pair = (path: string, before: Versions['before']): Versions => {
    const file = project.fileAt(path);
    const after = verdicts.get(path)?.status === 'missing' ? undefined : sideOf(project.fixtureAt(path));
    return { name: workspace.nameOf(file), file, project, path, before, after };
  };
  const pathsByEntry = new Map<string, string>();
  for (const [path, { status, problem, movedFrom, movedTo, current, stored }] of verdicts) {
    const isPaired = movedTo !== undefined && verdicts.has(project.pathOf(workspace.resolve(movedTo)));
    if (status === 'invalid' && problem) problems.push(problem);
    else if (status === 'new' && movedFrom === undefined) yield pair(path, undefined);
    else if (!passes(status) && !isPaired && current?.raw !== stored?.raw)
      pathsByEntry.set(movedFrom === undefined ? path : project.pathOf(workspace.resolve(movedFrom)), path);
  }
  const entries = migrated(project, pickEntries(entriesOf(project), [...pathsByEntry.keys()]));
  for (const search of acceptedVersionsOf(project).all(entries)) {
    const path = pathsByEntry.get(search.path) ?? search.path;
    const [verdict, entry] = [verdicts.get(path), entries.get(search.path)];
    if ('whyNot' in search)
      problems.push(
        problemWith(
          project.fileAt(path),
          `it differs from its accepted version, which cannot be shown: ${search.whyNot}`,
        ),
      );
    else if (entry) {
      yield {
        ...pair(path, () => search.version.view.under(project.rulesFor(path))),
        earlierRules: rulesWhenAccepted(project, search.path, search.version, entry),
        movedFrom: verdict?.movedFrom,
        isRenamed: verdict?.status === 'new',
      };
    }
  }
}

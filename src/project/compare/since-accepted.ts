import { checkPart } from '../check/check';
import { pairWithAccepted } from '../check/pairing';
import { passes } from '../check/verdict';
import type { Selected, Selection } from '../fixtures/selection';
import { counting, type Progress } from '../host';
import { type Problem, problemWith, toProblem } from '../problem';
import type { Workspace } from '../workspace';
import { sideOf, type Versions } from './versions';

/** The selected fixtures that differ from their accepted versions; `problems` takes those that cannot be given. */
export function* pairsAgainstAccepted(
  workspace: Workspace,
  { parts }: Pick<Selection, 'parts'>,
  problems: Problem[],
  progress?: Progress,
): Generator<Versions> {
  for (const part of parts) {
    try {
      yield* pairsOfPart(workspace, part, problems, progress);
    } catch (error) {
      problems.push(toProblem(part.project.lockFile, error));
    }
  }
}

function* pairsOfPart(
  workspace: Workspace,
  part: Selected,
  problems: Problem[],
  progress?: Progress,
): Generator<Versions> {
  const { project } = part;
  const verdicts = checkPart(workspace, part, { progress });
  const pair = (path: string, before: Versions['before']): Versions => {
    const file = project.fileAt(path);
    const after = verdicts.get(path)?.status === 'missing' ? undefined : sideOf(project.fixtureAt(path));
    return { name: workspace.nameOf(file), file, project, path, before, after };
  };
  const differing: string[] = [];
  for (const [path, { status, problem, movedFrom, movedTo, current, stored }] of verdicts) {
    const isPaired = movedTo !== undefined && verdicts.has(project.pathOf(workspace.resolve(movedTo)));
    if (status === 'invalid' && problem) problems.push(problem);
    else if (status === 'new' && movedFrom === undefined) yield pair(path, undefined);
    else if (!passes(status) && !isPaired && current?.raw !== stored?.raw) differing.push(path);
  }
  for (const found of pairWithAccepted(project, counting(differing, progress))) {
    const { path } = found;
    const { status, movedFrom } = verdicts.get(path) ?? {};
    if ('whyNot' in found) {
      const reason = `it differs from its accepted version, which cannot be shown: ${found.whyNot}`;
      problems.push(problemWith(project.fileAt(path), reason));
    } else
      yield { ...pair(path, found.before), earlierRules: found.earlierRules(), movedFrom, isRenamed: status === 'new' };
  }
}

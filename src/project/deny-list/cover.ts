import { coveringOf } from '../../core/propose/covering';
import type { Proposal } from '../../core/propose/plan';
import type { Recorded } from '../../core/propose/trial';
import { replaces } from '../../core/rules/selector';
import { checkPart } from '../check/check';
import { pairWithAccepted } from '../check/pairing';
import { viewOfFile } from '../fixtures/fixture-file';
import { globFor } from '../fixtures/globs';
import { wholeOf } from '../fixtures/selection';
import { counting, type Progress, unlessUnreadable } from '../host';
import type { Project, Workspace } from '../project';
import { withoutRules } from './tidy';
import type { FieldChoice, RuleEdit } from './rule-edit';

/** "This is noise": the strictest rules that clear the fields' present changes and warnings. Throws a `SelectorError`. */
export function planCover(
  workspace: Workspace,
  project: Project,
  { selectors, paths }: FieldChoice,
  progress?: Progress,
): RuleEdit {
  // A person's later word takes back their earlier one.
  const isAsked = (files: readonly string[] | undefined): boolean =>
    !paths || JSON.stringify(files) === JSON.stringify(paths.map(globFor));
  const unkept = (project.denyList?.listed() ?? []).flatMap(({ rule, globs }) =>
    isAsked(globs) && selectors.some((selector) => replaces({ kind: 'keep', selector }, rule)) ? { rule, globs } : [],
  );
  const draft =
    project.denyList && unkept.length > 0
      ? project.with({ draft: withoutRules(project.denyList.text, unkept) })
      : project;
  const recordings = recordingsOf(workspace, project, draft, paths ?? wholeOf(project).paths, progress);
  const { proposals, whyNot, unmatched, isDone } = coveringOf(selectors, recordings);
  const narrowings = unkept.map((from) => ({ from, to: [] }));
  if (isDone && narrowings.length > 0) return { additions: [], narrowings };
  if (whyNot !== undefined) return { additions: [], narrowings: [], whyNot, unmatched, isDone };
  const scoped = ({ rule, reason }: Proposal): Proposal => ({ rule, reason, ...(paths && { scope: { only: paths } }) });
  return { additions: proposals.map(scoped), narrowings };
}

/** Some fixtures under a draft's rules, each with its accepted version where it has changed. */
function* recordingsOf(
  workspace: Workspace,
  project: Project,
  draft: Project,
  paths: readonly string[],
  progress?: Progress,
): Generator<Recorded> {
  const verdicts = checkPart(workspace, { ...wholeOf(project), paths }, { progress });
  const changed = paths.filter((path) => verdicts.get(path)?.status === 'changed');
  const left = new Set(paths);
  const present = (path: string): Recorded['after'] | undefined =>
    unlessUnreadable(() => viewOfFile(draft.fixtureAt(path)));
  for (const pair of pairWithAccepted(project, changed)) {
    const after = present(pair.path);
    if (!after || 'whyNot' in pair) continue;
    left.delete(pair.path);
    yield { path: pair.path, before: pair.before().under(after.rules), after };
  }
  for (const path of counting([...left], progress)) {
    const after = present(path);
    if (after) yield { path, after };
  }
}

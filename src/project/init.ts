import { type AcceptResult, acceptSelection } from './check/accept';
import type { Progress } from './check/warnings';
import { addRules } from './deny-list/add-rules';
import { type Addition, newDenyListText, withAdditions } from './deny-list/edit';
import { proposeRules } from './deny-list/propose';
import { discover } from './fixtures/discovery';
import { selectFixtures } from './fixtures/selection';
import { asOnlyWriter } from './lock/update';
import { Project } from './project';
import { Workspace } from './workspace';

/** What setting a project up would write. It is plain data. */
export interface InitPlan {
  readonly denyListFile: string;
  /** Whether a deny-list is there already; it is then left as it is. */
  readonly exists: boolean;
  /** The deny-list's text before any rule. */
  readonly blank: string;
  readonly proposed: readonly Addition[];
}

/** Looks at the fixtures and proposes rules, writing nothing. `fixtures` are globs for a new deny-list. */
export function planInit(workspace: Workspace, fixtures: readonly string[] = [], progress?: Progress): InitPlan {
  const project = new Project(workspace.host, workspace.rootOf(workspace.folder), workspace.config);
  const plan = {
    denyListFile: project.denyListFile,
    exists: project.denyList !== undefined,
    blank: newDenyListText(fixtures),
  };
  if (plan.exists) return { ...plan, proposed: [] };
  const draft = project.withDraft(plan.blank);
  const { paths } = discover(workspace.host, draft.root, (path) => draft.isFixturePath(path));
  return { ...plan, proposed: proposeRules({ project: draft, paths, includes: () => true, unsure: false }, progress) };
}

/** Writes the deny-list with the chosen rules, unless there is one, and accepts every fixture that has no entry. */
export function carryOutInit(
  workspace: Workspace,
  plan: InitPlan,
  chosen: readonly Addition[],
  progress?: Progress,
): AcceptResult {
  const { host, folder, config } = workspace;
  const project = new Project(host, workspace.rootOf(folder), plan.denyListFile);
  const hasLock = project.lock !== undefined;
  asOnlyWriter(project, () => {
    if (!host.stat(plan.denyListFile))
      host.write(plan.denyListFile, hasLock ? plan.blank : withAdditions(plan.blank, chosen).text);
  });
  if (hasLock && !plan.exists) addRules(workspace, project, chosen, progress);
  const after = new Workspace(host, folder, config);
  return acceptSelection(after, selectFixtures(after), { onlyNew: true, progress });
}

import { dirname } from 'node:path';
import { counted } from '../../core/text/tokens';
import type { AcceptResult } from '../../project/check/accept';
import type { Addition } from '../../project/deny-list/addition';
import { DENY_LIST_NAME, LOCK_NAME } from '../../project/file-paths';
import { discover } from '../../project/fixtures/discovery';
import type { Problem } from '../../project/host';
import { planInit, planSetUp, setUp, type SetUpPlan, type SetUpResult } from '../../project/init';
import { Workspace } from '../../project/project';
import type { Job } from '../job';
import type { OpenFolders } from '../open-folders';
import type { RuleRequest } from '../row';

/** What setting a project up did. */
export interface SetUp {
  /** In a sentence or two. */
  readonly message: string;
  /** Such as the fixtures that cannot be read. They stay guarded, and so fail `check`. */
  readonly problems: readonly Problem[];
}

/** What Set Up Project did, and what there is to ask about. */
export interface Initialized extends SetUp, RuleRequest {
  readonly existed: boolean;
  /** The entries that stop guarding what cannot be read, to offer unticked. */
  readonly choices: readonly Addition[];
}

/** Sets a folder up with no rules, and gives the rules to ask about. */
export function init({ open, progress }: Job, folder: string): Initialized {
  const workspace = open.workspaceOf(folder);
  const plan = planInit(workspace, [], progress);
  const choices = plan.proposed.filter((addition) => 'key' in addition && addition.isUnreadable);
  return {
    ...told(plan, setUp(workspace, plan, { takesNested: true, progress })),
    denyListFile: plan.denyListFile,
    existed: plan.existing !== undefined,
    additions: plan.proposed.filter((addition) => !choices.includes(addition)),
    choices,
  };
}

/** Sets a project up, with these rules, unless it has a deny-list. */
export function ensureSetUp(
  { open, progress }: Job,
  { denyListFile, additions }: RuleRequest,
): (SetUp & { result: AcceptResult }) | undefined {
  if (open.host.stat(denyListFile)) return undefined;
  const workspace = new Workspace(open.host, dirname(denyListFile));
  const plan = planSetUp(workspace);
  const result = setUp(workspace, plan, { chosen: additions, progress });
  return { ...told(plan, result), result };
}

/** The same with no rules, for someone who wants to write their own. */
export function createDenyList(job: Job, denyListFile: string): SetUp | undefined {
  const done = ensureSetUp(job, { denyListFile, additions: [] });
  return done && { message: done.message, problems: done.problems };
}

/** The open folders with the deny-list that set-up would write, and what it would do; none if there is a deny-list. */
export function asIfSetUp(open: OpenFolders, denyListFile: string): { open: OpenFolders; lines: string[] } {
  if (open.host.stat(denyListFile)) return { open, lines: [] };
  const plan = planSetUp(new Workspace(open.host, dirname(denyListFile)));
  const drafted = open.withDraft(denyListFile, plan.text);
  const project = drafted.workspaceOf(denyListFile).projectAt(dirname(denyListFile));
  const count = discover(project).paths.filter((path) => !project.hasEntry(path)).length;
  const line = `Sets the project up: writes ${DENY_LIST_NAME}, and accepts ${counted(count, 'fixture')} into ${LOCK_NAME}`;
  return { open: drafted, lines: [line, ...plan.folders.map(({ entry }) => `Guards ${entry}/ too`)] };
}

function told({ existing, folders }: SetUpPlan, { accepted, problems, secrets }: SetUpResult): SetUp {
  const count = counted(accepted.length, 'fixture');
  const done =
    existing === undefined
      ? `Set the project up: wrote ${DENY_LIST_NAME}, and accepted ${count}.`
      : `${DENY_LIST_NAME} is already there; ${count} accepted.`;
  const guarded =
    folders.length > 0 ? ` It now also guards ${folders.map(({ entry }) => `${entry}/`).join(', ')}.` : '';
  const found = secrets > 0 ? ` Found ${counted(secrets, 'secret')}: run Scrub All before you commit.` : '';
  // The editor shows the first, and whether there are more.
  return { message: done + guarded + found, problems: problems.slice(0, 2) };
}

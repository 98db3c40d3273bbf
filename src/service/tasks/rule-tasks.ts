import { dirname, join } from 'node:path';
import { checkPart } from '../../project/check/check';
import { Review } from '../../project/compare/review';
import { pairsOfPaths } from '../../project/compare/two-paths';
import { pairsAgainstAccepted } from '../../project/compare/versions';
import type { Addition } from '../../project/deny-list/addition';
import { learnFromPairs } from '../../project/deny-list/learn';
import { offersForWarnings } from '../../project/deny-list/offers';
import { proposeRules } from '../../project/deny-list/propose';
import { DENY_LIST_NAME } from '../../project/file-paths';
import { type Selected, selectFixtures } from '../../project/fixtures/selection';
import { type Problem, ProblemError, withFile } from '../../project/host';
import type { Workspace } from '../../project/project';
import type { Job } from '../job';
import { byCause, fieldName } from '../marks';
import type { RuleRequest } from '../row';
import { asIfSetUp } from './setting-up';

/** Where the older recording is; with neither field, in the accepted versions. */
export interface Earlier {
  readonly branch?: string;
  /** A copy of a fixture, or of its folder, with the place that it is a copy of. */
  readonly copy?: readonly [old: string, current: string];
}

/** The deny-list that governs a file or folder, or the one that would. */
export function denyListOf({ open }: Job, path: string): string {
  return join(open.workspaceOf(path).rootOf(open.host.stat(path)?.isFolder ? path : dirname(path)), DENY_LIST_NAME);
}

/** The rules that would end a project's warnings. */
export interface Proposed extends RuleRequest {
  /** Where there are none: each warning, with why it gets no rule. */
  readonly uncovered: readonly string[];
}

/** Proposes rules for every warning of a project. */
export function propose(job: Job, denyListFile: string): Proposed {
  const { open } = asIfSetUp(job.open, denyListFile);
  const { workspace, part } = wholeProject({ ...job, open }, denyListFile);
  const additions = proposeRules(part, job.progress);
  if (additions.length > 0) return { denyListFile, additions, uncovered: [] };
  const verdicts = [...checkPart(workspace, part, { progress: job.progress, warnings: true }).values()];
  const warnings = verdicts.flatMap((verdict) => byCause(verdict.warnings).map(([first]) => first));
  const uncovered = [...offersForWarnings(workspace, [part], warnings, job.progress)].map(
    ([warning, { whyNot }]) => `${fieldName(warning)} in ${warning.file}: ${whyNot ?? 'no safe rule reaches it'}`,
  );
  return { denyListFile, additions, uncovered };
}

/** What was learned, cut down to what the editor needs. */
export interface LearnedRules extends RuleRequest {
  /** Rules that hide values, to offer unticked. */
  readonly choices: readonly Addition[];
  /** Why each piece of likely noise with no rule gets none. */
  readonly uncovered: readonly string[];
  readonly compared: number;
  readonly problems: readonly Problem[];
}

/** The rules that would cover what moved between an older recording and a project's fixtures. */
export function learn(job: Job, { denyListFile, branch, copy }: Earlier & { denyListFile: string }): LearnedRules {
  const { workspace, part } = wholeProject(job, denyListFile);
  const { project } = part;
  const problems: Problem[] = [];
  const selection = { parts: [part], problems: [], unmatched: [] };
  const { plans, choices, uncovered, compared } = withFile(project.root, () => {
    const pairs = copy
      ? pairsOfPaths(workspace, ...copy)
      : branch === undefined
        ? pairsAgainstAccepted(workspace, selection, problems, job.progress)
        : new Review(workspace, selection, branch, [project.root]).pairs(job.progress);
    return learnFromPairs(pairs, problems, undefined, job.progress);
  });
  return {
    denyListFile,
    additions: plans.find((plan) => plan.project === project)?.proposals ?? [],
    choices: choices.flatMap((choice) => (choice.project === project ? choice.addition : [])),
    uncovered: uncovered.map(({ group, whyNot }) => `${group.label}: ${whyNot}`),
    compared,
    problems: problems.slice(0, 10),
  };
}

function wholeProject({ open }: Job, denyListFile: string): { workspace: Workspace; part: Selected } {
  const workspace = open.workspaceOf(denyListFile);
  const { parts, problems, unmatched } = selectFixtures(workspace, [dirname(denyListFile)]);
  const part = parts.find(({ project }) => project.denyListFile === denyListFile);
  if (!part || unmatched.length > 0) throw new ProblemError([...problems, ...unmatched]);
  return { workspace, part };
}

import { dirname, join } from 'node:path';
import { type Offer, REASONS, withRequired } from '../../core/propose/plan';
import { causeOfWarning } from '../../core/propose/planner';
import { nameSelector } from '../../core/rules/selector';
import { nameStep } from '../../core/text/path-shapes';
import { Review } from '../../project/compare/review';
import { pairsOfPaths } from '../../project/compare/two-paths';
import { pairsAgainstAccepted } from '../../project/compare/versions';
import { addRules } from '../../project/deny-list/add-rules';
import type { Addition } from '../../project/deny-list/addition';
import { newDenyListText, withAdditions } from '../../project/deny-list/edit';
import { learnFromPairs } from '../../project/deny-list/learn';
import { planForWarnings, proposeRules } from '../../project/deny-list/propose';
import { DENY_LIST_NAME } from '../../project/file-paths';
import { type Selected, selectFixtures } from '../../project/fixtures/selection';
import { type Problem, ProblemError, type Progress, withFile } from '../../project/host';
import type { Project, Workspace } from '../../project/project';
import type { Fix } from '../fixes';
import { denyListProblems, withUsableRules } from '../inspect';
import type { Job } from '../survey';
import type { RuleRequest } from '../view-rows';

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

/** Writes a deny-list with no rules, unless there is one. */
export function createDenyList({ open: { host } }: Job, file: string): void {
  if (!host.stat(file)) withFile(file, () => host.write([[file, newDenyListText()]]));
}

/** Writes rules into a saved deny-list, refreshes the lock, and gives how many were new. */
export function addToFile({ open, progress }: Job, { denyListFile, additions }: RuleRequest): number {
  const workspace = open.workspaceOf(denyListFile);
  return addRules(workspace, workspace.projectAt(dirname(denyListFile)), additions, progress).added.length;
}

/** The text of an unsaved deny-list with rules added. */
export function addToDraft({ open }: Job, { denyListFile, additions }: RuleRequest): string {
  const problems = denyListProblems(open, denyListFile);
  if (problems.length > 0) throw new ProblemError(problems);
  return withAdditions(open.host.read(denyListFile).toString(), additions).text;
}

/** The rules that would end every warning of a project. */
export function propose(job: Job, denyListFile: string): RuleRequest {
  return { denyListFile, additions: proposeRules(wholeProject(job, denyListFile).part, job.progress) };
}

/** The rules of a quick fix, or why it has none. */
export function planFix({ open, progress }: Job, { denyListFile, fix }: { denyListFile: string; fix: Fix }): Offer {
  const usable = withUsableRules(open);
  return rulesOfFix(usable.workspaceOf(denyListFile).projectAt(dirname(denyListFile)), fix, progress);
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

// A person asked for this very rule, so it may name more files than a proposal would.
const SPARE_NAMES = 20;

/** The rules of a quick fix, checked against every fixture of the project. */
export function rulesOfFix(project: Project, fix: Fix, progress?: Progress): Offer {
  const { path, name, selectors, keeps, only } = fix;
  const step = name === undefined ? undefined : nameStep(name);
  const isSameField = (selector: string): boolean =>
    step !== undefined && selector.replace(/(?:\[\*\]|\.\*)+$/, '').endsWith(step);
  const within = only === undefined ? undefined : { only: [only] };
  if (keeps) {
    const byName = only === undefined && name !== undefined;
    const kept = byName ? [nameSelector(name), ...selectors.filter((selector) => !isSameField(selector))] : selectors;
    return {
      proposals: kept.map((selector) => ({ rule: { kind: 'keep', selector }, reason: REASONS.kept, scope: within })),
    };
  }
  const causes = new Set(selectors.map((selector) => causeOfWarning(path, selector)));
  const isWanted = (cause: string): boolean => causes.has(cause) || (only !== path && isSameField(cause));
  const limits = { isWanted, within, byName: true, spareNames: SPARE_NAMES };
  const { proposals, offers } = planForWarnings(project, [path], limits, progress);
  const whyNot = offers.get(causeOfWarning(path, selectors[0]))?.whyNot;
  return whyNot === undefined ? { proposals: withRequired(proposals) } : { proposals: [], whyNot };
}

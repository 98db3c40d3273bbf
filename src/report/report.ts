import type { ChangeGroup, Explanation } from '../core/explain/change';
import type { Offer } from '../core/propose/plan';
import { type Impact, IMPACTS } from '../core/rules/rule';
import { counted } from '../core/text/tokens';
import {
  changedOnlyIn,
  countsText,
  fails,
  HARMLESS,
  staleText,
  type Status,
  type Verdict,
} from '../project/check/verdict';
import type { RuleChanges } from '../project/compare/review';
import { describeAddition } from '../project/deny-list/addition';
import type { FileSecret, FileWarning } from '../project/fixtures/reading';
import type { Problem } from '../project/host';

// Enough side files to show where to look, and still one line.
const MOST_SIDE_FILES = 3;

/** What `check`, `diff` or `scan` found, for any format to show. Files are named from the working folder. */
export interface Report {
  readonly verdicts?: readonly Verdict[];
  readonly explanation?: Explanation;
  readonly warnings?: readonly FileWarning[];
  readonly secrets?: readonly FileSecret[] | undefined;
  /** In a review, the deny-lists that differ from the base's. */
  readonly ruleChanges?: readonly RuleChanges[];
  /** The rules on offer, where they were worked out. */
  readonly offers?: ReadonlyMap<ChangeGroup | FileWarning, Offer>;
  readonly problems: readonly Problem[];
  /** Whether what it found makes the command fail. */
  readonly fails?: boolean;
  /** What to do now, as a sentence that ends in a command. */
  readonly next?: string | undefined;
}

/** How many fixtures have each status. */
export function summaryOf(verdicts: readonly Verdict[]): Record<Status | 'total', number> {
  const summary = {
    total: verdicts.length,
    unchanged: 0,
    noise: 0,
    changed: 0,
    stale: 0,
    new: 0,
    missing: 0,
    invalid: 0,
  };
  for (const { status } of verdicts) summary[status]++;
  return summary;
}

/** A report in one line, such as `177 fixtures, 2 changed`. */
export function summaryLine(report: Report): string {
  const { verdicts, explanation, secrets = [] } = report;
  const fresh = secrets.filter(({ isNew }) => isNew).length;
  return findingsLine(report) + (fresh > 0 && (verdicts ?? explanation) ? `, ${counted(fresh, 'new secret')}` : '');
}

function findingsLine({ verdicts, explanation, warnings = [], secrets = [], problems }: Report): string {
  if (verdicts) {
    const summary = summaryOf(verdicts);
    const others = (['stale', 'new', 'missing', 'invalid'] as const).flatMap((status) =>
      summary[status] > 0 ? `${summary[status]} ${status}` : [],
    );
    return [counted(summary.total, 'fixture'), `${summary.changed} changed`, ...others].join(', ');
  }
  if (!explanation) {
    const all = [...secrets, ...warnings];
    const line = `${counted(all.length, 'warning')} in ${counted(new Set(all.map(({ file }) => file)).size, 'file')}`;
    return secrets.length > 0 ? `${line}, with ${counted(secrets.length, 'secret')}` : line;
  }
  if (explanation.equal) return problems.length > 0 ? 'No change in what could be compared' : 'No change';
  const files = new Set(explanation.groups.flatMap((group) => group.files));
  return `${counted(changeCount(explanation.groups), 'change')} in ${counted(files.size, 'file')}`;
}

/** A report's first line: whether it passes, and its summary. */
export function verdictLine(report: Report): string {
  const { verdicts, explanation, problems, fails: failed } = report;
  if (failed === undefined || (!verdicts && explanation?.equal && !failed)) return summaryLine(report);
  if (problems.length > 0) return `Could not tell: ${summaryLine(report)}`;
  return `${failed ? 'Failed' : 'Passed'}: ${summaryLine(report)}`;
}

/** How many groups have each impact. */
export function impactCounts({ groups }: Explanation): Record<Impact, number> {
  const counts = { breaking: 0, added: 0, value: 0, transport: 0, noise: 0 };
  for (const { impact } of groups) counts[impact]++;
  return counts;
}

/** The line below the verdict, if anything changed: `Groups of changes: 1 breaking, 0 added, …`. */
export function impactLines({ explanation }: Report): string[] {
  if (!explanation || explanation.equal) return [];
  const counts = impactCounts(explanation);
  return [`Groups of changes: ${IMPACTS.map((impact) => `${counts[impact]} ${impact}`).join(', ')}`];
}

/** What there is to say of a verdict beyond its status. It holds users' text. */
export function verdictDetail(verdict: Verdict): string {
  const { status, movedFrom, movedTo, note, problem, decidedBy } = verdict;
  if (status === 'invalid') return problem?.reason ?? '';
  if (status === 'stale') return staleText(verdict);
  const facts = [
    movedFrom !== undefined && `moved from ${movedFrom}`,
    movedTo !== undefined && `moved to ${movedTo}`,
    status === 'noise' ? decidedBy === 'tolerance' && 'within tolerance' : (note ?? countsText(verdict)),
    verdict.changedSideFiles?.length && `in ${verdict.changedSideFiles.slice(0, MOST_SIDE_FILES).join(', ')}`,
  ];
  return facts.filter(Boolean).join('; ');
}

/** What is on offer, in a few words, or why nothing is. It holds users' text. */
export function offerText(offer: Offer | undefined, lead: string): string | undefined {
  if (offer?.whyNot !== undefined) return `no rule is offered: ${offer.whyNot}`;
  return offer?.proposals.length ? `${lead}: ${offer.proposals.map(describeAddition).join(', ')}` : undefined;
}

/** Whether a run fails on its secrets. */
export function hasNewSecret({ secrets = [] }: Pick<Report, 'secrets'>): boolean {
  return secrets.some(({ isNew }) => isNew);
}

/** What to do about a secret. It holds users' text. */
export function secretAdvice({ filter }: Pick<FileSecret, 'filter'>): string {
  const advice = 'Run "fixture-guard scrub", and revoke it if it was ever pushed.';
  return filter === undefined ? advice : `${advice} Filter it at the source, ${filter}`;
}

/** What to do after a run that fails on a secret. */
export const NEXT_AFTER_SECRET =
  'If a secret may be committed, name it under "allowSecrets". To take the others out: fixture-guard scrub';

/** A place as compilers and editors write it: `FILE:LINE:COLUMN`. */
export function location({ file, line, column }: { file: string; line?: number; column?: number }): string {
  return line === undefined ? file : `${file}:${line}:${column ?? 1}`;
}

/** How many places changed in some groups. */
export function changeCount(groups: readonly ChangeGroup[]): number {
  return groups.reduce((sum, { count }) => sum + count, 0);
}

/** What to do after a check. `canRestore` asks git, so it is called only where the answer matters. */
export function nextAfterCheck(
  { verdicts = [], explanation, warnings = [], problems, offers }: Report,
  canRestore: () => boolean,
): string | undefined {
  const groups = explanation?.groups ?? [];
  const differing = verdicts.filter((verdict) => fails(verdict) || verdict.status === 'changed');
  if (problems.length > 0) return undefined;
  if (verdicts.some(({ firstRun }) => firstRun)) return 'Nothing is guarded yet. To start: fixture-guard init';
  if (differing.some((verdict) => changedOnlyIn([], verdict))) {
    const isRefused = (group: ChangeGroup): boolean => offers?.get(group)?.proposals.length === 0;
    return groups.every((group) => group.impact !== 'noise' || isRefused(group))
      ? 'No rule is safe for the likely noise. If it is noise: fixture-guard cover SELECTOR'
      : 'To cover the likely noise with rules: fixture-guard learn --apply';
  }
  if (
    groups.some(({ impact }) => impact === 'breaking') &&
    differing.some((verdict) => changedOnlyIn(HARMLESS, verdict))
  )
    return `To take the fixtures in which nothing breaks: fixture-guard accept --only ${HARMLESS.join()}`;
  if (differing.length > 0) return 'If these changes are intended: fixture-guard accept';
  if (verdicts.some(({ status }) => status === 'noise') && canRestore())
    return 'To put back the fixtures in which only noise moved: fixture-guard restore';
  return warnings.length > 0 ? 'To see the rules that are proposed: fixture-guard scan' : undefined;
}

/** What to do after a diff. `words` are its arguments, as a shell takes them. */
export function nextAfterDiff({ equal, groups }: Explanation, words: string, isDetailed: boolean): string | undefined {
  if (equal) return undefined;
  if (groups.some(({ impact, hiddenBy }) => impact === 'noise' && hiddenBy === undefined))
    return `To see rules for the likely noise: fixture-guard learn${words}`;
  return isDetailed ? undefined : `For every change: fixture-guard diff${words} --verbose`;
}

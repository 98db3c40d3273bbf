import type { ChangeGroup, Explanation } from '../core/explain/change';
import { describeRule, type Rule, ruleKey } from '../core/rules/rule';
import { counted } from '../core/text/counted';
import { countsText, type Status, STATUSES, type Verdict } from '../project/check/verdict';
import type { FileWarning } from '../project/check/warnings';
import type { Problem } from '../project/problem';

const EXAMPLES_IN_ALL = 30;
const MOST_EXAMPLES = 10;

/** What `check`, `diff` or `scan` found, for any format to show. Files are named from the working folder. */
export interface Report {
  readonly verdicts?: readonly Verdict[];
  readonly explanation?: Explanation;
  readonly warnings?: readonly FileWarning[];
  readonly problems: readonly Problem[];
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

/** A report's last line, such as `177 fixtures, 2 changed`. */
export function summaryLine({ verdicts, explanation, warnings = [], problems }: Report): string {
  if (verdicts) {
    const summary = summaryOf(verdicts);
    const others = (['stale', 'new', 'missing', 'invalid'] as const).flatMap((status) =>
      summary[status] > 0 ? `${summary[status]} ${status}` : [],
    );
    return [counted(summary.total, 'fixture'), `${summary.changed} changed`, ...others].join(', ');
  }
  if (!explanation)
    return `${counted(warnings.length, 'warning')} in ${counted(new Set(warnings.map(({ file }) => file)).size, 'file')}`;
  if (explanation.equal) return problems.length > 0 ? 'No change in what could be compared' : 'No change';
  const files = explanation.files.filter(({ counts }) => Object.values(counts).some((count) => count > 0));
  return `${counted(changeCount(explanation.groups), 'change')} in ${counted(files.length, 'file')}`;
}

/** The verdicts that deserve a line, worst first. */
export function notableVerdicts(verdicts: readonly Verdict[]): Verdict[] {
  const notable = verdicts.filter(({ status, firstRun }) => status !== 'unchanged' && !(firstRun && status === 'new'));
  return notable.sort((a, b) => STATUSES.indexOf(a.status) - STATUSES.indexOf(b.status));
}

/** What there is to say of a verdict beyond its status. It holds users' text. */
export function verdictDetail(verdict: Verdict): string {
  const { status, movedFrom, note, problem, decidedBy } = verdict;
  if (status === 'invalid') return problem?.reason ?? '';
  if (status === 'stale') return 'the rules changed and the data did not';
  if (status === 'noise') return decidedBy === 'tolerance' ? 'within tolerance' : '';
  if (movedFrom !== undefined) return `moved from ${movedFrom}`;
  return note ?? countsText(verdict);
}

/** The groups to show, and the fold: what looks like noise, with the rules on offer for it. */
export function splitGroups({ groups }: Explanation): {
  shown: ChangeGroup[];
  folded: ChangeGroup[];
  offers: string[];
} {
  const folded = groups.filter(({ likelyNoise }) => likelyNoise);
  const offers = new Map<string, Rule>(folded.flatMap(({ offer }) => offer.map((rule) => [ruleKey(rule), rule])));
  return {
    shown: groups.filter(({ likelyNoise }) => !likelyNoise),
    folded,
    offers: [...offers.values()].map(describeRule),
  };
}

/** The fold in one sentence. */
export function foldLine(folded: readonly ChangeGroup[]): string {
  return `Likely noise with no rule yet: ${counted(changeCount(folded), 'change')} in ${counted(folded.length, 'field')}`;
}

/** How many examples each group gets, so that a report stays about a page. */
export function examplesPerGroup(groups: readonly ChangeGroup[]): number {
  return Math.min(MOST_EXAMPLES, Math.max(1, Math.floor(EXAMPLES_IN_ALL / groups.length)));
}

/** What a reader must know about how an explanation was made: by file, or with no file for the whole. */
export function explanationNotes({ files, truncated }: Explanation): { file?: string; note: string }[] {
  const fallbacks = {
    aligned: undefined,
    position: 'too large to align, so compared by position',
    fingerprint: 'too large to explain, so compared by fingerprint alone',
  };
  const notes = files.flatMap(({ file, method, note }) =>
    [fallbacks[method], note].flatMap((text) => (text === undefined ? [] : { file, note: text })),
  );
  return truncated
    ? [...notes, { note: 'Not every change is listed; each group keeps its count and an example.' }]
    : notes;
}

/** A place as compilers and editors write it: `FILE:LINE:COLUMN`. */
export function location({ file, line, column }: { file: string; line?: number; column?: number }): string {
  // CI runners take a line that starts with "::" for a command.
  const name = /^\s*::/.test(file) ? `./${file}` : file;
  return line === undefined ? name : `${name}:${line}:${column ?? 1}`;
}

function changeCount(groups: readonly ChangeGroup[]): number {
  return groups.reduce((sum, { count }) => sum + count, 0);
}

import type { Explanation } from '../core/explain/change';
import { changedOnlyIn, fails, HARMLESS } from '../project/check/verdict';
import type { Report } from './report';

/** What to do after a check. */
export function nextAfterCheck({ verdicts = [], explanation, warnings = [], problems }: Report): string | undefined {
  const groups = explanation?.groups ?? [];
  const differing = verdicts.filter((verdict) => fails(verdict) || verdict.status === 'changed');
  if (problems.length > 0) return undefined;
  if (verdicts.some(({ firstRun }) => firstRun)) return 'Nothing is guarded yet. To start: fixture-guard init';
  if (differing.some((verdict) => changedOnlyIn([], verdict)))
    return 'To cover the likely noise with rules: fixture-guard learn --apply';
  if (
    groups.some(({ impact }) => impact === 'breaking') &&
    differing.some((verdict) => changedOnlyIn(HARMLESS, verdict))
  )
    return `To take the fixtures in which nothing breaks: fixture-guard accept --only ${HARMLESS.join()}`;
  if (differing.length > 0) return 'If these changes are intended: fixture-guard accept';
  if (verdicts.some(({ status }) => status === 'noise'))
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

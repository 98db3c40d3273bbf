import { REASONS } from '../core/propose/plan';
import { causeOfWarning } from '../core/propose/planner';
import { nameSelector } from '../core/rules/selector';
import { nameStep } from '../core/text/path-shapes';
import { type RuleOffer, withRequired } from '../project/deny-list/addition';
import { planForWarnings } from '../project/deny-list/propose';
import { globFor } from '../project/fixtures/globs';
import type { Progress } from '../project/host';
import type { Project } from '../project/project';
import type { Fix } from './fixes';

// A person asked for this very rule, so it may name more files than a proposal would.
const SPARE_NAMES = 20;

/** The rules of a quick fix, checked against every fixture of the project. */
export function rulesOfFix(project: Project, fix: Fix, progress?: Progress): RuleOffer {
  const { path, name, selectors, keeps, only } = fix;
  const step = name === undefined ? undefined : nameStep(name);
  const isSameField = (selector: string): boolean =>
    step !== undefined && selector.replace(/(?:\[\*\]|\.\*)+$/, '').endsWith(step);
  if (keeps) {
    const byName = only === undefined && name !== undefined;
    const kept = byName ? [nameSelector(name), ...selectors.filter((selector) => !isSameField(selector))] : selectors;
    const globs = only === undefined ? undefined : [globFor(only)];
    return { additions: kept.map((selector) => ({ rule: { kind: 'keep', selector }, reason: REASONS.kept, globs })) };
  }
  const causes = new Set(selectors.map((selector) => causeOfWarning(path, selector)));
  const isWanted = (cause: string): boolean => causes.has(cause) || (only !== path && isSameField(cause));
  const within = only === undefined ? undefined : { only: [only] };
  const limits = { isWanted, within, byName: true, spareNames: SPARE_NAMES };
  const { additions, offers } = planForWarnings(project, [path], limits, progress);
  const whyNot = offers.get(causeOfWarning(path, selectors[0]))?.whyNot;
  return whyNot === undefined ? { additions: withRequired(additions) } : { additions: [], whyNot };
}

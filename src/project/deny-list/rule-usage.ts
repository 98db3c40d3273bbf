import { appendTo } from '../../core/json/collections';
import { ruleKey } from '../../core/rules/kinds';
import { forEachInEffect } from '../../core/scan/judge';
import { shapeToSelector, shownPath } from '../../core/text/path-shapes';
import type { Selected } from '../fixtures/selection';
import type { Problem, Progress } from '../host';
import { forEachView } from '../project';
import type { ListedRule } from './file';

/** A rule at `$` reaches every field, and no one reads more than this. */
const MOST_FIELDS = 100;

/** What one rule of a deny-list takes effect on. With no places, it is dead. */
export interface RuleUsage extends ListedRule {
  places: number;
  files: number;
  /** The shapes of the first paths that it reaches. */
  readonly fields: string[];
}

/** What each of a project's rules hides in the selected fixtures. */
export function ruleUsage(
  { project, paths }: Selected,
  progress?: Progress,
): { usage: RuleUsage[]; problems: Problem[] } {
  const usage = (project.denyList?.listed() ?? []).map((listed): RuleUsage => ({
    ...listed,
    places: 0,
    files: 0,
    fields: [],
  }));
  const problems = forEachView(
    project,
    usage.length > 0 ? paths : [],
    (path, view) => {
      const overrides = project.overridesFor(path);
      const usageByKey = new Map<string, RuleUsage[]>();
      for (const used of usage)
        if (used.override === undefined || overrides.includes(used.override))
          appendTo(usageByKey, ruleKey(used.rule), used);
      const usageByRule = new Map(view.rules.rules.map((rule) => [rule, usageByKey.get(ruleKey(rule)) ?? []]));
      const seen = new Set<RuleUsage>();
      forEachInEffect(view, (covered) => {
        for (const used of usageByRule.get(covered.rule) ?? []) {
          used.places++;
          seen.add(used);
          const field = used.fields.length < MOST_FIELDS ? shapeToSelector(shownPath(covered.path)) : undefined;
          if (field !== undefined && !used.fields.includes(field)) used.fields.push(field);
        }
      });
      for (const used of seen) used.files++;
    },
    progress,
  );
  return { usage, problems };
}

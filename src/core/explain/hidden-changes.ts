import type { Difference } from '../diff/place';
import type { Path } from '../json/value';
import { forEachCovered } from '../rules/coverage';
import { KINDS } from '../rules/kinds';
import { describeRule, ruleKey } from '../rules/rule';
import type { RuleSet } from '../rules/rule-set';
import type { View } from '../rules/view';

/** Says which of the rules that `earlier` lacks hides a difference between two views. */
export function newRuleFinder(views: readonly View[], earlier: RuleSet): (difference: Difference) => string {
  const known = new Set(earlier.rules.map(ruleKey));
  const byPath = new Map<string, string>();
  for (const view of views) {
    forEachCovered(view, ({ rule, path }) => {
      if (!known.has(ruleKey(rule)) && !KINDS[rule.kind].marksData) byPath.set(keyOf(path), describeRule(rule));
    });
  }
  return ({ path }) => {
    for (let length = path.length; length >= 0; length--) {
      const rule = byPath.get(keyOf(path.slice(0, length)));
      if (rule !== undefined) return rule;
    }
    const shape = `${keyOf(path)}\n`;
    return [...byPath].find(([key]) => key.startsWith(shape))?.[1] ?? 'the rules that changed';
  };
}

/** A rule holds for the items of a list whichever side's index they have. */
function keyOf(path: Path): string {
  return path.map((step) => (typeof step === 'number' ? '' : step)).join('\n');
}

import { streamDifferences } from '../diff/compare';
import { DEFAULT_LIMITS, type Difference } from '../diff/place';
import type { Rule } from '../rules/rule';
import { RuleState } from '../rules/rule-set';
import type { View } from '../rules/view';

/** A fixture as it is, and as it was accepted where that differs. */
export interface Recorded {
  readonly path: string;
  readonly before?: View | undefined;
  readonly after: View;
}

/** Lays more rules over views. Files that share their rules share the wider ones too, which are compiled once. */
export function adding(more: readonly Rule[]): (view: View) => View {
  const widened = new Map<View['rules'], View['rules']>();
  return (view) => {
    if (more.length === 0) return view;
    let set = widened.get(view.rules);
    if (!set) {
      const rules = [...view.rules.rules, ...more];
      widened.set(view.rules, (set = { ...view.rules, rules, start: RuleState.start(rules) }));
    }
    return view.under(set);
  };
}

/** Every difference of two views. */
export function differencesOf(before: View, after: View): Difference[] {
  const differences: Difference[] = [];
  streamDifferences(before, after, DEFAULT_LIMITS, { difference: (difference) => differences.push(difference) });
  return differences;
}

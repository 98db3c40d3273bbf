import { streamDifferences, withLastingIds } from '../diff/compare';
import { DEFAULT_LIMITS, type Difference } from '../diff/place';
import { Walk } from '../diff/walk';
import { fingerprintView } from '../fingerprint/fingerprint';
import type { Rule } from '../rules/rule';
import { RuleState } from '../rules/rule-set';
import { View } from '../rules/view';

/** A fixture as it is, and as it was accepted where that differs. */
export interface Recorded {
  readonly path: string;
  readonly before?: View | undefined;
  readonly after: View;
}

/** What a view is made from. It is far smaller than all that a view comes to hold. */
export type ViewSource = Pick<View, 'document' | 'rules' | 'options'>;

/** Gives a view of a document under more rules than it has. */
export type Widen = (source: ViewSource) => View;

/** A view's source, which lets go of the view. */
export function sourceOf({ document, rules, options }: View): ViewSource {
  return { document, rules, options };
}

/** Lays more rules over views. Files that share their rules share the wider ones too, which are compiled once. */
export function adding(more: readonly Rule[]): Widen {
  const widened = new Map<View['rules'], View['rules']>();
  return (view) => {
    if (more.length === 0 && view instanceof View) return view;
    let set = widened.get(view.rules);
    if (!set) {
      const rules = [...view.rules.rules, ...more];
      widened.set(view.rules, (set = { ...view.rules, rules, start: RuleState.start(rules) }));
    }
    return new View(view.document, set, view.options);
  };
}

/** Every difference of two views. Where they are likely to differ, hashing them first would be wasted. */
export function differencesOf(before: View, after: View, likelyDiffer = false): Difference[] {
  const differences: Difference[] = [];
  const listener = { difference: (difference: Difference): unknown => differences.push(difference) };
  if (!likelyDiffer) streamDifferences(before, after, DEFAULT_LIMITS, listener);
  else {
    const [old, fresh] = withLastingIds(before, after);
    new Walk(old, fresh, DEFAULT_LIMITS, listener).run(() => fingerprintView(old) !== fingerprintView(fresh));
  }
  return differences;
}

import { effectKey, type Rule } from '../rules/rule';
import { reachesBelow } from '../rules/rule-state';
import { parseSelector, type Step } from '../rules/selector';
import { readLength } from '../text/times';

const stepsByRule = new WeakMap<Rule, readonly Step[]>();

/** Whether one rule does all that another does, in any document, so that the other can go. */
export function replaces(wide: Rule, narrow: Rule): boolean {
  if (!doesAsMuch(wide, narrow)) return false;
  return takesAll(stepsOf(wide), stepsOf(narrow), reachesBelow(wide.kind));
}

function doesAsMuch(wide: Rule, narrow: Rule): boolean {
  if (wide.kind !== narrow.kind) return false;
  if (wide.latestSince !== undefined && narrow.latestSince !== undefined) return wide.latestSince <= narrow.latestSince;
  if (wide.kind !== 'fresh') return effectKey(wide) === effectKey(narrow);
  const [longer, shorter] = [wide, narrow].map(({ within }) => readLength(within ?? '') ?? 0);
  return longer >= shorter && (narrow.ids ?? []).every((name) => wide.ids?.includes(name));
}

function stepsOf(rule: Rule): readonly Step[] {
  let steps = stepsByRule.get(rule);
  if (!steps) stepsByRule.set(rule, (steps = parseSelector(rule.selector)));
  return steps;
}

/** With `orAbove`, it is enough to take something that holds what `narrow` takes. */
function takesAll(wide: readonly Step[], narrow: readonly Step[], orAbove: boolean): boolean {
  // For each count of the wide selector's steps, whether they can end at the narrow step in hand.
  let matched = new Set([0]);
  for (const step of narrow) {
    if (orAbove && matched.has(wide.length)) return true;
    const next = new Set<number>();
    for (const count of matched) {
      const own = wide.at(count);
      if (own?.atAnyDepth) next.add(count);
      if (own && (own.atAnyDepth || !step.atAnyDepth) && takesStep(own, step)) next.add(count + 1);
    }
    matched = next;
  }
  return matched.has(wide.length);
}

function takesStep(wide: Step, narrow: Step): boolean {
  if (wide.wildcard || narrow.wildcard) return wide.wildcard;
  const takesItems =
    wide.allItems ||
    (!narrow.allItems && narrow.slices.length === 0 && narrow.indices.every((index) => wide.indices.includes(index)));
  return takesItems && narrow.names.every((name) => wide.names.includes(name));
}

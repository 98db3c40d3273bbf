import { oncePerObject } from '../json/collections';
import { KINDS } from '../rules/kinds';
import { effectKey, type Rule } from '../rules/rule';
import { reachesBelow } from '../rules/rule-state';
import { parseSelector, type Step } from '../rules/selector';

const stepsOf = oncePerObject(({ selector }: Rule) => parseSelector(selector));

/** Whether one rule does all that another does, in any document, so that the other can go. */
export function replaces(wide: Rule, narrow: Rule): boolean {
  if (wide.kind !== narrow.kind) return false;
  const doesAsMuch = KINDS[wide.kind].doesAsMuch?.(wide, narrow) === true || effectKey(wide) === effectKey(narrow);
  return doesAsMuch && takesAll(stepsOf(wide), stepsOf(narrow), reachesBelow(wide.kind));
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

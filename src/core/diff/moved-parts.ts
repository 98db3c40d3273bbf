import { builtString, isContainer, somewhereIn, type Value } from '../json/value';
import type { ExchangePart } from '../recorders/table';
import { readHeaders } from '../rules/headers';
import { guessOpening, type Opening } from '../rules/opening';
import { NO_RULES, type RuleState } from '../rules/rule-set';
import { ViewNode } from '../rules/view-node';
import { haveOneForm } from '../text/id-forms';
import type { Pair } from './place';

/**
 * One part of an exchange that two files keep in different places, with both sides opened. Rules may reach only one of
 * those places, so it gives a reading of both sides under the rules of each. `texts` stand in for a scalar's own.
 */
export function readingsOf(pair: Pair, part: ExchangePart, texts?: readonly string[]): Pair[] {
  const sides = [pair.before, pair.after];
  const names = [String(pair.oldPath?.at(-1)), pair.name];
  const openings = sides.map((node, side) => (texts ? undefined : openingOf(node, part, names[side])));
  const values = sides.map((node, side) => {
    const own = node.isShape ? node.source : node.value;
    if (!texts) return openings[side]?.value ?? own;
    const { source } = node;
    return source.type === 'string' && source.text() === texts[side]
      ? source
      : builtString(texts[side], somewhereIn(source));
  });
  return [...new Set([pair.after.state, pair.before.state])].map((state) => {
    const [before, after] = sides.map(
      (node, side) =>
        new ViewNode(node.view, values[side], stateFor(values[side], state), openings[side]?.nesting ?? node.nesting),
    );
    const opened = openings[1]?.effect;
    return opened
      ? { parent: pair, step: undefined, name: pair.name, before, after, opened }
      : { ...pair, before, after };
  });
}

function openingOf(node: ViewNode, part: ExchangePart, name: string): Opening | undefined {
  const { nesting, view } = node;
  const value = node.isShape ? node.source : node.value;
  if (value.format || value.wrapping) return undefined;
  if (!part.endsWith('Headers'))
    return guessOpening(/base64/i.test(name) ? name : 'content', value, nesting, view.rules);
  const headers = readHeaders(value);
  return headers && { effect: { kind: 'headers' }, value: headers, nesting };
}

/** A body's own text must not be taken for the name of a side file. */
function stateFor(value: Value, state: RuleState): RuleState {
  return state.has('sideFiles') && !isContainer(value) ? NO_RULES.start : state;
}

/** Whether two scalars differ only in that ids were found in one file, and no rule finds them in the other's layout. */
export function differInReach(before: ViewNode, after: ViewNode): boolean {
  if (before.value.text() === after.value.text()) return true;
  const hidesNothing = (node: ViewNode): boolean => node.parts().every((part) => typeof part === 'string');
  const [plain, covered] = hidesNothing(before) ? [before, after] : [after, before];
  if (!hidesNothing(plain)) return false;
  let rest = plain.value.text();
  for (const part of covered.parts()) {
    const own = typeof part === 'string' ? part : part.original;
    const other = rest.slice(0, own.length);
    if (other !== own && (typeof part === 'string' || part.kind !== 'id' || !haveOneForm(own, other))) return false;
    if (other.length < own.length) return false;
    rest = rest.slice(own.length);
  }
  return rest === '';
}

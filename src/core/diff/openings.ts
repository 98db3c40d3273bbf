import { itemsOfList, readHeaders } from '../rules/headers';
import { openAs, reveal } from '../rules/opening';
import type { Effect } from '../rules/rule';
import { KIND_BITS, NO_RULES } from '../rules/rule-set';
import { ViewNode } from '../rules/view-node';
import type { Likeness } from './likeness';
import type { Pair } from './place';

/** The insides of two values that differ and that no rule opens, if they can be opened for reading. */
export function openedPair(pair: Pair, likeness: Likeness): Pair | undefined {
  const { name } = pair;
  const [before, after] = [reveal(name, pair.before), reveal(name, pair.after)];
  const effect = (after ?? before)?.effect;
  if (!effect) return reorderedHeader(pair);
  // A list that reads as chunks on one side only is more likely a list of values, and a URL is a text like any other.
  const isHalf = !(before && after) && effect.kind === 'decode';
  const staysShut =
    isHalf &&
    (effect.as === 'url' || effect.as === 'jwt' || (pair.before.type === 'array' && pair.after.type === 'array'));
  const addressOf = (node: ViewNode): string => node.text().split('?')[0];
  const leadsElsewhere = effect.as === 'url' && addressOf(pair.before) !== addressOf(pair.after);
  if (staysShut || leadsElsewhere || likeness.alike(pair.before, pair.after)) return undefined;
  // Headers on one side vouch for the other side's, however few those are.
  const asPartner = (node: ViewNode): ViewNode => {
    const headers = effect.kind === 'headers' && !node.format ? readHeaders(node) : undefined;
    return headers ? new ViewNode(node.view, headers, NO_RULES.start, node.nesting) : node;
  };
  return inside(pair, before?.node ?? asPartner(pair.before), after?.node ?? asPartner(pair.after), effect);
}

/** A header is read as a list only where that explains the whole of its change. */
function reorderedHeader(pair: Pair): Pair | undefined {
  const { before, after, parent } = pair;
  if (parent?.after?.format !== 'headers' || before.type !== 'string' || after.type !== 'string') return undefined;
  const texts = [before.value.text(), after.value.text()];
  if (texts[0] === texts[1] || !texts[0].includes(',') || after.state.effects & KIND_BITS.mask) return undefined;
  const [old, fresh] = texts.map((text) => itemsOfList(text).sort().join());
  const [from, to] = [before, after].map((node) =>
    old === fresh ? openAs(node.value, node.nesting, node.view.rules, ['list']) : undefined,
  );
  if (!from || !to) return undefined;
  return inside(
    pair,
    new ViewNode(before.view, from.value, NO_RULES.start, from.nesting),
    new ViewNode(after.view, to.value, NO_RULES.start, to.nesting),
    to.effect,
  );
}

/** The place of a pair's insides, once `opened` has been applied to both for reading. */
export function inside(pair: Pair, before: ViewNode, after: ViewNode, opened: Effect): Pair {
  return { parent: pair, step: undefined, name: pair.name, before, after, opened, guessed: pair.guessed };
}

// What a `concurrent` rule does. It enters fingerprints, so changing it takes a new lock version.
import { oncePerObject } from '../json/collections';
import { compareText } from '../json/key-order';
import { childrenOf, isContainer, wrappingKey } from '../json/value';
import { formOfParts } from './parts';
import { RuleState } from './rule-set';
import { type RuledNode, stateBelow } from './ruled-node';

/** Gives text that is equal exactly for items that are equal under the rules in what some selectors take of them. */
export function keyBy(selectors: readonly string[]): (item: RuledNode) => string {
  const start = RuleState.start(selectors.map((selector) => ({ kind: 'concurrent', selector })));
  const selected = (node: RuledNode, state: RuleState, path: string): string[] => {
    if (state.rules.length > 0) return [`${path}:${spelt(node)}`];
    if (state.reach === 0) return [];
    return childrenOf(node).flatMap((child, index) => {
      const step = node.step(index);
      return selected(child, stateBelow(state, node, step), path + JSON.stringify(step));
    });
  };
  // Names are in canonical order, so a body comes before a URL. It changes more often, and should move its exchange least.
  return (item) => selected(item, start, '').reverse().join();
}

const keyUnder = oncePerObject(({ rules }: RuleState) =>
  keyBy(rules.flatMap(({ kind, by = [] }) => (kind === 'concurrent' ? by : []))),
);

/** Some of a list's indices in the order of their requests. Equal requests keep the order that they had. */
export function sortedByRequest(
  indices: readonly number[],
  state: RuleState,
  itemAt: (index: number) => RuledNode,
): number[] {
  const keyOf = keyUnder(state);
  return indices
    .map((index) => ({ index, key: keyOf(itemAt(index)) }))
    .sort((a, b) => compareText(a.key, b.key))
    .map(({ index }) => index);
}

/** All ids are spelt alike, since their values must not decide an order. */
function spelt(node: RuledNode): string {
  if (!isContainer(node)) return `${node.type}"${formOfParts(node.parts())}"`;
  const isObject = node.type === 'object';
  const children = childrenOf(node).map(
    (child, index) => (isObject ? `"${formOfParts(node.keyParts(index) ?? [node.key(index)])}"` : '') + spelt(child),
  );
  if (isObject || node.unordered) children.sort();
  const format = node.format === 'headers' ? '' : (node.format ?? '');
  return `${node.type}${format}${wrappingKey(node)}(${children.join()})`;
}

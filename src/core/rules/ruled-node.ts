import type { Value } from '../json/value';
import type { Part } from './parts';
import type { RuleState } from './rule-set';

/** What the rules for whole lists read of a view's node. */
export interface RuledNode extends Value {
  readonly source: Value;
  readonly value: Value;
  readonly state: RuleState;
  readonly isShape: boolean;
  readonly unordered: boolean;
  child(index: number): RuledNode;
  step(index: number): string | number;
  keyParts(index: number): readonly Part[] | undefined;
  parts(): readonly Part[];
  ownParts(): readonly Part[];
}

/** Where some selectors that start from a list's item stand, one step further down. */
export function stateBelow(state: RuleState, node: RuledNode, step: string | number): RuleState {
  if (typeof step === 'number') return state.item(step, node.value.size);
  return node.format === 'headers' ? state.header(step) : state.member(step);
}

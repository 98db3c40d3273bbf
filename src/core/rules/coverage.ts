import { TapeValue } from '../json/document';
import type { Span } from '../json/input';
import { spanOf } from '../json/spans';
import { Width } from '../json/tape';
import { isContainer, type Path, type Value } from '../json/value';
import { KINDS } from './kinds';
import type { Placeholder } from './parts';
import type { Rule } from './rule';
import type { View } from './view';
import type { ViewNode } from './view-node';

/** One place where a rule takes effect. */
export interface Covered {
  readonly rule: Rule;
  readonly path: Path;
  /** The value in its file, with its name where that is written beside it. */
  readonly span: Span;
  /** The texts that rules hide in it, where it is a scalar. */
  readonly hidden?: () => readonly string[];
}

/** Reports each place where a rule takes effect. A rule that selects a place but changes nothing there has none. */
export function forEachCovered(view: View, report: (covered: Covered) => void): void {
  const path: (string | number)[] = [];
  const cover = (rules: Iterable<Rule>, value: Value, parent?: Value, node?: ViewNode): void => {
    const hidden = (): string[] => (node ? hiddenIn(node).map(({ original }) => original) : []);
    for (const rule of rules) report({ rule, path: [...path], span: spanWithName(value, parent), hidden });
  };
  const visit = (node: ViewNode, parent?: Value): void => {
    cover(effectiveRules(node), node.source, parent, node);
    if (node.isShape || !isContainer(node)) return;
    const { value } = node;
    // A list may be presented in another order than its source has.
    const shown = new Int32Array(value.size).fill(-1);
    for (let index = 0, { size } = node; index < size; index++) shown[node.sourceIndex(index)] = index;
    for (let at = 0, { size } = value; at < size; at++) {
      path.push(value.type === 'object' ? value.key(at) : at);
      const state = node.stateOfChild(at);
      if (shown[at] >= 0) visit(node.child(shown[at]), value);
      else {
        const removing = state.has('deny')
          ? state.rules.filter(({ kind }) => kind === 'deny' || kind === 'clock')
          : node.state.rules.filter(({ kind }) => kind === 'repeats' || kind === 'streams');
        cover(removing, value.child(at), value);
        // An event is only joined to the one before it because the other rules hold in it too.
        if (!state.has('deny') && node.state.has('streams')) visit(node.sourceChild(at), value);
      }
      path.pop();
    }
  };
  if (view.rules.rules.length > 0) visit(view.root);
}

function hiddenIn(node: ViewNode): Placeholder[] {
  const mayHide = !isContainer(node) && (node.state.effects !== 0 || node.view.follows);
  return mayHide ? node.parts().filter((part) => typeof part !== 'string') : [];
}

function effectiveRules(node: ViewNode): Set<Rule> {
  const hidden = hiddenIn(node);
  const followed = hidden.flatMap(({ kind, original }) =>
    kind === 'id' && !node.state.has('ids') ? (node.datedBy ?? node.view.ids.get(original) ?? []) : [],
  );
  const { rules } = node.state;
  if (rules.length === 0) return new Set(followed);
  const text = isContainer(node) ? '' : node.value.text();
  const freshUnder = node.view.freshness.rulesFor(text, node.state);
  const place = { node, text, hidden, freshUnder, isDecoded: node.value.host !== node.source.host };
  return new Set([...rules.filter((rule) => KINDS[rule.kind].takesEffect(place, rule)), ...followed]);
}

function spanWithName(value: Value, parent: Value | undefined): Span {
  if (!(value instanceof TapeValue && parent instanceof TapeValue && parent.type === 'object')) return spanOf(value);
  return spanOf({ host: value.host, start: value.document.tape[value.token - Width.Key], end: value.end });
}

import { isContainer, type Value } from '../json/value';
import type { Part } from '../rules/parts';
import { KIND_BITS, type RuleState } from '../rules/rule-state';
import { type View, ViewNode } from '../rules/view';
import type { Field } from '../signals/evidence/field';
import type { Finding } from '../signals/finding';
import { HiddenText } from './hidden-text';

const REWRITING_BITS = KIND_BITS.mask | KIND_BITS.ids | KIND_BITS.patterns | KIND_BITS.signedUrls;

/** The scalar or unopened body that the real fingerprint sees, and the rules that really hold there. */
interface Seen {
  readonly field: Field;
  /** Absent where it is denied. */
  readonly state: RuleState | undefined;
}

/** What the real fingerprint hides. A rule that would match inside an unopened body hides nothing. */
export class Cover {
  private readonly headerStates = new WeakMap<Field, Map<number, RuleState>>();
  private last: { readonly field: Field; readonly hidden: HiddenText | undefined } | undefined = undefined;

  constructor(private readonly view: View) {}

  /** Whether someone has said that this field is data. */
  keeps(field: Field): boolean {
    return (
      field.state.has('keep') ||
      (field.unopenedAbove?.unopened === 'headers' && (this.seen(field).state?.has('keep') ?? false))
    );
  }

  /** Whether the fingerprint holds still when what was found moves. */
  hides(field: Field, { piece, rule }: Pick<Finding, 'piece' | 'rule'>): boolean {
    if (this.view.rules.start.reach === 0) return false;
    const seen = this.seen(field);
    if (!seen.state || seen.state.effects & (KIND_BITS.mask | KIND_BITS.ids)) return true;
    const hidden = this.hiddenText(seen.field, seen.state);
    if (!hidden) return false;
    if (rule === 'signedUrls') return hidden.hasSignature;
    if (seen.field === field) return piece ? hidden.overlaps(piece) : hidden.leavesNoNumber;
    return hidden.holds(piece ? field.text.slice(piece.start, piece.end) : field.text);
  }

  /** Whether an `ids` rule on this field would take effect: `deny`, `mask` and `patterns` come first. */
  canNumber(field: Field): boolean {
    if (this.view.rules.start.reach === 0) return true;
    const { state, field: seen } = this.seen(field);
    if (!state || state.has('mask') || isDenied(field) || (seen !== field && state.has('ids'))) return false;
    const parts = this.partsOf(field.value, field.state);
    return parts.every(
      (part) =>
        typeof part === 'string' || (part.kind === 'id' && (part.original === field.text || !field.state.has('ids'))),
    );
  }

  /** Whether a field in unopened headers or an unopened body is hidden now, and would not be once they are opened. */
  losesCoverWhenOpened(field: Field): boolean {
    if (!field.unopenedAbove || isDenied(field) || !this.hides(field, { rule: 'mask' })) return false;
    return this.partsOf(field.value, field.state).every((part) => typeof part === 'string');
  }

  private seen(field: Field): Seen {
    const { unopenedAbove } = field;
    const outer = unopenedAbove ?? field;
    if (isDenied(outer)) return { field: outer, state: undefined };
    if (unopenedAbove?.unopened !== 'headers') return { field: outer, state: outer.state };
    let header = field;
    for (let above = field.parent; above && above !== unopenedAbove; above = above.parent)
      if (!isContainer(above.source)) header = above;
    let states = this.headerStates.get(unopenedAbove);
    if (!states)
      this.headerStates.set(
        unopenedAbove,
        (states = statesByOffset(unopenedAbove.source, unopenedAbove.state, new Map())),
      );
    return { field: header, state: states.get(header.source.start) };
  }

  /** Fields come in order, so the findings in one string or body follow each other. */
  private hiddenText(field: Field, state: RuleState): HiddenText | undefined {
    if (this.last?.field === field) return this.last.hidden;
    const value = field.unopened || isContainer(field.value) ? field.source : field.value;
    const mayHide = value.type === 'string' && (state.effects & REWRITING_BITS || this.view.finder);
    const parts = mayHide ? this.partsOf(value, state) : [];
    const hidden = parts.some((part) => typeof part !== 'string') ? new HiddenText(parts, value.text()) : undefined;
    this.last = { field, hidden };
    return hidden;
  }

  private partsOf(value: Value, state: RuleState): readonly Part[] {
    const node = new ViewNode(this.view, value, state, { depth: 0, layers: 0 });
    return isContainer(node) ? [] : node.parts();
  }
}

function isDenied(field: Field | undefined): boolean {
  return field !== undefined && (field.state.has('deny') || isDenied(field.parent));
}

/** The state of each scalar that is not denied, by where it starts. */
function statesByOffset(value: Value, state: RuleState, states: Map<number, RuleState>): Map<number, RuleState> {
  if (state.has('deny')) return states;
  if (!isContainer(value)) states.set(value.start, state);
  for (let index = 0, { size } = value; index < size; index++) {
    statesByOffset(
      value.child(index),
      value.type === 'array' ? state.item(index, size) : state.member(value.key(index)),
      states,
    );
  }
  return states;
}

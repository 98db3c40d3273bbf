import { isContainer, type Path } from '../json/value';
import type { Field } from '../recording/field';
import type { Rule } from '../rules/rule';
import { RuleState } from '../rules/rule-set';
import type { View } from '../rules/view';
import { Judge } from '../scan/judge';
import { selectorOfColumn } from '../scan/scan';

/** The fields that a person's selectors pick, through headers and bodies whether or not a rule opens them. */
export class Picked {
  private readonly start: RuleState;
  private readonly states = new WeakMap<Field, RuleState>();

  /** Throws a `SelectorError` for a bad selector. */
  constructor(selectors: readonly string[]) {
    // This kind holds only where it is selected, so a state tells a picked value from those below it.
    this.start = RuleState.start(selectors.map((selector) => ({ kind: 'deny', selector })));
  }

  /** The selectors that pick this very field. */
  selectorsAt(field: Field): string[] {
    return this.stateOf(field).rules.map(({ selector }) => selector);
  }

  /** The nearest picked field at or above this one. */
  holderOf(field: Field | undefined): Field | undefined {
    return !field || this.stateOf(field).rules.length > 0 ? field : this.holderOf(field.parent);
  }

  /** Every field of a view that is picked outright. */
  fieldsIn(view: View): Field[] {
    const found: Field[] = [];
    const visit = (field: Field): void => {
      const state = this.stateOf(field);
      if (state.rules.length > 0) found.push(field);
      if (state.reach !== 0) childFields(field).forEach(visit);
    };
    visit(Judge.of(view).fields.root);
    return found;
  }

  private stateOf(field: Field): RuleState {
    const { parent, step } = field;
    let state = parent ? this.states.get(field) : this.start;
    if (state || !parent) return state ?? this.start;
    const above = this.stateOf(parent);
    if (typeof step === 'number') state = above.item(step, parent.value.size);
    else state = parent.value.format === 'headers' ? above.header(step) : above.member(step);
    this.states.set(field, state);
    return state;
  }
}

/** A field's members or items. */
export function childFields(field: Field): Field[] {
  return isContainer(field.value) ? Array.from({ length: field.value.size }, (_, index) => field.child(index)) : [];
}

/** The fields at or below one that hold no others. */
export function leavesOf(field: Field): Field[] {
  const children = childFields(field);
  return children.length === 0 ? [field] : children.flatMap(leavesOf);
}

/** The field at a path, if the view has one there. */
export function fieldAtPath(view: View, path: Path): Field | undefined {
  return path.reduce<Field | undefined>((field, step) => field?.at(step), Judge.of(view).fields.root);
}

/** The rules that it takes to open a field and all that holds it, outermost first. */
export function openingsOf(field: Field | undefined): Rule[] {
  if (!field) return [];
  const above = field.unopenedAbove ? openingsOf(field.parent) : [];
  return field.unopened ? [...above, { ...field.unopened, selector: selectorOfColumn(field.column) }] : above;
}

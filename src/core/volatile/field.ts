import type { Path, Value } from '../json/value';
import type { Opening } from '../rules/opening';
import type { RuleState } from '../rules/rule-state';
import { classify, type Name } from './names';
import type { Shape } from './shape';

const MOST_MEMBERS_READ = 400;

/** A value at its place in a file, with headers and bodies opened and nothing hidden. */
export class Field {
  /** What `source` holds, once it is opened. */
  value: Value;
  name: Name;
  /** The rule that it takes to open this value, where none does yet. */
  unopened: Opening['kind'] | undefined = undefined;
  /** The outermost value above this one that no rule opens. */
  readonly veil: Field | undefined;
  private content: string | undefined = undefined;
  private members: Map<string, Value> | undefined = undefined;

  constructor(
    readonly parent: Field | undefined,
    readonly step: string | number,
    readonly shape: Shape,
    /** The value as its parent holds it. */
    readonly source: Value,
    /** The rules that would hold here if every value above were opened. */
    readonly state: RuleState,
  ) {
    this.value = source;
    this.name = shape.name;
    this.veil = parent?.veil ?? (parent?.unopened ? parent : undefined);
  }

  /** A scalar's text. */
  get text(): string {
    return (this.content ??= this.value.text());
  }

  get path(): Path {
    const steps: (string | number)[] = [];
    for (let field = this as Field; field.parent; field = field.parent) steps.push(field.step);
    return steps.reverse();
  }

  /** The object that this value, or its list, is a member of. */
  get owner(): Field | undefined {
    return typeof this.step === 'number' ? this.parent?.owner : this.parent;
  }

  /** Whether its name has any of these `Role` bits. */
  is(roles: number): boolean {
    return (this.name.roles & roles) !== 0;
  }

  /** The first of these members that it has, by plain name. */
  member(...plainNames: string[]): Value | undefined {
    this.members ??= membersOf(this.value);
    for (const name of plainNames) if (this.members.has(name)) return this.members.get(name);
    return undefined;
  }
}

/** An object's members by plain name. One with very many is a table, not a record, and gives none. */
export function membersOf(value: Value | undefined): Map<string, Value> {
  const members = new Map<string, Value>();
  if (value?.type !== 'object' || value.size > MOST_MEMBERS_READ) return members;
  for (let index = 0; index < value.size; index++) members.set(classify(value.key(index)).plain, value.child(index));
  return members;
}

/** The text of a string or number, and nothing for any other value. */
export function scalarText(value: Value | undefined): string {
  return value?.type === 'string' || value?.type === 'number' ? value.text() : '';
}

import type { Path, Value } from '../../json/value';
import type { Opening } from '../../rules/opening';
import type { RuleState } from '../../rules/rule-state';
import type { Finding } from '../finding';
import type { Column } from './column';
import { Look } from './looks';
import type { Name } from './names';

/** How many members an object may have and still be read as a record, whose members explain each other. */
export const MOST_MEMBERS = 400;

const NO_MEMBERS: readonly Column[] = [];

/** A value at its place in a file, with headers and bodies opened and nothing hidden. */
export class Field {
  /** What `source` holds, once it is opened. */
  value: Value;
  name: Name;
  /** The rule that it takes to open this value, where none does yet. */
  unopened: Opening['kind'] | undefined = undefined;
  /** The outermost value above this one that no rule opens. */
  readonly unopenedAbove: Field | undefined;
  /** The columns of an object's members, in order. One with very many is a table, not a record, and lists none. */
  members = NO_MEMBERS;
  /** The `Role` bits of all those members. */
  memberRoles = 0;
  /** What the detectors made of the whole value; `null` until they have looked. */
  finding: Finding | undefined | null = null;
  private content: string | undefined = undefined;

  constructor(
    readonly parent: Field | undefined,
    readonly step: string | number,
    readonly column: Column,
    /** The value as its parent holds it. */
    readonly source: Value,
    /** The rules that would hold here if every value above were opened. */
    readonly state: RuleState,
    /** `Look` bits. */
    public looks: number = Look.Any,
  ) {
    this.value = source;
    this.name = column.name;
    this.unopenedAbove = parent?.unopenedAbove ?? (parent?.unopened ? parent : undefined);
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

  /** A member with one of these plain names. */
  member(...plainNames: string[]): Value | undefined {
    const { members } = this;
    for (let index = 0; index < members.length; index++) {
      for (const plain of plainNames) if (members[index].name.plain === plain) return this.value.child(index);
    }
    return undefined;
  }
}

/** A small object's member of this exact name. */
export function memberOf(value: Value, key: string): Value | undefined {
  if (value.type !== 'object' || value.size > MOST_MEMBERS) return undefined;
  for (let index = 0; index < value.size; index++) if (value.key(index) === key) return value.child(index);
  return undefined;
}

/** The text of a string or number, and nothing for any other value. */
export function scalarText(value: Value | undefined): string {
  return value?.type === 'string' || value?.type === 'number' ? value.text() : '';
}

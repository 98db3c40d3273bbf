import { type Path, scalarText, type Value } from '../json/value';
import type { Nesting } from '../rules/encodings/limits';
import type { Effect } from '../rules/rule';
import type { RuleState } from '../rules/rule-state';
import type { ViewNode } from '../rules/view-node';
import type { Finding } from '../signals/signal';
import type { Column } from './column';
import { Look } from './looks';
import { classify, type Name, Role } from './names';

const NO_MEMBERS: readonly Column[] = [];

/** A value at its place in a file, with headers and bodies opened and nothing hidden. */
export class Field {
  /** What `source` holds, once it is opened. */
  value: Value;
  name: Name;
  /** How many encodings its content is under. */
  layers: number;
  /** The rule that it takes to open this value, where none does yet. */
  unopened: Effect | undefined = undefined;
  /** The outermost value above this one that no rule opens. */
  readonly unopenedAbove: Field | undefined;
  /** The columns of an object's members, in order. One with very many is a table, not a record, and lists none. */
  members = NO_MEMBERS;
  /** The `Role` bits of all those members. */
  memberRoles = 0;
  /** What the signals made of the whole value; `null` until they have looked. */
  finding: Finding | undefined | null = null;
  /** What the fingerprint has in its place, once someone has asked; `null` where that is denied. */
  node: ViewNode | null | undefined = undefined;
  private readonly rolesAround: number;
  private content: string | undefined = undefined;

  constructor(
    readonly parent: Field | undefined,
    /** Its index among its parent's children. */
    readonly index: number,
    readonly column: Column,
    /** The value as its parent holds it. */
    readonly source: Value,
    /** The rules that would hold here if every value above were opened. */
    readonly state: RuleState,
    /** `Look` bits. */
    public looks: number = Look.Any,
  ) {
    this.value = source;
    this.name = column.key === undefined && parent ? parent.name : column.name;
    this.layers = parent?.layers ?? 0;
    this.unopenedAbove = parent?.unopenedAbove ?? (parent?.unopened ? parent : undefined);
    this.rolesAround = parent ? parent.rolesAround | parent.memberRoles : 0;
  }

  /** Its name or index in a path. */
  get step(): string | number {
    return this.column.key ?? this.index;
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

  get nesting(): Nesting {
    return { depth: this.column.depth, layers: this.layers };
  }

  /** The object that this value, or its list, is a member of. */
  get owner(): Field | undefined {
    return this.column.key === undefined ? this.parent?.owner : this.parent;
  }

  /** Whether it, or an object above it, has a member that a language model's answer has. */
  get mayBeInAnswer(): boolean {
    return ((this.rolesAround | this.memberRoles) & Role.Model) !== 0;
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

  /** One of its children, not yet opened. A caller that has the child's value or column at hand may give them. */
  child(index: number, source = this.value.child(index), given?: Column, looks?: number): Field {
    const { value, state } = this;
    if (value.type === 'array')
      return new Field(this, index, this.column.item(), source, state.item(index, value.size), looks);
    const isHeader = value.format === 'headers';
    const column = given ?? this.members.at(index) ?? this.column.member(value.key(index), isHeader);
    const key = column.key ?? '';
    const member = new Field(this, index, column, source, isHeader ? state.header(key) : state.member(key), looks);
    if (lendsNames(this)) member.name = lentName(this, key) ?? member.name;
    return member;
  }
}

const LOOSE_HEADER = /-|^(?:date|etag|age|via|cookie|authorization)$/i;
const HOLDS_VALUE = /^(?:values?|equalTo|exactMatch)$/i;

/** Whether some of an object's members may go by a name other than their own. */
export function lendsNames(object: Field): boolean {
  const isPair = object.is(Role.Message) && typeof object.step === 'number';
  return isPair || object.is(Role.Header) || (object.memberRoles & Role.HeaderSign) !== 0;
}

/**
 * The name that says what a member is, where no rule reads it so: for a header among other members, a header's value
 * with notes beside it, and the value in a `{ key, value }` of headers or query parameters.
 */
function lentName(object: Field, key: string): Name | undefined {
  if (object.memberRoles & Role.HeaderSign) return LOOSE_HEADER.test(key) ? classify(key, true) : undefined;
  if (!HOLDS_VALUE.test(key)) return undefined;
  if (object.is(Role.Header)) return object.name;
  const name = scalarText(object.member('key', 'name'));
  return name === '' ? undefined : classify(name, object.name.plain.includes('header'));
}

import { rootOf, TapeValue } from '../json/document';
import { LimitError } from '../json/input';
import { compareText } from '../json/key-order';
import { Slot } from '../json/tape';
import { isContainer, MOST_MEMBERS, type Path, scalarText, type Value } from '../json/value';
import { layoutOf } from '../recorders/exchange';
import type { Decoded } from '../rules/encodings/decode';
import type { Nesting } from '../rules/encodings/limits';
import { guessOpening, mayOpen } from '../rules/opening';
import type { Effect } from '../rules/rule';
import { OPENING_BITS, type RuleState } from '../rules/rule-set';
import type { View } from '../rules/view';
import type { ViewNode } from '../rules/view-node';
import { Column, memberColumns } from './column';
import { Look, looksOf } from './looks';
import { classify, type Name, Role } from './names';

const NO_COLUMNS: readonly Column[] = [];
const LOOSE_HEADER = /-|^(?:date|etag|age|via|cookie|authorization)$/i;
const HOLDS_VALUE = /^(?:values?|equalTo|exactMatch)$/i;

/** What the fields of one file share. */
export interface Tree {
  readonly view: View;
  /** How many more fields may be kept. Past that, each keeps only the child that was last asked for. */
  spareFields: number;
}

/** A value at its place in a file, with headers and bodies opened and nothing hidden. It is opened once, and kept. */
export class Field {
  /** What `source` holds, once it is opened. */
  value: Value;
  /** How many encodings its content is under. */
  layers: number;
  /** `Look` bits. */
  looks: number = Look.Any;
  /** The rule that it takes to open this value, where none does yet. */
  unopened: Effect | undefined = undefined;
  /** The outermost value above this one that no rule opens. */
  readonly unopenedAbove: Field | undefined;
  /** The columns of an object's members, in order. */
  columns = NO_COLUMNS;
  /** The `Role` bits of all its `members`. */
  memberRoles = 0;
  /** What the signals made of the whole value, and what the judge made of that; `null` until they have looked. */
  finding: object | undefined | null = null;
  findings: object | null = null;
  /** What the fingerprint has in its place, once someone has asked; `null` where that is denied. */
  node: ViewNode | null | undefined = undefined;
  private content: string | undefined = undefined;
  private children: (Field | undefined)[] | undefined = undefined;
  private lastChild: Field | undefined = undefined;

  private constructor(
    private readonly tree: Tree,
    readonly parent: Field | undefined,
    /** Its index among its parent's children. */
    readonly index: number,
    readonly column: Column,
    readonly name: Name,
    /** The value as its parent holds it. */
    readonly source: Value,
    /** The rules that would hold here if every value above were opened. */
    readonly state: RuleState,
  ) {
    this.value = source;
    this.layers = parent?.layers ?? 0;
    this.unopenedAbove = parent?.unopenedAbove ?? (parent?.unopened ? parent : undefined);
  }

  /** A file's top value. */
  static top(tree: Tree): Field {
    const { document, rules } = tree.view;
    const column = new Column(layoutOf(document)?.top);
    return new Field(tree, undefined, 0, column, column.name, rootOf(document), rules.start).opened();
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

  /** The columns of a record's members. An object with very many is a table, and lists none. */
  get members(): readonly Column[] {
    return this.columns.length <= MOST_MEMBERS ? this.columns : NO_COLUMNS;
  }

  /** Whether its children stand on a tape under their own names, so that their bytes and columns tell what they are. */
  get isPlain(): boolean {
    const { value, name, column } = this;
    return value instanceof TapeValue && (value.type === 'array' ? name === column.name : !this.lendsNames);
  }

  /** The same value as it is written, with nothing opened. */
  get shut(): Field {
    const { tree, parent, index, column, name, source, state } = this;
    return this.value === source ? this : new Field(tree, parent, index, column, name, source, state);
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

  /** The child at one step of a path. */
  at(step: string | number): Field | undefined {
    const { value, columns } = this;
    if (typeof step === 'number') return value.type === 'array' && step < value.size ? this.child(step) : undefined;
    for (let low = 0, high = columns.length - 1; low <= high;) {
      const middle = (low + high) >> 1;
      const order = compareText(columns[middle].key ?? '', step);
      if (order === 0) return this.child(middle);
      if (order < 0) low = middle + 1;
      else high = middle - 1;
    }
    return undefined;
  }

  /** One of its children. A caller that has the child's token or looks at hand may give them. */
  child(index: number, token?: number, looks?: number): Field {
    const known = this.children?.[index] ?? this.lastChild;
    if (known?.index === index) return known;
    const { tree, value } = this;
    const source =
      token !== undefined && value instanceof TapeValue ? new TapeValue(value.document, token) : value.child(index);
    const column = value.type === 'array' ? this.column.item(source) : this.columns[index];
    const child = new Field(tree, this, index, column, this.nameOf(column), source, this.stateOf(index));
    if (this.isPlain && source instanceof TapeValue && !isContainer(source))
      child.looks = looks ?? looksOf(source.document.bytes, source.start, source.end);
    if (tree.spareFields > 0) {
      tree.spareFields--;
      (this.children ??= new Array<Field>(this.columns.length || value.size))[index] = child;
    } else this.lastChild = child;
    return child.opened();
  }

  /** The rules that hold at one of its children. */
  stateOf(index: number): RuleState {
    const { value, state } = this;
    if (value.type === 'array') return state.item(index, value.size);
    const key = this.columns[index].key ?? '';
    return value.format === 'headers' ? state.header(key) : state.member(key);
  }

  private get lendsNames(): boolean {
    const isPair = this.is(Role.Message) && typeof this.step === 'number';
    return isPair || this.is(Role.Header) || (this.memberRoles & Role.HeaderSign) !== 0;
  }

  /**
   * The name that says what a child is. It is another than its own for an item, a header among other members, a
   * header's value with notes beside it, and the value in a `{ key, value }` of headers or query parameters.
   */
  private nameOf({ key, name }: Column): Name {
    if (key === undefined) return this.name;
    if (this.memberRoles & Role.HeaderSign) return LOOSE_HEADER.test(key) ? classify(key, true) : name;
    if (!this.lendsNames || !HOLDS_VALUE.test(key)) return name;
    if (this.is(Role.Header)) return this.name;
    const label = scalarText(this.member('key', 'name'));
    return label === '' ? name : classify(label, this.name.plain.includes('header'));
  }

  /** Opens it as its rules do, or else as a rule would. */
  private opened(): this {
    const { source, column } = this;
    const byRule = this.state.effects & OPENING_BITS ? this.openedByRule() : undefined;
    if (byRule) ({ value: this.value, layers: this.layers } = byRule);
    // What a rule unpacks to text may be in a format that no rule names yet.
    if (byRule ? byRule.value.type === 'string' : mayOpen(source, column.namesBody)) {
      const guess = guessOpening(byRule ? 'body' : (column.key ?? ''), this.value, this.nesting, this.tree.view.rules);
      this.value = guess?.value ?? this.value;
      this.layers = guess?.nesting.layers ?? this.layers;
      this.unopened = guess?.effect;
    }
    if (this.value !== source) this.looks = Look.Any;
    this.value = unfolded(this.value);
    if (this.value.type === 'object') this.columns = memberColumns(this.value, column);
    for (const { name } of this.members) this.memberRoles |= name.roles;
    return this;
  }

  /** A limit is the fingerprint's to report: the rule may not really reach this value. */
  private openedByRule(): Decoded | undefined {
    try {
      return this.tree.view.open(this.source, this.state, this.nesting);
    } catch (error) {
      if (error instanceof LimitError) return undefined;
      throw error;
    }
  }
}

function unfolded(value: Value): Value {
  const isFolded = value instanceof TapeValue && isContainer(value) && value.document.tape[value.token + Slot.End] < 0;
  return isFolded ? rootOf(value.document.unfold(value.token)) : value;
}

import { nameStep } from '../../json/paths';
import { classify, type Name, Role } from './names';

/** How many columns one file may have before new ones are no longer told apart. */
export const MAX_COLUMNS = 200_000;

const MOST_NAMES = 1000;

/** A path without its indices. All the fields at such paths in one file share it, and what is known of their name. */
export class Column {
  /** The columns of its file, parents first. */
  readonly all: Column[];
  /** Whether it is in an example, which nobody records. */
  readonly inExample: boolean;
  /** How many steps its path has. */
  readonly depth: number;
  /** Whether it is a list's item, or inside one. */
  readonly inList: boolean;
  /** How many strings, numbers and booleans have this column. */
  scalars = 0;
  /** Whether it is some list that is not HTTP headers. */
  holdsPlainList = false;
  /** Whether it is some headers or body that no rule opens. */
  isUnopened = false;
  /** The first member of the last object of this column. */
  lastFirstMember: Column | undefined = undefined;
  /** The member that last came after this one. */
  lastFollower: Column | undefined = undefined;
  private members: Map<string, Column> | undefined = undefined;
  private headers: Map<string, Column> | undefined = undefined;
  private items: Column | undefined = undefined;

  constructor(
    readonly parent?: Column,
    /** Absent for the top value and for a list's items. */
    readonly key?: string,
    /** An item has the name of its list. */
    readonly name: Name = classify(''),
  ) {
    this.all = parent?.all ?? [];
    if (this.all.length < MAX_COLUMNS) this.all.push(this);
    this.depth = parent ? parent.depth + 1 : 0;
    this.inList = parent !== undefined && (key === undefined || parent.inList);
    this.inExample = (parent?.inExample ?? false) || (name.roles & Role.Example) !== 0;
  }

  /** Its selector: `$.orders[*].total`. */
  get selector(): string {
    return `$${this.stepsBelow(0)}`;
  }

  /** The end of its selector, past the first `depth` steps. Where a list is elsewhere an object, `[*]` is too wide. */
  stepsBelow(depth: number): string {
    const { parent, key } = this;
    if (!parent || this.depth <= depth) return '';
    const anyItem = (parent.members ?? parent.headers) ? '[:]' : '[*]';
    return parent.stepsBelow(depth) + (key === undefined ? anyItem : nameStep(key));
  }

  item(): Column {
    return (this.items ??= new Column(this, undefined, this.name));
  }

  member(key: string, isHeader: boolean): Column {
    const known = isHeader
      ? (this.headers ??= new Map<string, Column>())
      : (this.members ??= new Map<string, Column>());
    let column = known.get(key);
    if (column) return column;
    // Among very many members, one with a digit is named by an id.
    const name = classify(known.size > MOST_NAMES && !isHeader && /\d/.test(key) ? '' : key, isHeader);
    // In `createdAt: { seconds: … }`, the outer name says what the number is.
    const inherits = (name.roles & Role.Transparent || key === '$date') && this.name.roles & (Role.Time | Role.Created);
    column = new Column(this, key, inherits ? this.name : name);
    if (this.all.length < MAX_COLUMNS) known.set(key, column);
    return column;
  }
}

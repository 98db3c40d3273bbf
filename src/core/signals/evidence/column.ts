import type { Spot } from '../../recorders/layout';
import type { ExchangePart } from '../../recorders/table';
import { shapeStep } from '../../text/path-shapes';
import { classify, type Name, Role } from './names';

/** How many columns one file may have before new ones are no longer told apart. */
const MAX_COLUMNS = 200_000;
const MOST_NAMES = 1000;

/** A path without its indices. All the fields at such paths in one file share it, and what is known of their name. */
export class Column {
  /** Whether it is in an example, which nobody records. */
  readonly inExample: boolean;
  /** How many steps its path has. */
  readonly depth: number;
  /** Whether it is a list's item, or inside one. */
  readonly inList: boolean;
  /** The same, leaving aside a recorder's list of exchanges. */
  readonly inBodyList: boolean;
  /** Its place in a known recorder's layout, and the part of an exchange that it is in. */
  readonly spot: Spot | undefined;
  readonly part: ExchangePart | undefined;
  /** The first member of the last object of this column. */
  lastFirstMember: Column | undefined = undefined;
  /** The member that last came after this one. */
  lastFollower: Column | undefined = undefined;
  /** The last filter that was asked about it, and the answer. */
  askedBy: object | undefined = undefined;
  isWanted = false;
  private readonly file: { columns: number };
  private members: Map<string, Column> | undefined = undefined;
  private headers: Map<string, Column> | undefined = undefined;
  private items: Column | undefined = undefined;

  constructor(
    top: Spot | undefined,
    readonly parent?: Column,
    /** Absent for the top value and for a list's items. */
    readonly key?: string,
    /** An item has the name of its list. */
    readonly name: Name = classify(''),
  ) {
    this.file = parent?.file ?? { columns: 0 };
    this.file.columns++;
    this.spot = parent ? parent.spot?.below.get(key) : top;
    this.part = this.spot?.part ?? parent?.part;
    this.depth = parent ? parent.depth + 1 : 0;
    this.inList = parent !== undefined && (key === undefined || parent.inList);
    this.inBodyList = parent !== undefined && ((key === undefined && !this.spot?.isExchange) || parent.inBodyList);
    this.inExample = (parent?.inExample ?? false) || (name.roles & Role.Example) !== 0;
  }

  /** Whether it is a recorder's list of exchanges. */
  get holdsExchanges(): boolean {
    return this.spot?.below.get(undefined)?.isExchange === true;
  }

  /** Its last step, as a path shape has it. */
  get step(): string {
    return shapeStep(this.key ?? 0, this.parent?.key);
  }

  /** Its path's shape. */
  get steps(): string[] {
    const steps: string[] = [];
    for (let column = this as Column; column.parent; column = column.parent) steps.push(column.step);
    return steps.reverse();
  }

  item(): Column {
    return (this.items ??= new Column(undefined, this, undefined, this.name));
  }

  member(key: string, isHeader: boolean): Column {
    const known = isHeader
      ? (this.headers ??= new Map<string, Column>())
      : (this.members ??= new Map<string, Column>());
    let column = known.get(key);
    if (column) return column;
    // Among very many members, one with a digit is named by an id.
    const name = classify(known.size > MOST_NAMES && !isHeader && /\d/.test(key) ? '' : key, isHeader);
    // In `createdAt: { seconds: … }`, the outer name says what the number is. So it does for an element's text.
    const inherits =
      key === '#text' ||
      ((name.roles & Role.Transparent || key === '$date') && this.name.roles & (Role.Time | Role.Created));
    column = new Column(undefined, this, key, inherits ? this.name : name);
    if (this.file.columns < MAX_COLUMNS) known.set(key, column);
    return column;
  }
}

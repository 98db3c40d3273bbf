import { type JsonDocument, TapeValue } from '../json/document';
import { Slot } from '../json/tape';
import type { Value } from '../json/value';
import { isSentMessage, type LayoutNode } from '../recorders/exchange';
import type { ExchangePart } from '../recorders/table';
import { namesBodyOrHeaders } from '../rules/opening';
import { shapeStep } from '../text/path-shapes';
import { classify, type Name, Role } from './names';

/** Past this many columns in one file, new ones are no longer remembered, which bounds memory. */
const MAX_COLUMNS = 200_000;
/** No record has this many names, so past it they are ids. */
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
  readonly node: LayoutNode | undefined;
  readonly part: ExchangePart | undefined;
  /** Whether its own name says that it holds a body or headers. */
  readonly namesBody: boolean;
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
  private knownStep: string | undefined = undefined;
  private items: Column | undefined = undefined;
  private sentItems: Column | undefined = undefined;

  constructor(
    /** Its place in the layout, where its parent and its key do not tell. */
    node: LayoutNode | undefined,
    readonly parent?: Column,
    /** Absent for the top value and for a list's items. */
    readonly key?: string,
    /** An item has the name of its list. */
    readonly name: Name = classify(''),
  ) {
    this.file = parent?.file ?? { columns: 0 };
    this.file.columns++;
    this.node = node ?? parent?.node?.below.get(key);
    this.part = this.node?.part ?? parent?.part;
    this.namesBody = key !== undefined && namesBodyOrHeaders(key);
    this.depth = parent ? parent.depth + 1 : 0;
    this.inList = parent !== undefined && (key === undefined || parent.inList);
    this.inBodyList = parent !== undefined && ((key === undefined && !this.node?.isExchange) || parent.inBodyList);
    this.inExample = (parent?.inExample ?? false) || (name.roles & Role.Example) !== 0;
  }

  /** Whether it is a recorder's list of exchanges. */
  get holdsExchanges(): boolean {
    return this.node?.below.get(undefined)?.isExchange === true;
  }

  /** Its last step, as a path shape has it. */
  get step(): string {
    return (this.knownStep ??= shapeStep(this.key ?? 0, this.parent?.key));
  }

  /** Its path's shape. */
  get steps(): string[] {
    const steps: string[] = [];
    for (let column = this as Column; column.parent; column = column.parent) steps.push(column.step);
    return steps.reverse();
  }

  /** The column of a list's items. What a client sent over a socket has one of its own, since it is no answer. */
  item(value?: Value): Column {
    const sent = this.node?.sentItem;
    if (sent && isSentMessage(value)) return (this.sentItems ??= new Column(sent, this, undefined, this.name));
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

const FIRST_NON_ASCII = 0x80;

/** The columns of an object's members, in order. */
export function memberColumns(object: Value, column: Column): Column[] {
  if (object instanceof TapeValue) return memberColumnsOnTape(object, column);
  const members: Column[] = [];
  for (let index = 0; index < object.size; index++)
    members.push(column.member(object.key(index), object.format === 'headers'));
  return members;
}

/** The same for an object on a tape that is not folded. Its keys mostly follow each other as they did last time. */
function memberColumnsOnTape({ document, token }: TapeValue, column: Column): Column[] {
  const { tape } = document;
  const members: Column[] = [];
  let previous: Column | undefined;
  for (let key = tape[token + Slot.FirstKey]; key !== 0; key = tape[key + Slot.NextKey]) {
    let member = previous ? previous.lastFollower : column.lastFirstMember;
    if (!member || !spells(document, key, member.key ?? '')) {
      member = column.member(document.key(key), false);
      if (previous) previous.lastFollower = member;
      else column.lastFirstMember = member;
    }
    members.push(member);
    previous = member;
  }
  return members;
}

function spells({ bytes, tape }: JsonDocument, key: number, text: string): boolean {
  const start = tape[key] + 1;
  if (tape[key + Slot.End] - 1 - start !== text.length) return false;
  for (let at = 0; at < text.length; at++) {
    const byte = bytes[start + at];
    if (byte !== text.charCodeAt(at) || byte >= FIRST_NON_ASCII) return false;
  }
  return true;
}

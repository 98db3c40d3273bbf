import { type JsonDocument, TapeValue } from '../json/document';
import { Ascii, endOf, opensContainer, Slot, tokenAfter, Width } from '../json/tape';
import { OPENING_BITS } from '../rules/rule-state';
import type { View } from '../rules/view';
import type { Column } from './column';
import { type Field, lendsNames } from './field';
import { Look, looksOf } from './looks';
import { type Name, Role } from './names';
import { mayBeBody, openField } from './open-field';

/** The scalars that a pass must see: those with such a name, or with one of these `Look` bits. It may be shown others. */
export interface FieldFilter {
  readonly wants: (name: Name, column: Column) => boolean;
  readonly looks: number;
}

/** Is shown one field. */
export type Visit = (field: Field) => void;

/** One reading of a file, which opens headers and bodies on its way. With no filter it shows containers too. */
export class FieldWalk {
  constructor(
    private readonly view: View,
    /** It may be replaced on the way. */
    public filter: FieldFilter | undefined,
    private readonly visit: Visit,
  ) {}

  enter(field: Field): void {
    const members = openField(this.view, field);
    const { type } = field.value;
    if (type !== 'null' && (!this.filter || (type !== 'object' && type !== 'array'))) this.visit(field);
    if (type === 'object') this.enterMembers(field, members);
    else if (type === 'array') this.enterItems(field);
  }

  private enterItems(list: Field): void {
    const { value, state } = list;
    const column = list.column.item();
    const document = value instanceof TapeValue ? value.document : undefined;
    const filters = document && list.name === column.name;
    let token = value instanceof TapeValue ? value.token + Width.Container : 0;
    for (let index = 0, { size } = value; index < size; index++) {
      const isOpened = state.item(index, size).effects & OPENING_BITS;
      const looks = filters && !isOpened ? this.looksIfWanted(document, token, column) : Look.Any;
      if (looks !== undefined) this.enter(list.child(index, document && new TapeValue(document, token), column, looks));
      if (document) token = tokenAfter(document.bytes, document.tape, token);
    }
  }

  private enterMembers(object: Field, members: readonly Column[]): void {
    const { value, state } = object;
    const document = value instanceof TapeValue ? value.document : undefined;
    const filters = document && !lendsNames(object);
    let key = value instanceof TapeValue ? value.document.tape[value.token + Slot.FirstKey] : 0;
    for (let index = 0; index < members.length; index++) {
      const column = members[index];
      const isFiltered =
        filters && !(state.reach & OPENING_BITS && state.memberAt(document, key).effects & OPENING_BITS);
      const looks = isFiltered ? this.looksIfWanted(document, key + Width.Key, column) : Look.Any;
      if (looks !== undefined)
        this.enter(object.child(index, document && new TapeValue(document, key + Width.Key), column, looks));
      if (document) key = document.tape[key + Slot.NextKey];
    }
  }

  /** The looks of a value on a tape; `undefined` for a scalar that this pass has no use for. */
  private looksIfWanted({ bytes, tape }: JsonDocument, token: number, column: Column): number | undefined {
    const { filter } = this;
    const start = tape[token];
    const first = bytes[start];
    if (opensContainer(first)) return Look.Any;
    if (first === Ascii.LowerN) return undefined;
    const end = endOf(tape, token);
    const isWanted = !filter || wants(filter, column.name, column);
    if (filter?.looks === 0 && isWanted) return Look.Any;
    const looks = filter?.looks === 0 ? 0 : looksOf(bytes, start, end);
    if (isWanted || looks & filter.looks) return looks;
    return first === Ascii.Quote && mayBeBody(bytes, start, end, (column.name.roles & Role.Openable) !== 0)
      ? Look.Any
      : undefined;
  }
}

/** Whether a filter wants a name. A column's own name is asked about once. */
export function wants(filter: FieldFilter, name: Name, column: Column): boolean {
  if (name !== column.name) return filter.wants(name, column);
  if (column.askedBy !== filter) [column.askedBy, column.isWanted] = [filter, filter.wants(name, column)];
  return column.isWanted;
}

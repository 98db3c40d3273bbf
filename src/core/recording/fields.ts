import { TapeValue } from '../json/document';
import { Ascii, endOf, opensContainer, Slot, tokenAfter, Width } from '../json/tape';
import { isContainer } from '../json/value';
import { mayOpenString } from '../rules/opening';
import { OPENING_BITS } from '../rules/rule-set';
import type { View } from '../rules/view';
import type { Column } from './column';
import { Field, type Tree } from './field';
import { Look, looksOf } from './looks';
import { type Name, Role } from './names';

/** A field takes some hundred bytes, so a file with more of them, or a larger one, is read again at each pass. */
const KEPT = { fields: 1_000_000, fileBytes: 64 * 1024 * 1024 };

/** The scalars that a pass must see: those with such a name, or with one of these `Look` bits. It may be shown others. */
export interface FieldFilter {
  readonly wants: (name: Name, column: Column) => boolean;
  readonly looks: number;
}

/** The one tree of a file's fields, whatever its rules hide, and the passes over it. */
export class Fields implements Tree {
  spareFields: number;
  private top: Field | undefined = undefined;
  /** The scalars that some pass may ask for, once a pass has listed them all. */
  private telling: Field[] | undefined = undefined;
  private readonly holders: Field[] = [];

  /** `isTelling` says which names some pass may ask for. */
  constructor(
    readonly view: View,
    private readonly isTelling: FieldFilter['wants'],
  ) {
    this.spareFields = view.document.bytes.length <= KEPT.fileBytes ? KEPT.fields : 0;
  }

  get root(): Field {
    return (this.top ??= Field.top(this));
  }

  /** Visits every value but the nulls, in canonical order. */
  forAll(visit: (field: Field) => void, from = this.root): void {
    if (from.value.type !== 'null') visit(from);
    const size = from.value.type === 'array' ? from.value.size : from.columns.length;
    for (let index = 0; index < size; index++) this.forAll(visit, from.child(index));
  }

  /**
   * Visits in canonical order the scalars that a filter asks for. `visitHolder` is shown the containers that hold text
   * of their own: those that were opened from a string, and those with a key for a member's name.
   */
  forEach(filter: FieldFilter, visit: (field: Field) => void, visitHolder?: (field: Field) => void): void {
    if (!this.telling && this.spareFields > 0) this.listTelling();
    if (this.telling) {
      for (const field of this.telling) if (field.looks & filter.looks || wants(filter, field)) visit(field);
      if (visitHolder) for (const holder of this.holders) visitHolder(holder);
      return;
    }
    walk(this.root, filter, (field) => {
      if (isContainer(field.value)) visitHolder?.(field);
      else visit(field);
      return true;
    });
  }

  private listTelling(): void {
    const telling: Field[] = [];
    const isWhole = walk(this.root, { wants: this.isTelling, looks: Look.Any }, (field) => {
      (isContainer(field.value) ? this.holders : telling).push(field);
      return this.spareFields > 0;
    });
    if (isWhole) this.telling = telling;
  }
}

/** Shows scalars and holders to `visit` for as long as it gives `true`. Those that the filter has no use for are never made. */
function walk(field: Field, filter: FieldFilter, visit: (field: Field) => boolean): boolean {
  const { value, columns, isPlain } = field;
  if (!isContainer(value)) return value.type === 'null' || visit(field);
  if ((field.source.type === 'string' || field.memberRoles & Role.Key) && !visit(field)) return false;
  const isList = value.type === 'array';
  const size = isList ? value.size : columns.length;
  if (!(isPlain && value instanceof TapeValue)) {
    for (let index = 0; index < size; index++) if (!walk(field.child(index), filter, visit)) return false;
    return true;
  }
  const { bytes, tape } = value.document;
  const mayBeRuled = (field.state.reach & OPENING_BITS) !== 0;
  let token = isList ? value.token + Width.Container : tape[value.token + Slot.FirstKey] + Width.Key;
  for (let index = 0; index < size; index++) {
    const column = isList ? field.column.item() : columns[index];
    const start = tape[token];
    const end = endOf(tape, token);
    const isScalar = !opensContainer(bytes[start]);
    const looks = isScalar && filter.looks !== 0 ? looksOf(bytes, start, end) : undefined;
    const isEntered =
      !isScalar ||
      ((looks ?? 0) & filter.looks) !== 0 ||
      wantsColumn(filter, column) ||
      (bytes[start] === Ascii.Quote &&
        (mayOpenString(bytes, start + 1, end - 1, column.namesBody) ||
          (mayBeRuled && (field.stateOf(index).effects & OPENING_BITS) !== 0)));
    if (isEntered && !walk(field.child(index, token, looks), filter, visit)) return false;
    token = isList ? tokenAfter(bytes, tape, token) : tape[token - Width.Key + Slot.NextKey] + Width.Key;
  }
  return true;
}

function wants(filter: FieldFilter, { name, column }: Field): boolean {
  return name === column.name ? wantsColumn(filter, column) : filter.wants(name, column);
}

/** A column is asked about once for each filter. */
function wantsColumn(filter: FieldFilter, column: Column): boolean {
  if (column.askedBy !== filter) {
    column.askedBy = filter;
    column.isWanted = filter.wants(column.name, column);
  }
  return column.isWanted;
}

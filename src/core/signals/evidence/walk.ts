import { Ascii } from '../../json/ascii';
import type { JsonDocument } from '../../json/document';
import { LimitError } from '../../json/input-error';
import { endOf, opensContainer, Slot, tokenAfter, Width } from '../../json/tape';
import { rootOf, TapeValue, type Value } from '../../json/value';
import type { Nesting } from '../../rules/encodings/decode';
import { readHeaders } from '../../rules/headers';
import { guessOpening } from '../../rules/opening';
import { KIND_BITS } from '../../rules/rule-state';
import type { View } from '../../rules/view';
import type { Column } from './column';
import { Field, MOST_MEMBERS } from './field';
import { lendsNames, lentName } from './lent-names';
import { isProse, Look, looksOf } from './looks';
import { memberColumns, memberColumnsOnTape } from './members';
import { Role } from './names';

const OPENING_BITS = KIND_BITS.decode | KIND_BITS.headers;
const SHORTEST_BODY = 13;
const BODY_OPENINGS = new Uint8Array(0x10000);
for (const letters of ['da', 'ev', 'H4', '1f', 'ey', 'W3']) BODY_OPENINGS[Buffer.from(letters).readUInt16BE()] = 1;

/** The scalars that a pass must see: those with one of these `Role` bits or `Look` bits. It may be shown others. */
export interface FieldFilter {
  readonly names: number;
  readonly looks: number;
}

/** Is shown one scalar. */
export type Visit = (field: Field) => void;

/** One reading of a file, which opens headers and bodies on its way. */
export class FieldWalk {
  constructor(
    private readonly view: View,
    /** It may be narrowed on the way. */
    public filter: FieldFilter | undefined,
    private readonly visit: Visit,
    private readonly counts: boolean,
  ) {}

  enter(field: Field, depth: number, outerLayers: number): void {
    const opens = field.state.effects & OPENING_BITS || mayOpen(field.source, field.is(Role.Openable));
    const layers = opens ? this.open(field, { depth, layers: outerLayers }) : outerLayers;
    const { value, column } = field;
    if (value !== field.source) field.looks = Look.Any;
    if (value.type === 'object') this.enterMembers(field, depth + 1, layers);
    else if (value.type === 'array') this.enterItems(field, depth + 1, layers);
    else if (value.type !== 'null') {
      if (this.counts) column.scalars++;
      this.visit(field);
    }
  }

  private enterItems(list: Field, depth: number, layers: number): void {
    const { size } = list.value;
    if (size === 0) return;
    if (list.value === list.source) list.column.holdsPlainList = true;
    const value = (list.value = unfolded(list.value));
    const column = list.column.item();
    const document = value instanceof TapeValue ? value.document : undefined;
    const filters = document && list.name === column.name;
    let token = value instanceof TapeValue ? value.token + Width.Container : 0;
    for (let index = 0; index < size; index++) {
      const state = list.state.item(index, size);
      const looks = filters && !state.has('decode') ? this.looksIfWanted(document, token, column) : Look.Any;
      if (looks !== undefined) {
        const source = document ? new TapeValue(document, token) : value.child(index);
        const item = new Field(list, index, column, source, state, looks);
        item.name = list.name;
        this.enter(item, depth, layers);
      }
      if (document) token = tokenAfter(document.bytes, document.tape, token);
    }
  }

  private enterMembers(object: Field, depth: number, layers: number): void {
    const value = (object.value = unfolded(object.value));
    const document = value instanceof TapeValue ? value.document : undefined;
    const members =
      value instanceof TapeValue ? memberColumnsOnTape(value, object.column) : memberColumns(value, object.column);
    if (members.length <= MOST_MEMBERS) {
      object.members = members;
      for (const { name } of members) object.memberRoles |= name.roles;
    }
    const lends = lendsNames(object);
    const filters = document && !lends && !object.is(Role.Timings);
    const mayDecode = object.state.reach & KIND_BITS.decode;
    let key = value instanceof TapeValue ? value.document.tape[value.token + Slot.FirstKey] : 0;
    for (let index = 0; index < members.length; index++) {
      const column = members[index];
      const isFiltered = filters && !(mayDecode && object.state.memberAt(document, key).has('decode'));
      const looks = isFiltered ? this.looksIfWanted(document, key + Width.Key, column) : Look.Any;
      if (looks !== undefined) {
        const step = column.key ?? '';
        const state = value.format === 'headers' ? object.state.header(step) : object.state.member(step);
        const source = document ? new TapeValue(document, key + Width.Key) : value.child(index);
        const member = new Field(object, step, column, source, state, looks);
        if (lends) member.name = lentName(object, step) ?? member.name;
        this.enter(member, depth, layers);
      }
      if (document) key = document.tape[key + Slot.NextKey];
    }
  }

  /** The looks of a value on a tape; `undefined` for a scalar that this pass has no use for, which is only counted. */
  private looksIfWanted({ bytes, tape }: JsonDocument, token: number, column: Column): number | undefined {
    const { filter } = this;
    const start = tape[token];
    const first = bytes[start];
    if (!filter || opensContainer(first)) return Look.Any;
    if (first === Ascii.LowerN) return undefined;
    const end = endOf(tape, token);
    const { roles } = column.name;
    const looks = filter.looks === 0 ? 0 : looksOf(bytes, start, end);
    if (roles & filter.names || looks & filter.looks) return filter.looks === 0 ? Look.Any : looks;
    if (first === Ascii.Quote && mayBeBody(bytes, start, end, (roles & Role.Openable) !== 0)) return Look.Any;
    if (this.counts) column.scalars++;
    return undefined;
  }

  /** Opens a value as its rules do, or else as a rule would. Gives how many encodings its content is under. */
  private open(field: Field, nesting: Nesting): number {
    const { state, source } = field;
    const decoded = state.has('decode') ? this.decodeWithinLimits(source, nesting) : undefined;
    const inside = decoded?.value ?? source;
    field.value = (state.has('headers') && !inside.format ? readHeaders(inside) : undefined) ?? inside;
    const guess = field.value === source ? guessOpening(field.column.key ?? '', source, nesting) : undefined;
    if (!guess) return decoded?.layers ?? nesting.layers;
    field.value = guess.value;
    field.unopened = guess.kind;
    field.column.isUnopened = true;
    return guess.nesting.layers;
  }

  /** A limit is the fingerprint's to report: the rule may not really reach this value. */
  private decodeWithinLimits(source: Value, nesting: Nesting): ReturnType<View['decode']> {
    try {
      return this.view.decode(source, nesting);
    } catch (error) {
      if (error instanceof LimitError) return undefined;
      throw error;
    }
  }
}

function unfolded(value: Value): Value {
  const isFolded = value instanceof TapeValue && value.document.tape[value.token + Slot.End] < 0;
  return isFolded ? rootOf(value.document.unfold(value.token)) : value;
}

/** A quick look, which spares most values the attempt to open them. */
function mayOpen(value: Value, isNamedSo: boolean): boolean {
  const { type } = value;
  if (type === 'object') return isNamedSo;
  if (type !== 'string' && type !== 'array') return false;
  if (!(value instanceof TapeValue)) return true;
  const { bytes, tape } = value.document;
  if (type === 'string') return mayBeBody(bytes, value.start, value.end, isNamedSo);
  if (isNamedSo || value.size === 0) return isNamedSo;
  if (tape[value.token + Slot.End] < 0) return mayOpen(unfolded(value), false);
  const first = value.token + Width.Container;
  return bytes[tape[first]] === Ascii.Quote && mayBeBody(bytes, tape[first], endOf(tape, first), false);
}

function mayBeBody(bytes: Uint8Array, start: number, end: number, isNamedSo: boolean): boolean {
  const first = bytes[start + 1];
  const opensJson = opensContainer(first) || first === Ascii.Space || first === Ascii.Backslash;
  if (isNamedSo) return opensJson || !isProse(bytes, start, end);
  return end - start >= SHORTEST_BODY && (opensJson || BODY_OPENINGS[(first << 8) | bytes[start + 2]] === 1);
}

import { Ascii } from '../json/ascii';
import { LimitError } from '../json/input-error';
import { opensContainer } from '../json/tape';
import { rootOf, TapeValue, type Value } from '../json/value';
import type { Nesting } from '../rules/decode';
import { readHeaders } from '../rules/headers';
import { guessOpening } from '../rules/opening';
import { KIND_BITS } from '../rules/rule-state';
import type { View } from '../rules/view';
import { Field, MOST_MEMBERS, scalarText } from './field';
import { classify, type Name, Role } from './names';
import { Shape } from './shape';

const REMEMBERED_FIELDS = 200_000;
const REMEMBERED_BYTES = 16 * 1024 * 1024;
const OPENING_BITS = KIND_BITS.decode | KIND_BITS.headers;
const SHORTEST_TELLING = 6;
const BODY_OPENINGS = new Set(
  ['da', 'ev', 'H4', '1f', 'ey', 'W3'].map((letters) => Buffer.from(letters).readUInt16BE()),
);
const LOOSE_HEADER = /-|^(?:date|etag|age|via|cookie|authorization)$/i;

type Visit = (field: Field) => void;

/** The scalars of a file that might move, whatever its rules hide. A large file is read again at each pass. */
export class Fields {
  readonly top = new Shape();
  private remembered: Field[] | undefined;
  private passes = 0;

  constructor(private readonly view: View) {
    this.remembered = view.document.bytes.length <= REMEMBERED_BYTES ? [] : undefined;
  }

  /** Visits them in canonical order. */
  forEach(visit: Visit): void {
    if (++this.passes > 1 && this.remembered) {
      for (const field of this.remembered) visit(field);
      return;
    }
    const root = new Field(undefined, '', this.top, rootOf(this.view.document), this.view.rules.start);
    this.walk(root, 0, 0, visit);
  }

  private walk(field: Field, depth: number, outerLayers: number, visit: Visit): void {
    const mayOpen = field.state.effects & OPENING_BITS || field.is(Role.Openable) || startsLikeBody(field.source);
    const layers = mayOpen ? this.open(field, { depth, layers: outerLayers }) : outerLayers;
    const { type } = field.value;
    if (type === 'object') this.walkMembers(field, depth + 1, layers, visit);
    else if (type === 'array') this.walkItems(field, depth + 1, layers, visit);
    else if (type !== 'null') this.reach(field, visit);
  }

  private walkItems(list: Field, depth: number, layers: number, visit: Visit): void {
    const { value, shape, state } = list;
    const { size } = value;
    if (size > 0 && value === list.source) shape.holdsPlainList = true;
    for (let index = 0; index < size; index++) {
      const item = new Field(list, index, shape.item(), value.child(index), state.item(index, size));
      item.name = list.name;
      this.walk(item, depth, layers, visit);
    }
  }

  private walkMembers(object: Field, depth: number, layers: number, visit: Visit): void {
    const { value, shape, state } = object;
    const { size } = value;
    const isHeader = value.format === 'headers';
    if (size <= MOST_MEMBERS) listMembers(object, isHeader);
    const mayHoldHeaders =
      object.memberRoles & Role.HeaderSign || (object.is(Role.Openable) && typeof object.step === 'number');
    for (let index = 0; index < size; index++) {
      const member = size <= MOST_MEMBERS ? object.members[index] : shape.member(value.key(index), isHeader);
      const key = member.key ?? '';
      const child = new Field(
        object,
        key,
        member,
        value.child(index),
        isHeader ? state.header(key) : state.member(key),
      );
      if (mayHoldHeaders) child.name = nameAsHeader(object, key) ?? child.name;
      this.walk(child, depth, layers, visit);
    }
  }

  private reach(field: Field, visit: Visit): void {
    if (this.passes === 1) field.shape.scalars++;
    if (field.name.roles === 0 && isTooPlain(field)) return;
    if (this.remembered && this.remembered.push(field) > REMEMBERED_FIELDS) this.remembered = undefined;
    visit(field);
  }

  /** Opens a value as its rules do, or else as a rule would. Gives how many encodings its content is under. */
  private open(field: Field, nesting: Nesting): number {
    const { state, source } = field;
    const decoded = state.has('decode') ? this.decodeWithinLimits(source, nesting) : undefined;
    const inside = decoded?.value ?? source;
    field.value = (state.has('headers') && !inside.format ? readHeaders(inside) : undefined) ?? inside;
    const guess = field.value === source ? guessOpening(field.shape.key ?? '', source, nesting) : undefined;
    if (!guess) return decoded?.layers ?? nesting.layers;
    field.value = guess.value;
    field.unopened = guess.kind;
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

function listMembers(object: Field, isHeader: boolean): void {
  const { value, shape } = object;
  const last = shape.lastMembers;
  const members = new Array<Shape>(value.size);
  for (let index = 0; index < members.length; index++) {
    // The items of a list mostly have the members of the one before.
    const key = value.key(index);
    const isAsBefore = index < last.length && last[index].key === key && !isHeader;
    members[index] = isAsBefore ? last[index] : shape.member(key, isHeader);
    object.memberRoles |= members[index].name.roles;
  }
  object.members = members;
  if (!isHeader) shape.lastMembers = members;
}

/** With no name to go by, a short value tells nothing. */
function isTooPlain({ value: { start, end }, parent, veil, step }: Field): boolean {
  return start >= 0 && end - start < SHORTEST_TELLING && !veil && step !== 'second' && !parent?.is(Role.Timings);
}

/** A quick look at the first bytes, which spares most strings the attempt to open them. */
function startsLikeBody(value: Value): boolean {
  if (value.type === 'array')
    return value.size > 0 && value.child(0).type === 'string' && startsLikeBody(value.child(0));
  if (value.type !== 'string' || !(value instanceof TapeValue)) return value.type === 'string';
  const {
    start,
    end,
    document: { bytes },
  } = value;
  if (end - start <= 12) return false;
  const first = bytes[start + 1];
  return (
    opensContainer(first) ||
    first === Ascii.Space ||
    first === Ascii.Backslash ||
    BODY_OPENINGS.has((first << 8) | bytes[start + 2])
  );
}

/** No rule reads `{ key, value }`, or headers mixed with other members, but their names still say what they are. */
function nameAsHeader(object: Field, key: string): Name | undefined {
  if (object.memberRoles & Role.HeaderSign) return LOOSE_HEADER.test(key) ? classify(key, true) : undefined;
  const header =
    /^values?$/i.test(key) && /headers?$/.test(object.name.plain) ? scalarText(object.member('key', 'name')) : '';
  return header === '' ? undefined : classify(header, true);
}

import { rootOf, TapeValue } from '../json/document';
import { LimitError } from '../json/input-error';
import { Ascii, endOf, opensContainer, Slot, Width } from '../json/tape';
import { isContainer, MOST_MEMBERS, type Value } from '../json/value';
import type { Decoded } from '../rules/encodings/decode';
import { guessOpening } from '../rules/opening';
import { OPENING_BITS } from '../rules/rule-state';
import type { View } from '../rules/view';
import { type Column, memberColumns, memberColumnsOnTape } from './column';
import type { Field } from './field';
import { isProse, Look } from './looks';
import { Role } from './names';

const SHORTEST_BODY = 13;
const NO_COLUMNS: readonly Column[] = [];
/** The first two letters of what `guessOpening` tries under any name. */
const BODY_OPENINGS = new Uint8Array(0x10000);
for (const letters of ['da', 'ev', 'H4', '1f', 'ey', 'W3', 'KL', '28', '<?', 'Be'])
  BODY_OPENINGS[Buffer.from(letters).readUInt16BE()] = 1;

/** Opens a field as its rules do, or else as a rule would, and gives the columns of its members. */
export function openField(view: View, field: Field): readonly Column[] {
  const { source, state } = field;
  const opened = state.effects & OPENING_BITS ? withinLimits(view, field) : undefined;
  if (opened) [field.value, field.layers] = [opened.value, opened.layers];
  // What a rule unpacks to text may be in a format that no rule names yet.
  const isShut = opened ? opened.value.type === 'string' : mayOpen(source, field.is(Role.Openable), field.looks);
  const guess = isShut
    ? guessOpening(opened ? 'body' : (field.column.key ?? ''), field.value, field.nesting, view.rules)
    : undefined;
  if (guess) [field.value, field.unopened, field.layers] = [guess.value, guess.effect, guess.nesting.layers];
  if (field.value !== source) field.looks = Look.Any;
  const value = (field.value = unfolded(field.value));
  if (value.type !== 'object') return NO_COLUMNS;
  const members =
    value instanceof TapeValue ? memberColumnsOnTape(value, field.column) : memberColumns(value, field.column);
  if (members.length <= MOST_MEMBERS) {
    field.members = members;
    for (const { name } of members) field.memberRoles |= name.roles;
  }
  return members;
}

/** Whether a string's bytes allow it to be a body or a token. */
export function mayBeBody(bytes: Uint8Array, start: number, end: number, isNamedSo: boolean): boolean {
  const first = bytes[start + 1];
  const opensJson = opensContainer(first) || first === Ascii.Space || first === Ascii.Backslash;
  if (isNamedSo) return opensJson || !isProse(bytes, start, end);
  return end - start >= SHORTEST_BODY && (opensJson || BODY_OPENINGS[(first << 8) | bytes[start + 2]] === 1);
}

/** A limit is the fingerprint's to report: the rule may not really reach this value. */
function withinLimits(view: View, { source, state, nesting }: Field): Decoded | undefined {
  try {
    return view.open(source, state, nesting);
  } catch (error) {
    if (error instanceof LimitError) return undefined;
    throw error;
  }
}

function unfolded(value: Value): Value {
  const isFolded = value instanceof TapeValue && isContainer(value) && value.document.tape[value.token + Slot.End] < 0;
  return isFolded ? rootOf(value.document.unfold(value.token)) : value;
}

/** A quick look, which spares most values the attempt to open them. */
function mayOpen(value: Value, isNamedSo: boolean, looks: number): boolean {
  const { type } = value;
  if (type === 'object') return isNamedSo;
  if (type !== 'string' && type !== 'array') return false;
  if (!(value instanceof TapeValue)) return true;
  const { bytes, tape } = value.document;
  if (type === 'string') return (looks & Look.Query) !== 0 || mayBeBody(bytes, value.start, value.end, isNamedSo);
  if (isNamedSo || value.size === 0) return isNamedSo;
  if (tape[value.token + Slot.End] < 0) return mayOpen(unfolded(value), false, 0);
  const first = value.token + Width.Container;
  return bytes[tape[first]] === Ascii.Quote && mayBeBody(bytes, tape[first], endOf(tape, first), false);
}

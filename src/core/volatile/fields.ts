import { LimitError } from '../json/input-error';
import { isContainer, rootOf, TapeValue, type Value } from '../json/value';
import type { Nesting } from '../rules/decode';
import { readHeaders } from '../rules/headers';
import { guessOpening } from '../rules/opening';
import { KIND_BITS } from '../rules/rule-state';
import type { View } from '../rules/view';
import { Field, scalarText } from './field';
import { classify, Role } from './names';
import { Shape } from './shape';

const REMEMBERED_FIELDS = 200_000;
const OPENING_BITS = KIND_BITS.decode | KIND_BITS.headers;
const FIRST_BYTES_OF_BODIES = new Set(Buffer.from('{[ \\deH1W'));

/** The strings and numbers of a file, whatever its rules hide. A large file is read again at each pass, not kept. */
export class Fields {
  readonly top = new Shape();
  private remembered: Field[] | undefined = [];
  private passes = 0;

  constructor(private readonly view: View) {}

  /** Visits them in canonical order. */
  forEach(visit: (field: Field) => void): void {
    if (++this.passes > 1 && this.remembered) {
      for (const field of this.remembered) visit(field);
      return;
    }
    const root = new Field(undefined, '', this.top, rootOf(this.view.document), this.view.rules.start);
    this.walk(root, '', 0, 0, visit);
  }

  private walk(field: Field, key: string, depth: number, outerLayers: number, visit: (field: Field) => void): void {
    const mayOpen = field.state.effects & OPENING_BITS || field.is(Role.Openable) || startsLikeBody(field.source);
    const layers = mayOpen ? this.open(field, key, { depth, layers: outerLayers }) : outerLayers;
    const { value, shape, state } = field;
    if (!isContainer(value)) return this.reach(field, visit);
    const { size } = value;
    if (value.type === 'array') {
      if (size > 0 && value === field.source) shape.holdsPlainList = true;
      for (let index = 0; index < size; index++) {
        const item = new Field(field, index, shape.item(), value.child(index), state.item(index, size));
        if (field.name !== shape.name) item.name = field.name;
        this.walk(item, '', depth + 1, layers, visit);
      }
      return;
    }
    const isHeader = value.format === 'headers';
    const header = typeof field.step === 'number' && field.is(Role.Openable) ? headerNamedBy(field) : '';
    for (let index = 0; index < size; index++) {
      const name = value.key(index);
      const childState = isHeader ? state.header(name) : state.member(name);
      const child = new Field(field, name, shape.member(name, isHeader), value.child(index), childState);
      if (header !== '' && /^values?$/i.test(name)) child.name = classify(header, true);
      this.walk(child, name, depth + 1, layers, visit);
    }
  }

  private reach(field: Field, visit: (field: Field) => void): void {
    const { type } = field.value;
    if (type === 'null') return;
    if (this.passes === 1) field.shape.scalars++;
    if (type === 'boolean' && !field.is(Role.ResponseSign)) return;
    if (this.remembered && this.remembered.push(field) > REMEMBERED_FIELDS) this.remembered = undefined;
    visit(field);
  }

  /** Opens a value as its rules do, or else as a rule would. Gives how many encodings its content is under. */
  private open(field: Field, key: string, nesting: Nesting): number {
    const { state, source } = field;
    const decoded = state.has('decode') ? this.decodeWithinLimits(source, nesting) : undefined;
    const inside = decoded?.value ?? source;
    field.value = (state.has('headers') && !inside.format ? readHeaders(inside) : undefined) ?? inside;
    const guess = field.value === source ? guessOpening(key, source, nesting) : undefined;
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

function startsLikeBody(value: Value): boolean {
  if (value.type !== 'string' && value.type !== 'array') return false;
  if (!(value instanceof TapeValue) || value.type === 'array') return true;
  return value.end - value.start > 12 && FIRST_BYTES_OF_BODIES.has(value.document.bytes[value.start + 1]);
}

/** No rule reads `{ key, value }` or `{ name, values }` as a header, but the name still says what the value is. */
function headerNamedBy(item: Field): string {
  return /headers?$/.test(item.name.plain) ? scalarText(item.member('key', 'name')) : '';
}

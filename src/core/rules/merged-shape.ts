import { appendTo } from '../json/collections';
import { compareText } from '../json/key-order';
import {
  childrenOf,
  type Format,
  isContainer,
  type JsonType,
  stringsAround,
  type Value,
  type Wrapping,
} from '../json/value';
import { isRecordKey } from '../text/id-forms';

/** The member of a shape that stands for all those that are named by ids. */
export const ANY_RECORD = '*';

/**
 * The fields and types of some values together. A list has one item, the shape of all its items, or none. Values of
 * several types are an object with one member for each. `null` adds nothing to another type.
 */
export class MergedShape implements Value {
  readonly type: JsonType;
  readonly format: Format | undefined;
  readonly wrapping: Wrapping | undefined;
  readonly host: Value | undefined;
  readonly start: number;
  readonly end: number;
  /** The values that are not `null`, or else the nulls. */
  readonly values: readonly Value[];
  private members: Map<string, MergedShape> | undefined = undefined;
  private keys: string[] = [];

  constructor(given: readonly Value[]) {
    const typed = given.filter(({ type }) => type !== 'null');
    this.values = typed.length > 0 ? typed : given;
    const [first] = this.values;
    const isMixed = this.values.some(({ type }) => type !== first.type);
    this.type = isMixed ? 'object' : first.type;
    this.format = isMixed ? 'either' : undefined;
    this.wrapping = isMixed || !isContainer(first) ? undefined : mostWrapped(this.values);
    ({ host: this.host, start: this.start, end: this.end } = first);
  }

  get size(): number {
    return this.children().size;
  }

  key(index: number): string {
    this.children();
    return this.keys[index];
  }

  child(index: number): MergedShape {
    return this.children().get(this.key(index)) ?? this;
  }

  text(): string {
    return isContainer(this) ? '' : this.values[0].text();
  }

  /** By name; by type for mixed values; and under the empty name for a list's items. */
  children(): ReadonlyMap<string, MergedShape> {
    if (this.members) return this.members;
    const byName = new Map<string, Value[]>();
    for (const value of this.values) {
      if (this.format === 'either') appendTo(byName, value.type, value);
      else {
        childrenOf(value).forEach((child, index) => {
          const name = value.type === 'array' ? '' : value.key(index);
          appendTo(byName, isRecordKey(name) ? ANY_RECORD : name, child);
        });
      }
    }
    this.keys = [...byName.keys()].sort(compareText);
    const shapeOf = (name: string): MergedShape => new MergedShape(byName.get(name) ?? []);
    return (this.members = new Map(this.keys.map((name) => [name, shapeOf(name)])));
  }
}

/** JSON in a string is a type of its own. It counts where any of the values is one, whatever their order. */
function mostWrapped(values: readonly Value[]): Wrapping | undefined {
  const strings = values.reduce((most, value) => Math.max(most, stringsAround(value)), 0);
  if (strings === 0) return undefined;
  const isPacked = values.some(({ wrapping }) => wrapping?.packing === 'recorder');
  return { holder: 'string', extraStrings: strings - 1, ...(isPacked && { packing: 'recorder' }) };
}

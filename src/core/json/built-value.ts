import { compareText } from './key-order';
import type { Format, JsonType, Origin, Value } from './value';

/** A value that reading made, such as unpacked text or a table of headers, and that no tape holds. */
class BuiltValue implements Value {
  readonly host: Value | undefined;
  readonly start: number;
  readonly end: number;

  constructor(
    readonly type: JsonType,
    readonly format: Format | undefined,
    origin: Origin,
    private readonly content: string,
    private readonly keys: readonly string[],
    private readonly children: readonly Value[],
  ) {
    this.host = origin.host;
    this.start = origin.start;
    this.end = origin.end;
  }

  get size(): number {
    return this.children.length;
  }

  key(index: number): string {
    return this.keys[index];
  }

  child(index: number): Value {
    return this.children[index];
  }

  text(): string {
    return this.content;
  }
}

/** The origin of something that `host` holds in a packed form. */
export function somewhereIn(host: Value): Origin {
  return { host, start: -1, end: -1 };
}

/** A string; an origin with offsets promises that the text stands there letter for letter. */
export function builtString(text: string, origin: Origin): Value {
  return new BuiltValue('string', undefined, origin, text, [], []);
}

/** A number, boolean or null, by its canonical text. */
export function builtScalar(type: JsonType, text: string, origin: Origin): Value {
  return new BuiltValue(type, undefined, origin, text, [], []);
}

/** An array of given items. */
export function builtArray(items: readonly Value[], origin: Origin, format?: Format): Value {
  return new BuiltValue('array', format, origin, '', [], items);
}

/** An object of members with distinct names. */
export function builtObject(members: readonly (readonly [string, Value])[], origin: Origin, format?: Format): Value {
  const sorted = members.toSorted(([a], [b]) => compareText(a, b));
  return new BuiltValue(
    'object',
    format,
    origin,
    '',
    sorted.map(([name]) => name),
    sorted.map(([, value]) => value),
  );
}

/** An object from names that may repeat. */
export function builtTable(valuesByName: ReadonlyMap<string, readonly Value[]>, origin: Origin, format: Format): Value {
  return builtObject(
    [...valuesByName].map(([name, values]) => [name, oneOrList(values, origin)]),
    origin,
    format,
  );
}

/** The only value of a name, or else the list of them. A lone array stays wrapped, or it would pass for that list. */
export function oneOrList(values: readonly Value[], fallback: Origin): Value {
  return values.length === 1 && values[0].type !== 'array' ? values[0] : builtArray(values, values.at(0) ?? fallback);
}

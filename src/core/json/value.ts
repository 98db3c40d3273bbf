import { compareText } from './key-order';
import { isUtf8 } from 'node:buffer';

/** The six types of JSON. */
export type JsonType = 'object' | 'array' | 'string' | 'number' | 'boolean' | 'null';

/** What a container was written as, where that was not JSON's own brackets. */
export type Format =
  | 'lines'
  | 'headers'
  | 'form'
  | 'events'
  | 'unfinished-events'
  | 'eventstream'
  | 'ndjson'
  | 'jsonp'
  | 'xml'
  | 'multipart'
  | 'jwt'
  | 'url'
  | 'list'
  | 'either'
  // Only a difference has these, which name a wrapping.
  | 'JSON in a string'
  | 'JSON encoded twice'
  | 'JSON encoded many times'
  | 'text in a JSON string'
  | 'packed text';

/** What lay around a container that was decoded. */
export interface Wrapping {
  /** A list of chunks is how a recorder that parses its bodies keeps one that it cannot parse. */
  readonly holder: 'string' | 'chunks';
  /** How many more times its text was written as a JSON string. */
  readonly extraStrings: number;
  /** Who wrote it as hex or base64. Inside an event it was the server, so that is data. */
  readonly packing?: 'recorder' | 'data';
}

/** The member names and array indices that lead to a value. */
export type Path = readonly (string | number)[];

/** Where a value was written: offsets in its file, or in the UTF-8 of the string that holds it. */
export interface Origin {
  readonly host: Value | undefined;
  /** Negative for a value that has no spelling of its own in `host`, such as compressed content. */
  readonly start: number;
  readonly end: number;
}

/** A piece of data, before any rule hides anything. Children are made on demand and not kept. */
export interface Value extends Origin {
  readonly type: JsonType;
  readonly format: Format | undefined;
  readonly wrapping?: Wrapping | undefined;
  /** How many members or items it has; 0 for a scalar. */
  readonly size: number;
  /** An object's names, in canonical order. */
  key(index: number): string;
  child(index: number): Value;
  /** A string's content, or another scalar's canonical text. */
  text(): string;
}

/** Whether a value, or a view of one, is an object or an array. */
export function isContainer({ type }: { readonly type: JsonType }): boolean {
  return type === 'object' || type === 'array';
}

/** A container's children, in order. */
export function childrenOf<Child>(parent: { readonly size: number; child(index: number): Child }): Child[] {
  const children: Child[] = [];
  for (let index = 0, { size } = parent; index < size; index++) children.push(parent.child(index));
  return children;
}

/** How many members an object may have and still be read as a record, whose members explain each other. */
export const MOST_MEMBERS = 400;

/** A small object's member of this exact name. */
export function memberOf<Member extends Value>(
  value: (Value & { child(index: number): Member }) | undefined,
  key: string,
): Member | undefined {
  if (value?.type !== 'object' || value.size > MOST_MEMBERS) return undefined;
  for (let index = 0; index < value.size; index++) if (value.key(index) === key) return value.child(index) as Member;
  return undefined;
}

/** The text of a string or number, and nothing for any other value. */
export function scalarText(value: Value | undefined): string {
  return value?.type === 'string' || value?.type === 'number' ? value.text() : '';
}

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
    readonly wrapping?: Wrapping,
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
  const names = sorted.map(([name]) => name);
  const values = sorted.map(([, value]) => value);
  return new BuiltValue('object', format, origin, '', names, values);
}

/** A container with the same children, in another format or wrapping. */
export function withFormat(container: Value, format: Format | undefined, wrapping?: Wrapping): Value {
  const children = childrenOf(container);
  const keys = container.type === 'object' ? children.map((_, index) => container.key(index)) : [];
  return new BuiltValue(container.type, format, container, '', keys, children, wrapping);
}

/** In how many strings a value lies. A format other than JSON is text by nature, so its own string does not count. */
export function stringsAround({ wrapping, format }: Value): number {
  return wrapping ? wrapping.extraStrings + (wrapping.holder === 'string' && !format ? 1 : 0) : 0;
}

/** Text that is equal exactly where two wrappings are the same data; empty for none. It enters fingerprints. */
export function wrappingKey(value: Value): string {
  if (!value.wrapping) return '';
  const strings = stringsAround(value);
  if (value.wrapping.packing === 'data') return `packed:${strings}`;
  return strings === 0 ? '' : `string:${strings}`;
}

/** An object from names that may repeat. */
export function builtTable(valuesByName: ReadonlyMap<string, readonly Value[]>, origin: Origin, format: Format): Value {
  const names = [...valuesByName.keys()].sort(compareText);
  const values = names.map((name) => oneOrList(valuesByName.get(name) ?? [], origin));
  return new BuiltValue('object', format, origin, '', names, values);
}

/** The only value of a name, or else the list of them. A lone array stays wrapped, or it would pass for that list. */
export function oneOrList(values: readonly Value[], fallback: Origin): Value {
  return values.length === 1 && values[0].type !== 'array' ? values[0] : builtArray(values, values.at(0) ?? fallback);
}

/** Opens each string and name that stands for something JSON cannot hold. Text that starts with it has it doubled. */
export const RESERVED = '\0';

const BYTES = `${RESERVED}bytes:`;

/** Text as a string that nothing else can spell. */
export function unreserved(text: string): string {
  return text.startsWith(RESERVED) ? RESERVED + text : text;
}

/** Bytes as a string: UTF-8 is its text, and other bytes get a form that no text has. */
export function bytesAsString(bytes: Buffer): string {
  return isUtf8(bytes) ? unreserved(bytes.toString()) : BYTES + bytes.toString('base64');
}

/** The bytes that `bytesAsString` could not give as text; `undefined` for any other string. */
export function binaryIn(text: string): Buffer | undefined {
  return text.startsWith(BYTES) ? Buffer.from(text.slice(BYTES.length), 'base64') : undefined;
}

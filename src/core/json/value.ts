import { Ascii } from './ascii';
import type { JsonDocument } from './document';
import { canonicalNumber } from './numbers';
import { endOf, opensContainer, Slot, tokenAfter, Width } from './tape';

/** The six types of JSON. */
export type JsonType = 'object' | 'array' | 'string' | 'number' | 'boolean' | 'null';

/** What a container was written as, where that was not JSON's own brackets. */
export type Format =
  | 'lines'
  | 'headers'
  | 'form'
  | 'events'
  | 'unfinished-events'
  | 'ndjson'
  | 'jsonp'
  | 'xml'
  | 'multipart'
  | 'jwt'
  | 'url'
  | 'list'
  | 'either';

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
  /** How many members or items it has; 0 for a scalar. */
  readonly size: number;
  /** An object's names, in canonical order. */
  key(index: number): string;
  child(index: number): Value;
  /** A string's content, or another scalar's canonical text. */
  text(): string;
}

const MOST_REMEMBERED_NAMES = 200;
const NO_TOKENS: readonly number[] = [];

/** A value that is read straight from a document's tape. */
export class TapeValue implements Value {
  readonly type: JsonType;
  private tokens: ArrayLike<number> | undefined = undefined;
  private contents: JsonDocument | undefined = undefined;
  private names: (string | undefined)[] | undefined = undefined;

  constructor(
    readonly document: JsonDocument,
    readonly token: number,
  ) {
    this.type = token === 0 && document.lines ? 'array' : typeOpenedBy(document.bytes[document.tape[token]]);
  }

  get format(): Format | undefined {
    return this.token === 0 && this.document.lines ? 'lines' : undefined;
  }

  get host(): Value | undefined {
    return this.document.host;
  }

  get start(): number {
    return this.document.tape[this.token];
  }

  get end(): number {
    return endOf(this.document.tape, this.token);
  }

  get size(): number {
    return this.type === 'array' ? this.document.tape[this.token + Slot.Length] : this.childTokens().length;
  }

  key(index: number): string {
    const tokens = this.childTokens();
    const document = this.contents ?? this.document;
    if (tokens.length > MOST_REMEMBERED_NAMES) return document.key(tokens[index] - Width.Key);
    return ((this.names ??= new Array<string | undefined>(tokens.length))[index] ??= document.key(
      tokens[index] - Width.Key,
    ));
  }

  child(index: number): TapeValue {
    const token = this.childTokens()[index];
    return new TapeValue(this.contents ?? this.document, token);
  }

  text(): string {
    const { document, token } = this;
    if (this.type === 'string') return document.string(token);
    const isRespelt = this.type === 'number' && document.tape[token + Slot.End] < 0;
    return isRespelt ? canonicalNumber(document.spelling(token)) : document.spelling(token);
  }

  private childTokens(): ArrayLike<number> {
    if (this.tokens) return this.tokens;
    if (!isContainer(this)) return NO_TOKENS;
    if (this.document.tape[this.token + Slot.End] < 0) this.contents = this.document.unfold(this.token);
    const document = this.contents ?? this.document;
    const token = this.contents ? 0 : this.token;
    return (this.tokens = this.type === 'array' ? itemTokens(document, token) : memberTokens(document, token));
  }
}

/** A document's top value. */
export function rootOf(document: JsonDocument): TapeValue {
  return new TapeValue(document, 0);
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

function typeOpenedBy(byte: number): JsonType {
  if (byte === Ascii.Quote) return 'string';
  if (byte <= Ascii.Nine) return 'number';
  if (opensContainer(byte)) return byte === Ascii.OpenBrace ? 'object' : 'array';
  return byte === Ascii.LowerN ? 'null' : 'boolean';
}

function itemTokens({ bytes, tape }: JsonDocument, array: number): ArrayLike<number> {
  const length = tape[array + Slot.Length];
  const tokens = tokenList(length);
  for (let index = 0, token = array + Width.Container; index < length; index++) {
    tokens[index] = token;
    token = tokenAfter(bytes, tape, token);
  }
  return tokens;
}

function memberTokens({ tape }: JsonDocument, object: number): ArrayLike<number> {
  let length = 0;
  for (let key = tape[object + Slot.FirstKey]; key !== 0; key = tape[key + Slot.NextKey]) length++;
  const tokens = tokenList(length);
  for (let index = 0, key = tape[object + Slot.FirstKey]; key !== 0; key = tape[key + Slot.NextKey]) {
    tokens[index++] = key + Width.Key;
  }
  return tokens;
}

/** A typed array is half the size, but slow to make. */
function tokenList(length: number): Int32Array | number[] {
  return length > 256 ? new Int32Array(length) : new Array<number>(length);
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

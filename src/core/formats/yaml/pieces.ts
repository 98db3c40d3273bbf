import {
  type AliasEvent,
  EVENT_ID,
  getScalarValue,
  type MappingEvent,
  SCALAR_STYLE,
  type ScalarEvent,
  type SequenceEvent,
} from 'js-yaml';
import { bytesAsString, RESERVED, unreserved } from '../../json/value';
import type { YamlEvents } from './events';
import { singleQuotedText } from './line-breaks';
import { mergedMembers } from './merges';

/** Aliases of aliases multiply, so a few lines could otherwise fill memory. */
const MOST_ALIASED_UNITS = 16 * 1024 * 1024;
const PLAIN_COLLECTION_TAGS: ReadonlySet<string> = new Set(['', '!', '!!map', '!!seq']);

/** What a node is written as in YAML. */
export type NodeEvent = ScalarEvent | SequenceEvent | MappingEvent | AliasEvent;

/** Turns YAML's events into pieces of JSON text. Nothing is constructed, so a tag can run no code. */
export class JsonPieces {
  pieces: string[] = [];
  /** For each piece, the node that it spells or opens; punctuation has none. */
  nodes: (NodeEvent | undefined)[] = [];
  private readonly anchors = new Map<string, readonly [pieces: readonly string[], start: number, end: number]>();
  /** The merge keys that proved to be none. Nested ones would otherwise be tried twice at every level. */
  private readonly unmerged = new Set<number>();
  private aliasedUnits = 0;
  private next = 0;

  /** Throws an `InputError` for YAML that has no one meaning as data. */
  constructor(private readonly yaml: YamlEvents) {
    const documents = yaml.events.filter(({ type }) => type === EVENT_ID.DOCUMENT).length;
    if (documents > 1) this.put(`{${JSON.stringify(`${RESERVED}documents`)}:[`);
    for (let index = 0; index < documents; index++) {
      if (index > 0) this.put(',');
      this.anchors.clear();
      // One event opens a document, and one closes it.
      this.next++;
      this.writeValue();
      this.next++;
    }
    if (documents > 1) this.put(']}');
  }

  private writeValue(): void {
    const event = this.yaml.events[this.next++] as NodeEvent;
    if (event.type === EVENT_ID.ALIAS) {
      this.put(this.aliased(event), event);
      return;
    }
    const start = this.pieces.length;
    const tag = this.tagOf(event);
    const isKnown =
      event.type === EVENT_ID.SCALAR ? tag === '' || SCALAR_TAGS.has(tag) : PLAIN_COLLECTION_TAGS.has(tag);
    // An unknown tag is data too, so it becomes the name of an object's only member.
    if (!isKnown) this.put(`{${JSON.stringify(RESERVED + tag)}:`, event);
    if (event.type === EVENT_ID.SCALAR) this.put(this.scalarJson(event, tag), event);
    else this.writeCollection(event);
    if (!isKnown) this.put('}');
    this.noteAnchor(event, start);
  }

  private writeCollection(event: SequenceEvent | MappingEvent): void {
    const isMapping = event.type === EVENT_ID.MAPPING;
    this.put(isMapping ? '{' : '[', event);
    if (isMapping) this.writeMembers();
    else
      for (let count = 0; this.yaml.events[this.next].type !== EVENT_ID.POP; count++) {
        if (count > 0) this.put(',');
        this.writeValue();
      }
    this.next++;
    this.put(isMapping ? '}' : ']');
  }

  /** A mapping's own members win over merged ones wherever they stand, so those are filled in at the end. */
  private writeMembers(): void {
    const keys: string[] = [];
    let merge: { piece: number; isFirst: boolean; members: Map<string, string> } | undefined;
    for (let event; (event = this.yaml.events[this.next]).type !== EVENT_ID.POP;) {
      const members = event.type === EVENT_ID.SCALAR && this.isMergeKey(event) ? this.takeMerged() : undefined;
      if (members) {
        merge ??= { piece: this.pieces.length, isFirst: keys.length === 0, members };
        for (const [key, value] of members) merge.members.set(key, value);
        this.put('', event as ScalarEvent);
        continue;
      }
      if (keys.length > 0) this.put(',');
      keys.push(this.writeKey());
      this.writeValue();
    }
    if (!merge) return;
    for (const key of keys) merge.members.delete(key);
    const merged = [...merge.members].map(([key, value]) => `${key}:${value}`).join();
    if (merged !== '')
      this.pieces[merge.piece] = keys.length === 0 ? merged : merge.isFirst ? `${merged},` : `,${merged}`;
  }

  private isMergeKey(key: ScalarEvent): boolean {
    const { isYaml11, text } = this.yaml;
    if (!isYaml11 || key.valueEnd - key.valueStart !== 2 || !text.startsWith('<<', key.valueStart)) return false;
    return key.tagStart < 0 ? key.style === SCALAR_STYLE.PLAIN : this.tagOf(key) === '!!merge';
  }

  /** Takes a merge key and its value. Where that is no mapping it takes nothing, and the key is one like any other. */
  private takeMerged(): Map<string, string> | undefined {
    const { pieces, nodes, next } = this;
    if (this.unmerged.has(next)) return undefined;
    [this.pieces, this.nodes] = [[], []];
    this.next++;
    this.writeValue();
    const members = mergedMembers(this.pieces.join(''));
    [this.pieces, this.nodes] = [pieces, nodes];
    if (!members) this.unmerged.add((this.next = next));
    return members;
  }

  /** A key is its text, as in JSON: `200` and `'200'` are one name. It gives the key as JSON. */
  private writeKey(): string {
    const event = this.yaml.events[this.next++] as NodeEvent;
    const start = this.pieces.length;
    let key = event.type === EVENT_ID.ALIAS ? this.aliased(event) : '';
    if (event.type === EVENT_ID.SCALAR) {
      const tag = this.tagOf(event);
      const text = this.textOf(event);
      if (tag === '') key = stringJson(text);
      else key = SCALAR_TAGS.has(tag) ? this.scalarJson(event, tag) : JSON.stringify(`${RESERVED}${tag} ${text}`);
    }
    if (/^$|^[[{]/.test(key)) throw this.yaml.errorAt(startOf(event), 'a key must be a scalar');
    const quoted = key.startsWith('"') ? key : `"${key}"`;
    this.put(quoted, event);
    if (event.type === EVENT_ID.SCALAR) this.noteAnchor(event, start);
    this.put(':');
    return quoted;
  }

  private textOf(event: ScalarEvent): string {
    const { text, hasOtherBreaks } = this.yaml;
    return hasOtherBreaks && event.style === SCALAR_STYLE.SINGLE_QUOTED
      ? singleQuotedText(text.slice(event.valueStart, event.valueEnd))
      : getScalarValue(text, event);
  }

  private scalarJson(event: ScalarEvent, tag: string): string {
    const text = this.textOf(event);
    if (tag === '') return event.style === SCALAR_STYLE.PLAIN ? plainJson(text) : stringJson(text);
    const json = (SCALAR_TAGS.get(tag) ?? stringJson)(text);
    if (json === undefined) throw this.yaml.errorAt(event.tagStart, `this value does not fit its tag ${tag}`);
    return json;
  }

  private tagOf({ tagStart, tagEnd }: Exclude<NodeEvent, AliasEvent>): string {
    return tagStart < 0 ? '' : this.yaml.text.slice(tagStart, tagEnd).replace(/^!<tag:yaml\.org,2002:(.*)>$/, '!!$1');
  }

  private noteAnchor({ anchorStart, anchorEnd }: NodeEvent, start: number): void {
    if (anchorStart >= 0)
      this.anchors.set(this.yaml.text.slice(anchorStart, anchorEnd), [this.pieces, start, this.pieces.length]);
  }

  private aliased({ anchorStart, anchorEnd }: AliasEvent): string {
    const anchor = this.anchors.get(this.yaml.text.slice(anchorStart, anchorEnd));
    if (!anchor) throw this.yaml.errorAt(anchorStart - 1, 'this alias names no value that ends before it');
    const [pieces, start, end] = anchor;
    const json = pieces.slice(start, end).join('');
    this.aliasedUnits += json.length;
    if (this.aliasedUnits <= MOST_ALIASED_UNITS) return json;
    throw this.yaml.errorAt(anchorStart - 1, 'aliases repeat more than the limit of 16 MiB');
  }

  private put(piece: string, node?: NodeEvent): void {
    this.pieces.push(piece);
    this.nodes.push(node);
  }
}

/** Where a node starts in the text; negative for an empty scalar. */
export function startOf(event: NodeEvent): number {
  if (event.type === EVENT_ID.ALIAS) return event.anchorStart - 1;
  return event.type === EVENT_ID.SCALAR ? event.valueStart : event.start;
}

// PyYAML's rules, which fit what recorders write: `no` is false, and `n`, `1e3` and `089` are strings.
const NULL = /^(?:~|null|Null|NULL|)$/;
const TRUE = /^(?:yes|Yes|YES|true|True|TRUE|on|On|ON)$/;
const FALSE = /^(?:no|No|NO|false|False|FALSE|off|Off|OFF)$/;
const INTEGER = /^([-+]?)(0b_*[01][01_]*|0x_*[\da-fA-F][\da-fA-F_]*|0[0-7_]*|[1-9][\d_]*)$/;
const FLOAT = /^(?:[-+]?\d[\d_]*\.[\d_]*|\.\d[\d_]*)(?:[eE][-+]\d+)?$/;
const BASE_60 = /^([-+]?)([1-9][\d_]*(?::[0-5]?\d)+|\d[\d_]*(?::[0-5]?\d)+(?=\.))(\.[\d_]*)?$/;
const NOT_FINITE = /^(?:[-+]?\.(?:inf|Inf|INF)|\.(?:nan|NaN|NAN))$/;
const DECIMAL = /^([-+]?)0*(?=\.?\d|$)(\d*)(?:\.(\d*))?([eE][-+]?\d+)?$/;
const BASE64 = /^(?:[A-Za-z\d+/]*={0,2})$/;
const MAY_BE_NUMBER = /^[-+.\d]/;
/** The length of `false`: longer text is spared the search for a word. */
const LONGEST_WORD = 5;

/** What each known tag makes of a scalar, as JSON; `undefined` where the text does not fit the tag. */
export const SCALAR_TAGS: ReadonlyMap<string, (text: string) => string | undefined> = new Map([
  ...['!', '!!str', '!!timestamp', '!!python/str', '!!python/unicode'].map((tag) => [tag, stringJson] as const),
  ...['!!binary', '!binary', '!!python/bytes'].map((tag) => [tag, binaryJson] as const),
  ...['!!int', '!!python/int', '!!python/long'].map((tag) => [tag, numberJson] as const),
  ['!!float', (text: string): string | undefined => decimalJson(text) ?? numberJson(text)],
  ['!!bool', (text: string): string | undefined => (NULL.test(text) ? undefined : wordJson(text))],
  ['!!null', (text: string): string | undefined => (NULL.test(text) ? 'null' : undefined)],
]);

/** A string, as JSON. */
export function stringJson(text: string): string {
  return JSON.stringify(unreserved(text));
}

/** What a scalar with no quotes and no tag means, as JSON. Every digit is kept. */
export function plainJson(text: string): string {
  return wordJson(text) ?? (MAY_BE_NUMBER.test(text) ? numberJson(text) : undefined) ?? stringJson(text);
}

function wordJson(text: string): string | undefined {
  if (text.length > LONGEST_WORD) return undefined;
  return NULL.test(text) ? 'null' : TRUE.test(text) ? 'true' : FALSE.test(text) ? 'false' : undefined;
}

function numberJson(text: string): string | undefined {
  const bare = (digits: string): string => digits.replaceAll('_', '');
  const integer = INTEGER.exec(text);
  if (integer) {
    const digits = bare(integer[2]);
    const decimal = /^0./.test(digits) ? BigInt(digits.replace(/^0(?=\d)/, '0o')).toString() : digits;
    return integer[1].replace('+', '') + decimal;
  }
  if (FLOAT.test(text)) return decimalJson(bare(text));
  if (NOT_FINITE.test(text)) return JSON.stringify(RESERVED + text.toLowerCase().replace('+', ''));
  const parts = BASE_60.exec(text);
  if (!parts) return undefined;
  const whole = parts[2].split(':').reduce((sum, place) => sum * 60n + BigInt(bare(place)), 0n);
  return decimalJson(`${parts[1]}${String(whole)}${bare(parts.at(3) ?? '')}`);
}

function decimalJson(text: string): string | undefined {
  const parts = /\d/.test(text) ? DECIMAL.exec(text) : null;
  if (!parts) return undefined;
  const fraction = parts.at(3) ? `.${parts[3]}` : '';
  return parts[1].replace('+', '') + (parts[2] || '0') + fraction + (parts.at(4) ?? '');
}

function binaryJson(text: string): string | undefined {
  const packed = text.replace(/\s+/g, '');
  const isWhole = BASE64.test(packed) && packed.replace(/=+$/, '').length % 4 !== 1;
  return isWhole ? JSON.stringify(bytesAsString(Buffer.from(packed, 'base64'))) : undefined;
}

import type { JsonDocument } from '../json/document';
import { childrenOf, type Format, isContainer, type JsonType, rootOf, TapeValue, type Value } from '../json/value';
import { decode, type Decoded, type Nesting } from './encodings/decode';
import { readHeaders } from './headers';
import { IdFinder, idPlaceholder, isFollowable } from './ids';
import { type Part, partsText, rewriteText } from './parts';
import { hidePatterns } from './patterns';
import type { Rule } from './rule';
import type { RuleSet } from './rule-set';
import { KIND_BITS, type RuleState } from './rule-state';
import { hideSignatures } from './signed-urls';

const REMEMBERED_DECODED_BYTES = 64 * 1024 * 1024;
const TOP: Nesting = { depth: 0, layers: 0 };

/** A document under its rules: the one reading that fingerprints, diffs and warnings share. */
export class View {
  readonly root: ViewNode;
  /** Each id that the rules select, with the first rule that does. */
  readonly ids = new Map<string, Rule>();
  /** Finds the ids that are followed into other strings, if there are any. */
  readonly finder: IdFinder | undefined = undefined;
  private readonly decodedByToken = new Map<number, Decoded | undefined>();
  private decodedBytes = 0;

  /** Throws a `LimitError`, now or as nodes are read, where a rule would decode past a limit. */
  constructor(
    readonly document: JsonDocument,
    readonly rules: RuleSet,
  ) {
    this.root = new ViewNode(this, rootOf(document), rules.start, TOP);
    this.collectIds(this.root);
    const followed = [...this.ids.keys()].filter(isFollowable);
    if (followed.length > 0) this.finder = new IdFinder(followed);
  }

  /** Decodes a value, once if memory allows: ids, fingerprint and diff each pass over it. */
  decode(value: Value, nesting: Nesting): Decoded | undefined {
    if (!(value instanceof TapeValue) || value.document !== this.document) return decode(value, nesting);
    if (this.decodedByToken.has(value.token)) return this.decodedByToken.get(value.token);
    const decoded = decode(value, nesting);
    const inside =
      decoded?.value instanceof TapeValue ? decoded.value.document.bytes.length : decoded?.value.text().length;
    this.decodedBytes += (inside ?? 0) + value.end - value.start + 100;
    if (this.decodedBytes <= REMEMBERED_DECODED_BYTES) this.decodedByToken.set(value.token, decoded);
    return decoded;
  }

  private collectIds(node: ViewNode): void {
    if ((node.state.reach & KIND_BITS.ids) === 0) return;
    for (let index = 0, { size } = node; index < size; index++) this.collectIds(node.child(index));
    const rule = isContainer(node) ? undefined : node.state.rules.find(({ kind }) => kind === 'ids');
    const part = rule && node.parts().at(0);
    if (rule && typeof part === 'object' && part.kind === 'id' && !this.ids.has(part.original))
      this.ids.set(part.original, rule);
  }
}

/** A value under the rules. Denied children are gone; unordered ones keep their order in the source. */
export class ViewNode implements Value {
  /** The value after `decode` and `headers`. */
  readonly value: Value;
  readonly type: JsonType;
  readonly nesting: Nesting;
  /** Which of the value's children are left; `null` for all. */
  private kept: readonly number[] | null | undefined = undefined;

  constructor(
    readonly view: View,
    /** The value as its parent holds it. */
    readonly source: Value,
    readonly state: RuleState,
    nesting: Nesting,
  ) {
    const decoded = state.effects & KIND_BITS.decode ? view.decode(source, nesting) : undefined;
    const opened = decoded?.value ?? source;
    this.value = (state.effects & KIND_BITS.headers && !opened.format ? readHeaders(opened) : undefined) ?? opened;
    this.type = this.value.type;
    this.nesting = decoded ? { depth: nesting.depth, layers: decoded.layers } : nesting;
  }

  get format(): Format | undefined {
    return this.value.format;
  }

  get host(): Value | undefined {
    return this.value.host;
  }

  get start(): number {
    return this.value.start;
  }

  get end(): number {
    return this.value.end;
  }

  get size(): number {
    return this.keptChildren()?.length ?? this.value.size;
  }

  /** Whether this is an array whose order is not data. */
  get unordered(): boolean {
    return this.type === 'array' && this.state.has('unordered');
  }

  /** The value, where no rule changes anything in it: callers may then read its tape directly. */
  get untouched(): TapeValue | undefined {
    return this.value instanceof TapeValue && this.state.reach === 0 && !this.view.finder ? this.value : undefined;
  }

  /** A child's index in `value`, which counts denied children too. */
  sourceIndex(index: number): number {
    return this.keptChildren()?.[index] ?? index;
  }

  /** A child's step in a path: its name, or its index in the source. */
  step(index: number): string | number {
    return this.type === 'object' ? this.key(index) : this.sourceIndex(index);
  }

  key(index: number): string {
    return this.value.key(this.sourceIndex(index));
  }

  /** A name with the ids in it hidden, or `undefined` if it holds none. */
  keyParts(index: number): readonly Part[] | undefined {
    return this.view.finder?.hide(this.key(index))?.filter((part) => part !== '');
  }

  child(index: number): ViewNode {
    const at = this.sourceIndex(index);
    const child = this.value.child(at);
    // Headers that were opened for reading only are made of nodes that already have their rules.
    if (child instanceof ViewNode) return child;
    const state = this.stateOfChild(at);
    const source = this.format === 'headers' && state.has('mask') ? oneOfAlike(child) : child;
    return new ViewNode(this.view, source, state, { depth: this.nesting.depth + 1, layers: this.nesting.layers });
  }

  /** The state of a child of `value`, denied or not. */
  stateOfChild(sourceIndex: number): RuleState {
    const { value, state } = this;
    if (value.type === 'array') return state.item(sourceIndex, value.size);
    return value.format === 'headers' ? state.header(value.key(sourceIndex)) : state.member(value.key(sourceIndex));
  }

  /** A scalar's content under the rules. An empty string has no parts. */
  parts(): readonly Part[] {
    const { value, type, state, view } = this;
    const text = value.text();
    if (state.effects & KIND_BITS.mask) return [{ kind: 'mask', label: type, original: text }];
    if (text === '') return [];
    let parts: readonly Part[] = [text];
    if (type !== 'string') return type === 'number' && state.effects & KIND_BITS.ids ? [idPlaceholder(parts)] : parts;
    if (state.effects & KIND_BITS.signedUrls)
      parts = rewriteText(parts, (data) => hideSignatures(data, view.rules.schemes));
    if (state.effects & KIND_BITS.patterns) parts = hidePatterns(parts, state.rules, value);
    if (state.effects & KIND_BITS.ids) return [idPlaceholder(parts)];
    const { finder } = view;
    return finder ? rewriteText(parts, (data) => finder.hide(data)) : parts;
  }

  /** A scalar's content as people read it, with placeholders spelt out. */
  text(): string {
    return partsText(this.parts());
  }

  private keptChildren(): readonly number[] | null {
    if (this.kept !== undefined) return this.kept;
    let kept: number[] | null = null;
    for (let index = 0, size = this.state.reach & KIND_BITS.deny ? this.value.size : 0; index < size; index++) {
      const denied = this.stateOfChild(index).effects & KIND_BITS.deny;
      if (denied) kept ??= Array.from({ length: index }, (_, earlier) => earlier);
      else kept?.push(index);
    }
    return (this.kept = kept);
  }
}

/** A masked header may have any number of values, so those of one shape count once. */
function oneOfAlike(values: Value): Value {
  return values.type === 'array' && new Set(childrenOf(values).map(shapeOf)).size === 1 ? values.child(0) : values;
}

function shapeOf(value: Value): string {
  const children = childrenOf(value).map(
    (child, index) => (value.type === 'object' ? JSON.stringify(value.key(index)) : '') + shapeOf(child),
  );
  return `${value.type}(${children.join()})`;
}

import { type JsonDocument, TapeValue } from '../json/document';
import {
  childrenOf,
  type Format,
  isContainer,
  type JsonType,
  type Value,
  type Wrapping,
  wrappingKey,
} from '../json/value';
import { notationOf, readTime } from '../text/times';
import { sortedByRequest } from './concurrent';
import { idsDatedBy } from './distances';
import type { Decoded } from './encodings/decode';
import type { Nesting } from './encodings/limits';
import { coversAnyTime, distanceUnder, type Freshness, isFrozen } from './freshness';
import { type IdFinder, idPlaceholder } from './ids';
import { MergedShape } from './merged-shape';
import { type Part, partsText, type Placeholder, rewriteText } from './parts';
import { hidePatterns } from './patterns';
import type { Effect, Rule } from './rule';
import { KIND_BITS, OPENING_BITS, type RuleSet, type RuleState, schemesOf } from './rule-set';
import { hideSignatures } from './signed-urls';
import { joinStream } from './streams/joining';

const TIME_BITS = KIND_BITS.times | KIND_BITS.clock | KIND_BITS.fresh;
const LIST_BITS = KIND_BITS.streams | KIND_BITS.concurrent | KIND_BITS.repeats;

/** What the nodes of one `View` share. */
export interface ViewContext {
  readonly document: JsonDocument;
  readonly rules: RuleSet;
  readonly options: { readonly lastingIds?: ReadonlySet<string>; readonly chanceIds?: ReadonlySet<string> };
  /** Each id that the rules select, with the first rule that does. */
  readonly ids: ReadonlyMap<string, Rule>;
  /** The ids beside a time that a `fresh` rule selects, and that is not near the clock. */
  readonly agedIds: Set<string>;
  /** Finds the ids that are followed into other strings, if there are any. */
  readonly finder: IdFinder | undefined;
  /** Whether an id may be hidden where no selector reaches. */
  readonly follows: boolean;
  /** Whether `ids` and `finder` are complete. */
  readonly knowsIds: boolean;
  readonly freshness: Freshness;
  /** How many more nodes may be kept. Ids take several passes, and a small file is quicker to keep than to read again. */
  spareNodes: number;
  /** The same document under other rules. */
  under(rules: RuleSet): ViewContext;
  /** A value as `sideFiles`, `decode` and `headers` open it; `undefined` where they leave it as it is. */
  open(source: Value, state: RuleState, nesting: Nesting): Decoded | undefined;
}

/**
 * A value under the rules. Denied and repeated children are gone, a stream's pieces are joined, and concurrent exchanges
 * are sorted. Unordered items keep their order in the source.
 */
export class ViewNode implements Value {
  /** The value after the rules that open it, and after `shape`. */
  readonly value: Value;
  readonly type: JsonType;
  readonly nesting: Nesting;
  /** Whether only its fields and types count. */
  readonly isShape: boolean;
  /** The `fresh` rule under which a time beside it makes it an id. */
  datedBy: Rule | undefined = undefined;
  /** Which of the value's children are left; `null` for all. */
  private kept: readonly number[] | null | undefined = undefined;
  /** The same for concurrent exchanges, while the view's ids are being found. */
  private unsorted: readonly number[] | undefined = undefined;
  /** What is left of a stream's events, by their indices in the source. */
  private events: ReadonlyMap<number, ViewNode> | undefined = undefined;
  /** A `streams` effect that no rule gives, for reading only. */
  private guess: Effect | undefined = undefined;
  private children: ViewNode[] | undefined = undefined;
  /** By a member's name: the rule that dates it, or `null` where the time beside it is old. */
  private dated: ReadonlyMap<string, Rule | null> | null | undefined = undefined;
  /** Finding, numbering and writing an id each ask for it. */
  private asId: readonly Part[] | undefined = undefined;
  private followed: readonly Part[] | undefined = undefined;

  /** With `isSample`, it is one of the values that a shape is made of. */
  constructor(
    readonly view: ViewContext,
    /** The value as its parent holds it. */
    readonly source: Value,
    readonly state: RuleState,
    nesting: Nesting,
    private readonly isSample = false,
  ) {
    const isMerged = source instanceof MergedShape;
    this.isShape = isMerged || (!isSample && (state.effects & KIND_BITS.shape) !== 0);
    const opened = !this.isShape && state.effects & OPENING_BITS ? view.open(source, state, nesting) : undefined;
    this.value =
      this.isShape && !isMerged
        ? new MergedShape([new ViewNode(view, source, state, nesting, true)])
        : (opened?.value ?? source);
    this.type = this.value.type;
    this.nesting = opened ? { depth: nesting.depth, layers: opened.layers } : nesting;
  }

  get format(): Format | undefined {
    return this.value.format;
  }

  get wrapping(): Wrapping | undefined {
    return this.value.wrapping;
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
    return this.value instanceof TapeValue && this.state.reach === 0 && !this.view.follows ? this.value : undefined;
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
    return this.view.finder?.hideInKey(this.key(index));
  }

  child(index: number): ViewNode {
    return this.itemAt(this.sourceIndex(index));
  }

  /** The same list as one more `streams` rule would have it, for explanations. */
  asStream(effect: Effect): ViewNode {
    const node = new ViewNode(this.view, this.value, this.state, this.nesting);
    node.guess = effect;
    return node;
  }

  /** A child by its index in `value`, which knows whether a time beside it makes it an id. */
  datedChild(at: number): ViewNode {
    const child = this.sourceChild(at);
    const dated = this.datedMembers();
    const rule = dated && !isContainer(child) ? dated.get(this.value.key(at)) : undefined;
    if (rule === null) this.view.agedIds.add(child.value.text());
    else if (rule && !child.state.has('keep') && !this.view.options.lastingIds?.has(child.value.text()))
      child.datedBy = rule;
    return child;
  }

  /** A child of `value`, denied or not. */
  sourceChild(sourceIndex: number): ViewNode {
    const { view, nesting } = this;
    const known = this.children?.[sourceIndex];
    if (known) return known;
    const child = this.value.child(sourceIndex);
    // Headers that were opened for reading only are made of nodes that already have their rules.
    if (child instanceof ViewNode) return child;
    const state = this.stateOfChild(sourceIndex);
    const source = this.format === 'headers' && state.has('mask') ? oneOfAlike(child) : child;
    const node = new ViewNode(view, source, state, { depth: nesting.depth + 1, layers: nesting.layers }, this.isSample);
    if (!this.children && view.spareNodes >= this.value.size) {
      view.spareNodes -= this.value.size;
      this.children = new Array<ViewNode>(this.value.size);
    }
    if (this.children) this.children[sourceIndex] = node;
    return node;
  }

  /** The state of a child of `value`, denied or not. */
  stateOfChild(sourceIndex: number): RuleState {
    const { value, state } = this;
    if (this.isShape) return state;
    if (value.type === 'array') return state.item(sourceIndex, value.size);
    return value.format === 'headers' ? state.header(value.key(sourceIndex)) : state.member(value.key(sourceIndex));
  }

  /** A scalar's content under the rules. An empty string has no parts. */
  parts(): readonly Part[] {
    const { finder, ids } = this.view;
    if (!finder) return this.ownParts();
    if (this.followed) return this.followed;
    const parts = this.ownParts();
    const [first] = parts;
    if (this.type === 'string') {
      const isPlain = parts.length === 1 && typeof first === 'string' && !finder.mayFind(first);
      return (this.followed = isPlain ? parts : rewriteText(parts, (data) => finder.hide(data)));
    }
    // An amount seldom equals an id that was made just now, but may well equal an old one.
    const isFreshId =
      this.type === 'number' && typeof first === 'string' && ids.get(first)?.kind === 'fresh' && finder.has(first);
    return (this.followed = isFreshId ? [{ kind: 'id', label: '', original: first }] : parts);
  }

  /** As `parts`, with no id followed into it from elsewhere. */
  ownParts(): readonly Part[] {
    if (this.asId) return this.asId;
    const { value, type, state, view } = this;
    const { effects } = state;
    const text = value.text();
    if (this.isShape || effects & KIND_BITS.mask) return [{ kind: 'mask', label: type, original: text }];
    if (text === '') return [];
    let parts: readonly Part[] = [text];
    if (type !== 'string' && type !== 'number') return parts;
    const isId = (effects & KIND_BITS.ids) !== 0 || this.datedBy !== undefined;
    const time = effects & TIME_BITS && !isId ? this.asTime(text) : undefined;
    if (time) return [time];
    if (type === 'string' && effects & KIND_BITS.signedUrls)
      parts = rewriteText(parts, (data) => hideSignatures(data, schemesOf(view.rules)));
    if (type === 'string' && effects & KIND_BITS.patterns) parts = hidePatterns(parts, state.rules, value);
    if (!isId) return parts;
    return (this.asId = view.options.chanceIds?.has(text)
      ? [idPlaceholder(text)]
      : view.rules.meaning.idParts(parts, type === 'number'));
  }

  /** A scalar's content as people read it, with placeholders spelt out. */
  text(): string {
    return partsText(this.parts());
  }

  private asTime(text: string): Placeholder | undefined {
    const { state } = this;
    const time = readTime(text);
    if (time === undefined || isFrozen(time, state)) return undefined;
    const isAnyTime = state.rules.some(coversAnyTime);
    const fresh = isAnyTime && !state.hasDistances ? [] : this.view.freshness.rulesFor(text, state);
    if (!isAnyTime && fresh.length === 0) return undefined;
    const distance = state.hasDistances ? distanceUnder(fresh) : undefined;
    return { kind: 'time', label: notationOf(text) + (distance ? `, ${distance} the clock` : ''), original: text };
  }

  private datedMembers(): ReadonlyMap<string, Rule | null> | null {
    if (this.dated !== undefined) return this.dated;
    const { value } = this;
    if (value.type !== 'object' || this.isShape || !(this.state.reach & KIND_BITS.fresh)) return (this.dated = null);
    let dated: Map<string, Rule | null> | null = null;
    for (let index = 0, { size } = value; index < size; index++) {
      const state = this.stateOfChild(index);
      const time = state.datesIds ? value.child(index) : undefined;
      if (!time || isContainer(time)) continue;
      dated ??= new Map<string, Rule | null>();
      const fresh = this.view.freshness.rulesFor(time.text(), state);
      for (const rule of state.rules)
        for (const name of idsDatedBy(rule)) dated.set(name, dated.get(name) ?? (fresh.includes(rule) ? rule : null));
    }
    return (this.dated = dated);
  }

  private keptChildren(): readonly number[] | null {
    if (this.kept !== undefined) return this.kept;
    const { state, value, view } = this;
    if (this.unsorted && !view.knowsIds) return this.unsorted;
    const listEffects = value.type === 'array' ? (state.effects & LIST_BITS) | (this.guess ? KIND_BITS.streams : 0) : 0;
    if (this.isShape || !(listEffects || state.reach & KIND_BITS.deny)) return (this.kept = null);
    if (!listEffects) return (this.kept = this.undenied());
    let kept = this.undenied() ?? Array.from({ length: value.size }, (_, index) => index);
    if (listEffects & KIND_BITS.streams) kept = [...(this.events ??= this.joined(kept)).keys()];
    if (listEffects & KIND_BITS.concurrent) {
      // A request may hold an id, so the order is only known once all ids are. Finding those needs no order.
      if (!view.knowsIds) return (this.unsorted = kept);
      kept = sortedByRequest(kept, state, (index) => this.itemAt(index));
    }
    if (listEffects & KIND_BITS.repeats) {
      const items = kept.map((index) => this.itemAt(index));
      kept = kept.filter((_, at) => at === 0 || !haveOneContent(items[at - 1], items[at]));
    }
    return (this.kept = kept);
  }

  /** The children that no rule denies; `null` for all. */
  private undenied(): number[] | null {
    let kept: number[] | null = null;
    for (let index = 0, { size } = this.value; index < size; index++) {
      if (this.stateOfChild(index).effects & KIND_BITS.deny)
        kept ??= Array.from({ length: index }, (_, earlier) => earlier);
      else kept?.push(index);
    }
    return kept;
  }

  private itemAt(sourceIndex: number): ViewNode {
    return this.events?.get(sourceIndex) ?? this.datedChild(sourceIndex);
  }

  private joined(indices: readonly number[]): Map<number, ViewNode> {
    const { view, state, guess, nesting } = this;
    const items = new Map(indices.map((index) => [index, this.sourceChild(index)]));
    const inside = { depth: nesting.depth + 1, layers: nesting.layers };
    const events = new Map<number, ViewNode>();
    for (const [index, event] of joinStream(items, guess ? [...state.rules, guess] : state.rules, this.format))
      events.set(index, new ViewNode(view, event, this.stateOfChild(index), inside, this.isSample));
    return events;
  }
}

/** Whether two nodes of one document are equal under its rules, item by item and id by id. */
export function haveOneContent(a: ViewNode, b: ViewNode): boolean {
  if (a.type !== b.type || a.format !== b.format || a.size !== b.size || wrappingKey(a) !== wrappingKey(b))
    return false;
  if (!isContainer(a)) {
    const spelt = (part: Part): unknown =>
      typeof part === 'string' || part.kind === 'id' ? part : [part.kind, part.label];
    return JSON.stringify(a.ownParts().map(spelt)) === JSON.stringify(b.ownParts().map(spelt));
  }
  for (let index = 0, { size } = a; index < size; index++) {
    if ((a.type === 'object' && a.key(index) !== b.key(index)) || !haveOneContent(a.child(index), b.child(index)))
      return false;
  }
  return true;
}

/** A masked header may have any number of values, so those with the same members and types count once. */
function oneOfAlike(values: Value): Value {
  return values.type === 'array' && new Set(childrenOf(values).map(outlineOf)).size === 1 ? values.child(0) : values;
}

function outlineOf(value: Value): string {
  const children = childrenOf(value).map(
    (child, index) => (value.type === 'object' ? JSON.stringify(value.key(index)) : '') + outlineOf(child),
  );
  return `${value.type}(${children.join()})`;
}

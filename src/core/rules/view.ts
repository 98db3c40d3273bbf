import { remember } from '../json/collections';
import { type JsonDocument, rootOf, TapeValue } from '../json/document';
import { isContainer, type Value } from '../json/value';
import { decode, type Decoded, type Decoding } from './encodings/decode';
import { type Nesting, TOP_NESTING } from './encodings/limits';
import { Freshness } from './freshness';
import { readHeaders } from './headers';
import { IdFinder } from './ids';
import type { Rule } from './rule';
import { KIND_BITS, type RuleSet, type RuleState, schemesOf } from './rule-set';
import { type SideFileReader, SideFiles } from './side-files';
import { findSignedUrls } from './signed-urls';
import { type ViewContext, ViewNode } from './view-node';

/** This bounds one view's memory. What is past it is read again when it is needed. */
const REMEMBERED_NODES = 100_000;
const ID_BITS = KIND_BITS.ids | KIND_BITS.idKeys | KIND_BITS.fresh;

/** What a view needs beside its document and its rules. */
export interface ViewOptions {
  readonly sideFiles?: SideFileReader;
  /** Ids that another recording shows to be lasting, though a fresh time dates them here. */
  readonly lastingIds?: ReadonlySet<string>;
  /** Words that another recording shows to be random ids. */
  readonly chanceIds?: ReadonlySet<string>;
}

/** A document under its rules: the one reading that fingerprints, diffs and warnings share. */
export class View implements ViewContext {
  readonly root: ViewNode;
  readonly ids = new Map<string, Rule>();
  readonly agedIds = new Set<string>();
  /** What is selected as an id, and is none. */
  readonly words = new Set<string>();
  readonly finder: IdFinder | undefined = undefined;
  readonly follows: boolean = false;
  readonly knowsIds: boolean = false;
  readonly freshness = new Freshness();
  readonly sideFiles: SideFiles;
  spareNodes: number;
  private readonly headersByOffset = new Map<number, Value | undefined>();
  /** Its content fingerprint, once that is known. */
  fingerprint: string | undefined = undefined;
  /** What the guessing half has read in it. In a WeakMap, each would outlive the young heap, with all its fields. */
  judge: object | undefined = undefined;

  /** Throws a `LimitError`, now or as nodes are read, where a rule would decode past a limit. */
  constructor(
    readonly document: JsonDocument,
    readonly rules: RuleSet,
    readonly options: ViewOptions = {},
  ) {
    this.sideFiles = new SideFiles(options.sideFiles, rules.meaning.sideFileBytes);
    this.spareNodes = rules.start.reach & ID_BITS ? REMEMBERED_NODES : 0;
    this.root = new ViewNode(this, rootOf(document), rules.start, TOP_NESTING);
    this.readClock(this.root);
    this.freshness.settle();
    this.collectIds(this.root);
    const followed = [...this.ids.keys()].filter(rules.meaning.isFollowable);
    if (followed.length > 0) this.finder = new IdFinder(followed, rules.meaning.spellingsOf);
    this.follows = followed.length > 0 || [...this.ids.values()].some(({ kind }) => kind === 'fresh');
    this.knowsIds = true;
  }

  /** The same document under other rules or options. */
  under(rules: RuleSet, options: ViewOptions = {}): View {
    return new View(this.document, rules, { ...this.options, ...options });
  }

  open(source: Value, state: RuleState, nesting: Nesting): Decoded | undefined {
    const decoded =
      state.effects & (KIND_BITS.decode | KIND_BITS.sideFiles) ? this.decode(source, state, nesting) : undefined;
    const inside = decoded?.value ?? source;
    const headers = state.effects & KIND_BITS.headers && !inside.format ? this.headersOf(inside) : undefined;
    return headers
      ? { value: headers, layers: (decoded ?? nesting).layers, compressed: decoded?.compressed ?? false }
      : decoded;
  }

  /** The view's nodes and the fields of its recording both ask, so a small file's headers are kept. */
  private headersOf(value: Value): Value | undefined {
    const { headerLabels } = this.rules.meaning;
    if (!(value instanceof TapeValue) || value.host || this.spareNodes === 0) return readHeaders(value, headerLabels);
    return (
      this.headersByOffset.get(value.start) ??
      remember(this.headersByOffset, value.start, readHeaders(value, headerLabels))
    );
  }

  private decode(value: Value, state: RuleState, nesting: Nesting): Decoded | undefined {
    const sideRule = state.rules.find(({ kind }) => kind === 'sideFiles');
    const side = sideRule && this.sideFiles.open(value, sideRule);
    if (!side) return state.has('decode') ? decode(value, nesting, this.decodingOf(value, state, false)) : undefined;
    return (
      decode(side, nesting, this.decodingOf(side, state, true)) ?? {
        value: side,
        layers: nesting.layers,
        compressed: false,
      }
    );
  }

  private decodingOf(value: Value, state: RuleState, isSideFile: boolean): Decoding {
    const rules = state.rules.filter(({ kind }) => kind === 'decode');
    // A signature is known by the whole of its URL, so a URL whose signature is left out stays text.
    const staysText = (): boolean =>
      state.has('signedUrls') &&
      value.type === 'string' &&
      findSignedUrls(value.text(), schemesOf(this.rules)).length > 0;
    return {
      plain: isSideFile || rules.some(({ as }) => as === undefined),
      encodings: rules.flatMap(({ as }) => (as === undefined || (as === 'url' && staysText()) ? [] : as)),
      decoders: this.rules.meaning,
      isSideFile,
    };
  }

  /** A denied clock still tells the time. Side files are opened on the way, so that all are known from the start. */
  private readClock(node: ViewNode): void {
    const wanted = KIND_BITS.clock | KIND_BITS.sideFiles;
    const { state, value } = node;
    if (state.effects & KIND_BITS.clock && !isContainer(value)) this.freshness.read(value.text(), state);
    if (node.isShape || !(state.reach & wanted)) return;
    for (let index = 0, { size } = value; index < size; index++) {
      const inner = node.stateOfChild(index);
      const mayHold = inner.effects & KIND_BITS.deny ? inner.reach & KIND_BITS.clock : inner.reach & wanted;
      if (mayHold) this.readClock(node.sourceChild(index));
    }
  }

  private collectIds(node: ViewNode): void {
    const { state } = node;
    if (node.isShape) return;
    if (!isContainer(node)) {
      const rule =
        node.datedBy ?? (state.effects & KIND_BITS.ids ? state.rules.find(({ kind }) => kind === 'ids') : undefined);
      const part = rule && node.ownParts().at(-1);
      if (rule && typeof part === 'object' && part.kind === 'id') this.noteId(part.original, rule);
      else if (typeof part === 'string') this.words.add(part);
    } else if (state.reach & ID_BITS) {
      const keyRule =
        node.type === 'object' && state.has('idKeys') ? state.rules.find(({ kind }) => kind === 'idKeys') : undefined;
      for (let index = 0, { size } = node; index < size; index++) {
        if (keyRule) this.noteKey(node.key(index), keyRule);
        this.collectIds(node.child(index));
      }
    }
  }

  private noteKey(name: string, rule: Rule): void {
    if (this.rules.meaning.isIdKey(name) || this.options.chanceIds?.has(name)) this.noteId(name, rule);
    else this.words.add(name);
  }

  private noteId(id: string, rule: Rule): void {
    if (!this.ids.has(id)) this.ids.set(id, rule);
  }
}

/** The view that a node belongs to. Nodes know only a part of it, so that the two files need not import each other. */
export function viewOf({ view }: ViewNode): View {
  if (view instanceof View) return view;
  throw new TypeError('a node belongs to no view');
}

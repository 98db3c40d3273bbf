import type { JsonDocument } from '../json/document';
import { Slot } from '../json/tape';
import { hasDistance, idsDatedBy } from './distances';
import { type Kind, KINDS } from './kinds';
import { CURRENT_MEANING, type Meaning } from './meaning';
import { listRules, type Rule, RULE_KINDS, type RuleKind, type Rules } from './rule';
import { countsFromEnd, parseSelector, type Step, takesItem } from './selector';
import { customScheme, type Scheme } from './signed-url-schemes';

/** The kinds of rule as bits, so that one test asks about several. */
export const KIND_BITS = Object.fromEntries(RULE_KINDS.map((kind, index) => [kind, 1 << index])) as Readonly<
  Record<RuleKind, number>
>;

/** The kinds of rule that have a flag, as `KIND_BITS`. */
export function bitsWith(flag: keyof Kind): number {
  return RULE_KINDS.reduce((bits, kind) => (KINDS[kind][flag] ? bits | KIND_BITS[kind] : bits), 0);
}

/** The kinds of rule that open a value. */
export const OPENING_BITS = bitsWith('opens');

/** The kinds of rule that relate a value to others in its document. */
export const RELATING_BITS = bitsWith('relates');

const FINGERPRINT_BITS = ~bitsWith('isUnhashed');
/** Far more than the names in a deny-list, so that few other keys fall on a marked slot. */
const FILTER_SLOTS = 4096;

/** How far one rule's selector has matched: `step` is the next to take, and is absent once the rule holds. */
interface Progress {
  readonly rule: Rule;
  readonly step: Step | undefined;
}

/** What all states of one set of rules share. */
interface Machine {
  readonly progress: readonly Progress[];
  readonly states: Map<string, RuleState>;
  /** Marks the length and end letters of each name in a selector, so most keys are passed over undecoded. */
  readonly nameFilter: Uint8Array;
}

/**
 * Which rules hold at one place in a document, and which may hold below it. All selectors advance together, as one
 * automaton whose states are made on first use, so twenty rules cost no more than one.
 */
export class RuleState {
  /** The rules that hold here, selected outright or inherited from above. */
  readonly rules: readonly Rule[];
  /** The fingerprint-changing kinds among `rules`, as `KIND_BITS`. */
  readonly effects: number;
  /** The fingerprint-changing kinds that hold here or may hold below, as `KIND_BITS`. */
  readonly reach: number;
  /** Whether items differ in state by their index. */
  readonly hasIndices: boolean;
  /** Whether a time here dates the ids beside it. */
  readonly datesIds: boolean;
  /** Whether a time here may have to keep a distance from the clock. */
  readonly hasDistances: boolean;
  private readonly kinds: number;
  private readonly steps: readonly Step[];
  private readonly byName = new Map<string, RuleState | undefined>();
  private readonly byHeader = new Map<string, RuleState | undefined>();
  private unnamed: RuleState | undefined = undefined;
  private unnumbered: RuleState | undefined = undefined;

  private constructor(
    private readonly machine: Machine,
    private readonly active: readonly number[],
  ) {
    const progress = active.map((index) => machine.progress[index]);
    this.rules = progress.filter(({ step }) => !step).map(({ rule }) => rule);
    this.kinds = bitsOf(this.rules);
    this.datesIds = this.rules.some((rule) => idsDatedBy(rule).length > 0);
    this.hasDistances = this.rules.some(hasDistance);
    this.effects = this.kinds & FINGERPRINT_BITS;
    this.reach = bitsOf(progress.map(({ rule }) => rule)) & FINGERPRINT_BITS;
    this.steps = progress.flatMap(({ step }) => step ?? []);
    this.hasIndices = this.steps.some(({ indices, slices }) => indices.length + slices.length > 0);
    for (const name of this.steps.flatMap(({ names }) => names)) {
      this.byName.set(name, undefined);
      this.byHeader.set(name.toLowerCase(), undefined);
    }
  }

  /** The state at the top of a document. */
  static start(rules: readonly Rule[]): RuleState {
    const progress: Progress[] = [];
    const starts: number[] = [];
    const nameFilter = new Uint8Array(FILTER_SLOTS);
    for (const rule of rules) {
      const steps = parseSelector(rule.selector);
      starts.push(progress.length);
      progress.push(...steps.map((step) => ({ rule, step })), { rule, step: undefined });
      for (const name of steps.flatMap(({ names }) => names)) {
        const quoted = Buffer.from(`"${name}"`);
        nameFilter[filterSlot(quoted, 0, quoted.length)] = 1;
      }
    }
    return new RuleState({ progress, states: new Map(), nameFilter }, starts);
  }

  /** Whether a rule of this kind holds here. */
  has(kind: RuleKind): boolean {
    return (this.kinds & KIND_BITS[kind]) !== 0;
  }

  /** Whether a child's state depends on how many siblings it has. */
  get countsFromEnd(): boolean {
    return this.steps.some(countsFromEnd);
  }

  /** The state of a member. */
  member(name: string): RuleState {
    if (!this.byName.has(name)) return this.anyMember();
    let state = this.byName.get(name);
    if (!state) this.byName.set(name, (state = this.advance(({ names }) => names.includes(name))));
    return state;
  }

  /** The state of a member, from its key on a tape. */
  memberAt(document: JsonDocument, key: number): RuleState {
    const end = document.tape[key + Slot.End];
    if (end >= 0 && this.machine.nameFilter[filterSlot(document.bytes, document.tape[key], end)] === 0)
      return this.anyMember();
    return this.member(document.key(key));
  }

  /** The state of a header, given in lower case; selectors may spell it in any case. */
  header(name: string): RuleState {
    if (!this.byHeader.has(name)) return this.anyMember();
    let state = this.byHeader.get(name);
    if (!state) {
      state = this.advance(({ names }) => names.some((other) => other.toLowerCase() === name));
      this.byHeader.set(name, state);
    }
    return state;
  }

  /** The state of an item in an array of `length`. */
  item(index: number, length: number): RuleState {
    return this.hasIndices ? this.numberedItem(index, length) : this.anyItem();
  }

  private numberedItem(index: number, length: number): RuleState {
    const takes = (step: Step): boolean => takesItem(step, index, length);
    return this.steps.some((step) => !step.allItems && takes(step)) ? this.advance(takes) : this.anyItem();
  }

  private anyItem(): RuleState {
    return (this.unnumbered ??= this.advance(({ allItems }) => allItems));
  }

  private anyMember(): RuleState {
    return (this.unnamed ??= this.advance(() => false));
  }

  private advance(selects: (step: Step) => boolean): RuleState {
    const next = new Set<number>();
    for (const index of this.active) {
      const { rule, step } = this.machine.progress[index];
      if (step ? step.atAnyDepth : KINDS[rule.kind].reachesBelow === true) next.add(index);
      if (step && (step.wildcard || selects(step))) next.add(index + 1);
    }
    const active = [...next].sort((a, b) => a - b);
    const key = active.join();
    let state = this.machine.states.get(key);
    if (!state) this.machine.states.set(key, (state = new RuleState(this.machine, active)));
    return state;
  }
}

function bitsOf(rules: readonly Rule[]): number {
  return rules.reduce((bits, { kind }) => bits | KIND_BITS[kind], 0);
}

/** `start` and `end` take in the key's quotes. */
function filterSlot(bytes: Uint8Array, start: number, end: number): number {
  return ((end - start) * 521 + bytes[start + 1] * 37 + bytes[end - 2]) & (FILTER_SLOTS - 1);
}

/** Valid rules, ready to apply. Making one costs little, but reusing one is quicker. */
export interface RuleSet {
  readonly rules: readonly Rule[];
  /** The state at the top of a document. */
  readonly start: RuleState;
  /** The project's own ways of signing URLs. */
  readonly ownSchemes: readonly Scheme[];
  readonly meaning: Meaning;
}

/** Joins valid rules from one or more sources, such as a deny-list and its overrides. */
export function compileRules(...sources: readonly Rules[]): RuleSet {
  const rules = sources.flatMap(listRules);
  const ownSchemes = sources.flatMap(({ signedUrlSchemes = [] }) => signedUrlSchemes.map(customScheme));
  return { rules, start: RuleState.start(rules), ownSchemes, meaning: CURRENT_MEANING };
}

/** Every way of signing URLs that some rules know, in the order in which they are tried. */
export function schemesOf({ ownSchemes, meaning }: RuleSet): readonly Scheme[] {
  return ownSchemes.length === 0 ? meaning.schemes : [...ownSchemes, ...meaning.schemes];
}

/** The rules under which the content fingerprint is the raw one. */
export const NO_RULES = compileRules();

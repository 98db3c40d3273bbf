import { type Side, SIDES } from '../../core/diff/likeness';
import { type Difference, isPair } from '../../core/diff/place';
import { namesOf } from '../../core/explain/shown-change';
import { openedForReading } from '../../core/explain/value-text';
import { appendTo } from '../../core/json/collections';
import { compareText } from '../../core/json/key-order';
import type { Path } from '../../core/json/value';
import { readHeaders } from '../../core/rules/headers';
import { partsText } from '../../core/rules/parts';
import { NO_RULES } from '../../core/rules/rule-set';
import type { View } from '../../core/rules/view';
import { ViewNode } from '../../core/rules/view-node';
import { type ChangeTree, isWhole } from './change-tree';
import { Naming } from './naming';

const NO_DIFFERENCES: readonly Difference[] = [];

/** What a spot knows beside its node. */
interface Facts {
  readonly parent?: Spot | undefined;
  readonly step?: string | number | undefined;
  /** Its name as it is shown, if it is a member. */
  readonly key?: string | undefined;
  /** The same in the old version, where that is another. */
  readonly oldKey?: string | undefined;
  readonly naming: Naming;
  /** The only side that shows it. */
  readonly side?: Side | undefined;
  /** What differs below it, where both sides show it. */
  readonly tree?: ChangeTree | undefined;
  readonly differences?: readonly Difference[] | undefined;
}

/**
 * One value of a readable form. Two versions are one tree of spots: what did not change is one spot that both sides
 * show, and a value that became another is two. So the sides differ exactly where the diff says that they do.
 */
export class Spot {
  readonly parent: Spot | undefined;
  readonly step: string | number | undefined;
  readonly key: string | undefined;
  readonly oldKey: string | undefined;
  readonly naming: Naming;
  readonly side: Side | undefined;
  readonly tree: ChangeTree | undefined;
  readonly differences: readonly Difference[];
  /** For a response's body, the key of its answers in the contract. */
  answers: string | undefined = undefined;
  private opened: ViewNode | undefined = undefined;

  private constructor(
    /** The value as its parent, or the diff, has it. */
    readonly given: ViewNode,
    facts: Facts,
  ) {
    this.parent = facts.parent;
    this.step = facts.step;
    this.key = facts.key;
    this.oldKey = facts.oldKey;
    this.naming = facts.naming;
    this.side = facts.side;
    this.tree = facts.tree;
    this.differences = facts.differences ?? NO_DIFFERENCES;
  }

  /** The top of one version alone. */
  static alone({ root }: View, side: Side): Spot {
    return new Spot(root, { naming: new Naming([]), side });
  }

  /** The top of two versions, given the new one and what differs. */
  static ofBoth({ root }: View, tree: ChangeTree | undefined): Spot[] {
    return Spot.at(root, tree, { naming: new Naming([]) });
  }

  /** One difference by itself, with all that it holds. */
  static ofDifference(difference: Difference): Spot[] {
    const { place } = difference;
    const facts = { naming: new Naming(namesOf(place)), differences: [difference] };
    return SIDES.flatMap((side) => (place[side] ? new Spot(place[side], { ...facts, side }) : []));
  }

  private static at(node: ViewNode, tree: ChangeTree | undefined, facts: Facts): Spot[] {
    if (!tree) return [new Spot(node, facts)];
    const differences = tree.own;
    const renamed = differences.find(({ cause }) => cause === 'key')?.place;
    const oldKey = renamed && facts.parent?.naming.shownKey(String(renamed.oldStep), node);
    const whole = differences.find(isWhole)?.place;
    if (!whole) return [new Spot(tree.place.after ?? node, { ...facts, oldKey, tree, differences })];
    return SIDES.flatMap((side) => (whole[side] ? new Spot(whole[side], { ...facts, oldKey, side, differences }) : []));
  }

  /** Its value with headers and bodies opened. What the diff went into stays as the diff read it. */
  get node(): ViewNode {
    return (this.opened ??= this.tree ? this.given : openedForReading(this.name, this.given));
  }

  /** The nearest member's name. */
  get name(): string {
    return typeof this.step === 'string' ? this.step : (this.parent?.name ?? '');
  }

  get path(): Path {
    return this.step === undefined ? [] : [...(this.parent?.path ?? []), this.step];
  }

  /** Whether anything differs at it or below it. */
  get differs(): boolean {
    return this.tree !== undefined || this.differences.length > 0;
  }

  /** Whether it is one half of a value that became another. */
  get isReplaced(): boolean {
    return this.side !== undefined && this.differences.some(({ place }) => isPair(place));
  }

  /** Reads it as a table of headers, however few those are, unless the diff went into it as something else. */
  openAsHeaders(): void {
    const { given } = this;
    const headers = this.tree || given.format || given.isShape ? undefined : readHeaders(given);
    if (headers) this.opened = new ViewNode(given.view, headers, NO_RULES.start, given.nesting);
  }

  /** Keeps a header's value as the text that it is. */
  keepShut(): void {
    this.opened = this.given;
  }

  /** Its children in the order of the new version, with each that went where it used to be. */
  children(): Spot[] {
    const { node, tree } = this;
    const indices = inSourceOrder(node);
    if (!tree) return indices.map((index) => new Spot(node.child(index), this.factsOf(node, index)));
    const kept = indices.flatMap((index) =>
      Spot.at(node.child(index), tree.below.get(node.step(index)), this.factsOf(node, index)),
    );
    if (tree.gone.length === 0) return kept;
    const gone = this.goneChildren(tree);
    if (node.type === 'array') return amongItems(kept, gone);
    return node.format === 'headers' ? [...kept, ...gone].sort(byStep) : amongMembers(kept, gone, tree.place.before);
  }

  private factsOf(node: ViewNode, index: number): Facts {
    const name = node.type === 'object' ? partsText(node.keyParts(index) ?? [node.key(index)]) : undefined;
    const key = name === undefined ? name : this.naming.shownKey(name, node);
    return { parent: this, step: node.step(index), key, naming: this.naming.below(node, index), side: this.side };
  }

  private goneChildren({ gone }: ChangeTree): Spot[] {
    return gone.flatMap((difference) => {
      const { before, step } = difference.place;
      if (!before) return [];
      const name = typeof step === 'string' ? partsText(before.view.finder?.hideInKey(step) ?? [step]) : undefined;
      const key = name === undefined ? name : this.naming.shownKey(name, before);
      const naming = new Naming(namesOf(difference.place));
      return new Spot(before, { parent: this, step, key, naming, side: 'before', differences: [difference] });
    });
  }
}

/** A server's own order of members reads best. Recorders shuffle headers, so those go by name. */
function inSourceOrder(node: ViewNode): number[] {
  const indices = Array.from({ length: node.size }, (_, index) => index);
  if (node.type !== 'object' || node.format === 'headers' || node.isShape) return indices;
  const starts = indices.map((index) => node.value.child(node.sourceIndex(index)).start);
  return indices.sort((a, b) => starts[a] - starts[b]);
}

function byStep(a: Spot, b: Spot): number {
  return compareText(String(a.step), String(b.step));
}

/** An item that went follows as many of the old ones as it did before. */
function amongItems(kept: readonly Spot[], gone: readonly Spot[]): Spot[] {
  const waiting = gone.toSorted((a, b) => Number(b.step) - Number(a.step));
  const all: Spot[] = [];
  let olds = 0;
  for (const spot of kept) {
    // The two halves of a value that became another stay together.
    const mayInsert = !(spot.isReplaced && spot.side === 'after');
    for (; mayInsert && Number(waiting.at(-1)?.step) <= olds; olds++) all.push(...waiting.splice(-1));
    all.push(spot);
    if (spot.side !== 'after') olds++;
  }
  return all.concat(waiting.reverse());
}

/** A member that went follows the nearest one before it that stayed. */
function amongMembers(kept: readonly Spot[], gone: readonly Spot[], before: ViewNode | undefined): Spot[] {
  const waiting = new Map(gone.map((spot) => [spot.step, spot]));
  const stayed = new Set(kept.map(({ step }) => step));
  const followers = new Map<Spot['step'], Spot[]>();
  let last: Spot['step'];
  for (const step of before ? inSourceOrder(before).map((index) => before.step(index)) : []) {
    const spot = waiting.get(step);
    if (spot && waiting.delete(step)) appendTo(followers, last, spot);
    else if (stayed.has(step)) last = step;
  }
  const followed = kept.flatMap((spot) => [spot, ...(spot.side === 'before' ? [] : (followers.get(spot.step) ?? []))]);
  return [...(followers.get(undefined) ?? []), ...followed, ...waiting.values()];
}

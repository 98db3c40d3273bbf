import { digestIgnoringIds } from '../fingerprint/view-writer';
import { isContainer, wrappingKey } from '../json/value';
import { ANY_RECORD } from '../rules/merged-shape';
import { formOfParts, idsIn, type Part } from '../rules/parts';
import type { Tolerance } from '../rules/rule';
import type { View } from '../rules/view';
import type { ViewNode } from '../rules/view-node';
import { haveOneForm } from '../text/id-forms';
import { items, type Matching, membersNamedByIds, pairedMembers, unorderedItems } from './children';
import { Likeness, sameScalar } from './likeness';
import { differInReach } from './moved-parts';
import { openedPair } from './openings';
import {
  type Cause,
  type Difference,
  formatOf,
  isPair,
  type Limits,
  type Method,
  type Operation,
  type Pair,
  pathOf,
  type Place,
} from './place';
import { recutPair } from './recut';
import { References } from './references';
import { type Move, Relayout } from './relayout';
import { toleranceFor } from './tolerance';
import { differInPacking, withWrappingsNamed } from './wrappings';

/** Takes what a walk finds, as it is found. */
export interface Listener {
  difference(difference: Difference): void;
  /** Takes a value that is equal under a rule, and may not be without it. */
  covered?(place: Pair): void;
  tolerated?(place: Pair, tolerance: Tolerance): void;
}

/** One pass over two documents. */
export class Walk implements Matching {
  readonly likeness: Likeness;
  readonly references: References | undefined;
  method: Method = 'aligned';
  found = 0;
  tolerated = 0;
  /** Whether it allowed a difference that could add up. */
  drifts = false;
  /** How many differences it allowed that the fingerprints do not. */
  private cleared = 0;
  private readonly top: Pair;
  /** Unordered children wait until the rest has shown which id became which. */
  private readonly waiting: Iterable<Place>[] = [];
  private openings = 0;
  private readonly relayout: Relayout | undefined;
  /** Whether it is in a part of an exchange that the two files keep in different places. */
  private inMovedPart = false;

  constructor(
    private readonly before: View,
    private readonly after: View,
    readonly limits: Limits,
    private readonly listener: Listener,
  ) {
    this.likeness = new Likeness(after);
    this.references = before.ids.size + after.ids.size > 0 ? new References() : undefined;
    this.top = { parent: undefined, step: undefined, name: '', before: before.root, after: after.root };
    this.relayout = Relayout.between(before, after, this.likeness);
  }

  /** Reports every difference; at least one if the fingerprints differ, unless a tolerance cleared something. */
  run(fingerprintsDiffer: () => boolean): void {
    const moves = this.relayout?.ofFile(this.top);
    if (moves) this.visitMoves(moves);
    else this.visit(this.top);
    for (const places of this.waiting) this.visitAll(places);
    const broken = this.references?.broken() ?? [];
    const sure = broken.filter(({ guessed }) => !guessed);
    for (const place of sure.length + this.found > 0 ? sure : broken) this.report('changed', place, 'reference');
    if (this.likeness.gaveUp && this.found > 0) this.fellBackToPosition();
    if (this.found > this.limits.differences) this.giveUp(this.top, 'limit');
    else if (
      this.found + this.cleared === 0 &&
      !this.likeness.identical(this.top.before, this.top.after) &&
      fingerprintsDiffer()
    )
      this.giveUp(this.top, 'fingerprint');
  }

  reordered(list: Pair): void {
    this.report('moved', list, 'order');
  }

  fellBackToPosition(): void {
    if (this.method === 'aligned') this.method = 'position';
  }

  private visitAll(places: Iterable<Place>): void {
    for (const place of places) {
      if (this.found > this.limits.differences) return;
      if (isRenamed(place)) this.report('changed', place, 'key');
      if (isPair(place)) this.visit(place);
      else if (isEmptyMapInShape(place)) this.allow(true);
      else this.report(place.after ? 'added' : 'removed', place);
    }
  }

  private visit(pair: Pair): void {
    const { before, after } = pair;
    if (this.likeness.identical(before, after) || (!pair.opened && this.visitOpened(pair))) return;
    const moves = this.relayout?.ofExchange(pair);
    if (moves) this.visitMoves(moves);
    else if (isGapInShape(pair)) this.allow(true);
    else if (before.type !== after.type)
      this.report(isOpenedText(before) || isOpenedText(after) ? 'changed' : 'retyped', pair);
    else if (!isContainer(after)) this.visitScalars(pair);
    else if (formatOf(before) !== formatOf(after)) this.report('retyped', pair, 'format');
    else if (wrappingKey(before) === wrappingKey(after)) this.visitChildren(pair);
    else if (differInPacking(pair)) {
      this.allow(true);
      this.visitChildren(pair);
    } else this.report('retyped', withWrappingsNamed(pair), 'format');
  }

  private visitMoves(moves: Iterable<Move>): void {
    for (const move of moves) {
      if (this.found > this.limits.differences) return;
      if ('readings' in move) this.visitPart(this.quietest(move.readings));
      else if (move.cause) this.report(move.cause === 'order' ? 'moved' : 'changed', move.place, move.cause);
      else this.visitAll([move.place]);
    }
  }

  /** A rule that was written for either layout speaks of the same data, so the reading that explains most is taken. */
  private quietest(readings: readonly Pair[]): Pair {
    if (readings.length === 1) return readings[0];
    const counts = readings.map((reading) => {
      const trial = new Walk(this.before, this.after, this.limits, { difference: (): void => undefined });
      trial.visitPart(reading);
      return trial.found;
    });
    return readings[counts.indexOf(Math.min(...counts))];
  }

  /** Whether a recorder keeps a whole body as text, packed or parsed is its layout. */
  private visitPart(pair: Pair): void {
    const { before, after } = pair;
    const isOneKind =
      isContainer(after) &&
      before.type === after.type &&
      formatOf(before) === formatOf(after) &&
      (before.wrapping?.extraStrings ?? 0) === (after.wrapping?.extraStrings ?? 0);
    this.inMovedPart = true;
    if (isOneKind && !isGapInShape(pair)) this.visitChildren(pair);
    else this.visit(pair);
    this.inMovedPart = false;
  }

  private visitChildren(given: Pair): void {
    const recut = given.after.type === 'array' ? recutPair(given, this.likeness) : undefined;
    if (recut) this.report('changed', recut, 'encoding');
    const pair = recut ?? given;
    const { before, after } = pair;
    if (after.type === 'object') {
      this.visitAll(pairedMembers(pair, this.likeness));
      if (before.view.finder || after.view.finder) this.visitLater(membersNamedByIds(pair, this));
    } else if (before.unordered !== after.unordered && this.differsBySorting(pair)) this.giveUp(pair, 'fingerprint');
    else if (!before.unordered || !after.unordered) this.visitAll(items(pair, this));
    else if (Math.max(before.size, after.size) <= this.limits.alignedItems) this.visitLater(unorderedItems(pair, this));
    else this.visitOversized(pair);
  }

  private visitScalars(pair: Pair): void {
    const { before, after } = pair;
    if (sameScalar(before, after)) {
      this.references?.link(pair, before.parts(), after.parts());
      if (after.state.effects !== 0) this.listener.covered?.(pair);
      return;
    }
    const tolerance = toleranceFor(before, after);
    if (tolerance) {
      this.allow(true);
      this.tolerated++;
      this.listener.tolerated?.(pair, tolerance);
    } else if (after.view.rules.start.reach === 0) this.report('changed', pair);
    else if (isSameTime(before, after) || (this.inMovedPart && differInReach(before, after))) this.allow(false);
    else if (differByChance(before, after)) {
      this.allow(false);
      this.references?.link(pair, before.parts(), after.parts());
    } else this.report('changed', pair);
  }

  private allow(drifts: boolean): void {
    this.cleared++;
    this.drifts ||= drifts;
  }

  /** Compares the insides of headers and bodies that differ and that no rule opens. Gives whether it did. */
  private visitOpened(pair: Pair): boolean {
    const inside = openedPair(pair, this.likeness);
    if (!inside) return false;
    const { found } = this;
    this.openings++;
    this.visit(inside);
    this.openings--;
    if (this.found === found) this.report('changed', inside, 'encoding');
    return true;
  }

  /** An unordered list past the limit. Where only its ids may differ, the file's fingerprint has the last word. */
  private visitOversized(pair: Pair): void {
    const differs = digestIgnoringIds(pair.before) !== digestIgnoringIds(pair.after);
    if (differs || (this.references && this.likeness.tolerant)) this.giveUp(pair, 'limit');
  }

  /** A rule that selects by index can sort a list on one side only, which no item of it shows. */
  private differsBySorting({ before, after }: Pair): boolean {
    return this.likeness.alike(before, after) && digestIgnoringIds(before) !== digestIgnoringIds(after);
  }

  private visitLater(places: Iterable<Place>): void {
    if (this.references && this.openings === 0 && !this.inMovedPart) this.waiting.push(places);
    else this.visitAll(places);
  }

  private report(op: Operation, place: Place, cause?: Cause): void {
    this.found++;
    if (this.found <= this.limits.differences) this.listener.difference({ op, path: pathOf(place), place, cause });
  }

  private giveUp(place: Pair, cause: Cause): void {
    this.method = 'fingerprint';
    this.found++;
    this.listener.difference({ op: 'changed', path: pathOf(place), place, cause });
  }
}

/** A member that was paired with one of another name. One that is named by a covered id has the same name. */
function isRenamed({ step, oldStep, parent }: Place): boolean {
  return (
    typeof step === 'string' &&
    oldStep !== undefined &&
    oldStep !== step &&
    !parent?.after?.view.finder?.hideInKey(step)
  );
}

/** A URL is a string whether or not it has a query for a rule to open. */
function isOpenedText({ format }: ViewNode): boolean {
  return format === 'url' || format === 'jwt';
}

/** Whether a time is as it was, though it is near one recording's clock and not the other's. */
function isSameTime(before: ViewNode, after: ViewNode): boolean {
  const isTime = (node: ViewNode): boolean =>
    node.parts().some((part) => typeof part !== 'string' && part.kind === 'time');
  return before.value.text() === after.value.text() && (isTime(before) || isTime(after));
}

/** Whether two covered ids differ in form only as two random tokens may. */
function differByChance(before: ViewNode, after: ViewNode): boolean {
  const [old, fresh] = [before.parts(), after.parts()];
  const unlabelled = (parts: readonly Part[]): string =>
    formOfParts(parts.map((part) => (typeof part !== 'string' && part.kind === 'id' ? { ...part, label: '' } : part)));
  return unlabelled(old) === unlabelled(fresh) && idsIn(old).every((id, at) => haveOneForm(id, idsIn(fresh)[at]));
}

/** Whether one side of a shape only shows less than the other: `null` fits any type, and an empty list any items. */
function isGapInShape({ before, after }: Pair): boolean {
  if (!before.isShape || !after.isShape) return false;
  if (before.type !== after.type) return before.type === 'null' || after.type === 'null';
  return before.type === 'array' && before.size !== after.size;
}

/** The same for a map of records that is empty on one side. */
function isEmptyMapInShape({ step, before, after }: Place): boolean {
  return step === ANY_RECORD && (before ?? after)?.isShape === true;
}

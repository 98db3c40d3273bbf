import type { Place } from '../diff/place';
import { Constancy } from '../explain/constancy';
import type { Noise, NoiseKind } from '../explain/noise';
import { openingRules } from '../explain/offers';
import { type Rule, ruleKey } from '../rules/rule';
import type { Proposal } from '../scan/warning';
import type { Shape } from './learn-census';

/** The changes at one shape that one kind of rule would cover. */
export class Evidence {
  readonly constancy = new Constancy();
  /** The `headers` and `decode` rules that lead there. */
  readonly openings = new Map<string, Rule>();
  readonly byFile = new Map<string, number>();
  count = 0;
  /** Whether a value that was replaced here explains changes elsewhere. */
  spreads = false;

  constructor(readonly kind: NoiseKind) {}

  add(file: string, place: Place, noise: Noise): void {
    this.count++;
    this.byFile.set(file, (this.byFile.get(file) ?? 0) + 1);
    this.spreads ||= noise.spreads ?? false;
    this.constancy.add(file, place, noise.kind);
    for (const rule of openingRules(place)) this.openings.set(ruleKey(rule), rule);
  }
}

/** The evidence for one kind of rule, by shape. */
export type EvidenceByShape = ReadonlyMap<Shape, Evidence>;

/** A proposal, with the rules that it needs. */
export interface Lesson extends Proposal {
  readonly evidence: readonly Evidence[];
}

/** Whether some changes are more than one id or text that moved once, and more than a constant that was replaced. */
export function isProof(evidence: readonly Evidence[]): boolean {
  const telling = evidence.filter(({ constancy }) => !constancy.holds);
  const named = telling.some(({ kind, spreads }) => spreads || (kind !== 'id' && kind !== 'generated'));
  return named || telling.reduce((sum, { count }) => sum + count, 0) > 1;
}

/** `moved in 132 of 132 places`. */
export function movedIn(moved: number, places: number): string {
  return `moved in ${moved} of ${places} ${places === 1 ? 'place' : 'places'}`;
}

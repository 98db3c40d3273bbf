import { oncePerObject } from '../json/collections';
import { Clock, isDayOnly, Ms, readTime } from '../text/times';
import { hasDistance, reachOf } from './distances';
import type { Rule } from './rule';
import type { RuleState } from './rule-set';

const knownReachOf = oncePerObject(reachOf);

/** A file's clock as its rules name it, and which times are near it. */
export class Freshness {
  private readonly clock = new Clock();
  private latest = -Infinity;

  /** Takes a value that a `clock` rule selects. */
  read(text: string, state: RuleState): void {
    const time = momentUnder(text, state);
    if (time === undefined) return;
    for (const { kind, latestSince } of state.rules) {
      if (kind !== 'clock') continue;
      if (latestSince === undefined) this.clock.add(time);
      else if (time >= (readTime(latestSince) ?? Infinity)) this.latest = Math.max(this.latest, time);
    }
  }

  /** Call it once every reading is in. */
  settle(): void {
    if (!this.clock.isKnown && this.latest > 0) this.clock.add(this.latest);
  }

  /** The `fresh` rules under which a value is a time near the clock, or at its distance. What someone keeps is never fresh. */
  rulesFor(text: string, state: RuleState): readonly Rule[] {
    const time = this.clock.isKnown && !state.has('keep') ? readTime(text) : undefined;
    if (time === undefined || isFrozen(time, state)) return [];
    const isDay = isDayOnly(text);
    const last = isDay ? time + Ms.Day - 1 : time;
    return state.rules.filter((rule) => {
      if (rule.kind !== 'fresh' || (isDay && !hasDistance(rule))) return false;
      const { from, to } = knownReachOf(rule);
      return this.clock.readsBetween(time - to, last - from);
    });
  }
}

/** The distance that some `fresh` rules give a time, or none. The strictest rule has the say, whatever their order. */
export function distanceUnder(rules: readonly Rule[]): string | undefined {
  return rules
    .filter(hasDistance)
    .map((rule) => knownReachOf(rule))
    .sort((a, b) => a.to - a.from - (b.to - b.from) || a.from - b.from || (a.distance < b.distance ? -1 : 1))
    .at(0)?.distance;
}

/** Whether a `frozen` rule calls a time a constant. */
export function isFrozen(time: number, state: RuleState): boolean {
  return state.has('frozen') && state.rules.some((rule) => readTime(rule.time ?? '') === time);
}

/** Whether a rule lets any time move, wherever the clock stands. */
export function coversAnyTime({ kind, latestSince }: Rule): boolean {
  return kind === 'times' || (kind === 'clock' && latestSince === undefined);
}

/** A day alone is no moment: it would be near a recording made at midnight, and no other. */
function momentUnder(text: string, state: RuleState): number | undefined {
  const time = readTime(text);
  return time === undefined || isDayOnly(text) || isFrozen(time, state) ? undefined : time;
}

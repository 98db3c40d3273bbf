import { oncePerObject } from '../json/collections';
import { Clock, isDayOnly, readTime } from '../text/times';
import { windowOf } from './kinds';
import type { Rule } from './rule';
import type { RuleState } from './rule-set';

const knownWindowOf = oncePerObject(windowOf);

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

  /** The `fresh` rules under which a value is a time near the clock. What someone keeps is never fresh. */
  rulesFor(text: string, state: RuleState): readonly Rule[] {
    const time = this.clock.isKnown && !state.has('keep') ? momentUnder(text, state) : undefined;
    if (time === undefined) return [];
    const distance = Math.abs(time - this.clock.nearest(time));
    return state.rules.filter((rule) => rule.kind === 'fresh' && distance <= knownWindowOf(rule));
  }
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

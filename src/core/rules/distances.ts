// A distance's name enters fingerprints, so changing it takes a new lock version.
import { Ms, readDistance, readLength } from '../text/times';
import type { Effect } from './rule';

const UNITS = [
  ['d', Ms.Day],
  ['h', Ms.Hour],
  ['m', Ms.Minute],
  ['s', Ms.Second],
] as const;

/** Where a `fresh` rule lets a time be, in milliseconds after a reading of the clock. */
export interface Reach {
  readonly from: number;
  readonly to: number;
  /** The rule's distance, however it is spelt: `1h after` for `"after": "60m"`. Empty where it has none. */
  readonly distance: string;
}

/** Whether a `fresh` rule holds a time at a distance from the clock, and not merely near it. */
export function hasDistance({ after, before }: Effect): boolean {
  return after !== undefined || before !== undefined;
}

/** The members that a rule's time makes ids. A time at a distance does not tell when its record was made. */
export function idsDatedBy(effect: Effect): readonly string[] {
  return hasDistance(effect) ? [] : (effect.ids ?? []);
}

/** How far from the clock, or from its distance, a `fresh` rule lets a time be, in milliseconds. */
export function windowOf({ within = '' }: Effect): number {
  return readLength(within) ?? 0;
}

/** Where a `fresh` rule lets a time be. */
export function reachOf(effect: Effect): Reach {
  const window = windowOf(effect);
  const spelt = effect.after ?? effect.before;
  if (spelt === undefined) return { from: -window, to: window, distance: '' };
  const [least, most] = readDistance(spelt) ?? [0, 0];
  const name = least === most ? nameOfLength(least) : spelt.replace(/^0+/, '');
  return effect.after !== undefined || most === 0
    ? { from: least - window, to: most + window, distance: `${name} after` }
    : { from: -most - window, to: window - least, distance: `${name} before` };
}

function nameOfLength(length: number): string {
  const [unit, size] = UNITS.find(([, each]) => length % each === 0) ?? UNITS[3];
  return `${length / size}${unit}`;
}

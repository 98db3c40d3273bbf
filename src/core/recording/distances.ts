import type { Effect } from '../rules/rule';
import { Ms, readLength } from '../text/times';
import { LONGEST_IN_HOURS, type Offset, PERIOD_SLACK, ROUND_TIME, WINDOWS } from './offsets';

/** With the slack of a longer period, most times would be a whole number of minutes away. */
const SLACK_OF_MINUTES = 3 * Ms.Second;
/** Three times the slack, since the next recording is never quite as quick. A short period gets less. */
const WITHIN = { period: '1m', minutes: '15s' };
/** Periods of up to two hours are also counted in minutes, and past the first few in fives. */
const LONGEST_IN_MINUTES = 2 * Ms.Hour;
const AVERAGE_MONTH = 30.44 * Ms.Day;

/** A clock to count from. */
export interface Readings {
  offsetOf(time: number): Pick<Offset, 'length'> | undefined;
}

/** The rule that keeps a time at its distance from the clock, if that is a whole period, such as an hour or a month. */
export function wholeDistance({ time, length }: Pick<Offset, 'time' | 'length'>, clock: Readings): Effect | undefined {
  const distance = Math.abs(length);
  const side = Math.sign(length);
  const isReading = (moment: number, slack: number): boolean =>
    Math.abs(clock.offsetOf(moment)?.length ?? Infinity) <= slack;
  const months = Math.round(distance / AVERAGE_MONTH);
  const monthsAway = new Date(time).setUTCMonth(new Date(time).getUTCMonth() - side * months);
  if (months > 0 && isReading(monthsAway, PERIOD_SLACK))
    return atDistance(side, months % 12 === 0 ? `${months / 12}y` : `${months}mo`, WITHIN.period);
  // The nearest reading may be a later one than the period was counted from, so the count may be one more.
  const countOf = (unit: number, slack: number): number | undefined =>
    [Math.round(distance / unit), Math.ceil(distance / unit)].find(
      (count) => count > 0 && isReading(time - side * count * unit, slack),
    );
  const days = countOf(Ms.Day, PERIOD_SLACK);
  if (days) return atDistance(side, `${days}d`, WITHIN.period);
  const hours = distance < LONGEST_IN_HOURS && countOf(Ms.Hour, PERIOD_SLACK);
  if (hours) return atDistance(side, `${hours}h`, WITHIN.period);
  const unit = distance <= ROUND_TIME ? 1 : ROUND_TIME / Ms.Minute;
  const minutes = distance < LONGEST_IN_MINUTES && unit * (countOf(unit * Ms.Minute, SLACK_OF_MINUTES) ?? 0);
  return minutes ? atDistance(side, `${minutes}m`, WITHIN.minutes) : undefined;
}

/** The same for a day with no time of day. */
export function distanceInDays({ length }: Offset): Effect {
  const days = Math.ceil(length / Ms.Day);
  return atDistance(days < 0 ? -1 : 1, `${Math.abs(days)}d`, WITHIN.period);
}

/** The same for a distance that is no whole period, and that two recordings show. */
export function commonDistance(old: Offset, fresh: Offset): Effect {
  const drift = Math.abs(fresh.length - old.length);
  const within = [WITHIN.period, ...WINDOWS].find((window) => (readLength(window) ?? 0) >= 2 * (drift + Ms.Minute / 2));
  return atDistance(
    Math.sign(fresh.length),
    `${Math.round(Math.abs(fresh.length) / Ms.Minute)}m`,
    within ?? WITHIN.period,
  );
}

function atDistance(side: number, distance: string, within: string): Effect {
  return side < 0 ? { kind: 'fresh', before: distance, within } : { kind: 'fresh', after: distance, within };
}

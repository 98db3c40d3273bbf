import type { Effect } from '../rules/rule';
import { describeLength, isDayOnly, isEpoch, Ms, readLength } from '../text/times';
import { Role } from './names';

/** Times this near a recording's clock are the same moment: a test takes a while, and machines' clocks differ. */
export const SAME_MOMENT = 5 * Ms.Minute;
/** A recording and its set-up are taken to be done within a day. What is older was there before. */
export const SITTING = Ms.Day;
/** The names of times, as `Role` bits. */
export const NAMED_TIME = Role.Time | Role.Written | Role.Expiry;
/** The windows that a proposed `fresh` rule may have, narrowest first. They are few, so that files can share a rule. */
export const WINDOWS = ['10m', '1h', '6h', '2d', '30d'] as const;

/** An odd time up to a week ahead was counted from now, as an estimate is. A later one was planned. */
const SOON = 7 * Ms.Day;
/** What was updated, or expires, within two weeks is in use, and will have moved by the next recording. */
const RECENTLY = 14 * Ms.Day;
/** Tests count periods of up to a year from now, which may be a leap year. */
const YEAR = 367 * Ms.Day;
/** A certificate may be issued for ten years. An expiry past that stands for "never". */
const LONGEST_LEASE = 10 * YEAR;
/** Short periods are counted in hours and long ones in days. Any hour would make a chance match 24 times as likely. */
export const LONGEST_IN_HOURS = 2 * Ms.Day;
/** A period is counted from a moment in the test, which may be some seconds from any reading of the clock. */
export const PERIOD_SLACK = 20 * Ms.Second;
/** People choose times by five minutes. A machine's time falls on one such second in 300. */
export const ROUND_TIME = 5 * Ms.Minute;

/** How far a time is from the recording's own. */
export interface Offset {
  readonly time: number;
  /** Negative for a time before the recording. */
  readonly length: number;
  /** What told the time: `this recording's Date header`. */
  readonly source: string;
}

/** Whether a time is the moment of its recording. */
export function isNow({ length }: Offset): boolean {
  return Math.abs(length) <= SAME_MOMENT;
}

/** Whether a time is known to be from before its recording was set up. */
export function predates(offset: Offset | undefined): boolean {
  return offset !== undefined && offset.length < -SITTING;
}

/** How sure a recording's clock is. */
interface KindOfClock {
  readonly hasHttpClock: boolean;
  readonly isInferred: boolean;
}

/** An offset in plain words: `3 s from this recording's Date header`. */
export function describeOffset({ length, source }: Offset): string {
  if (Math.abs(length) < Ms.Second) return `in the same second as ${source}`;
  const relation = Math.abs(length) <= SAME_MOMENT ? 'from' : length < 0 ? 'before' : 'after';
  return `${describeLength(length)} ${relation} ${source}`;
}

/** The `fresh` effect whose window takes in some offsets twice over, since the next recording is never quite as quick. */
export function freshWithin(...offsets: readonly Offset[]): Effect | undefined {
  const distance = Math.max(...offsets.map(({ length }) => Math.abs(length)));
  const within = WINDOWS.find((window) => (readLength(window) ?? 0) >= 2 * distance);
  return within && { kind: 'fresh', within };
}

/** Whether a time at this offset, under a name with these roles, will be another at the next recording. */
export function followsClock({ time, length }: Offset, text: string, roles: number, recording: KindOfClock): boolean {
  const distance = Math.abs(length);
  // A later day was booked, and an earlier one is history.
  if (isDayOnly(text)) return !recording.isInferred && length > -Ms.Day && length <= 0;
  if (distance <= SAME_MOMENT) return true;
  const isWrite = (roles & Role.Written) !== 0;
  if (isWrite && length < -RECENTLY) return false;
  if ((roles & NAMED_TIME) === 0 && isEpoch(text)) return false;
  const expires = length > 0 && (roles & Role.Expiry) !== 0;
  // People choose round times, so one of those is a whole number of hours from another by chance.
  const isChosen = time % Ms.Minute === 0 && !expires;
  const mayBeComputed = distance < LONGEST_LEASE && (length > 0 || !isWrite) && !isChosen;
  if (mayBeComputed && isWholePeriod(distance)) return expires || distance < YEAR;
  if (recording.isInferred) return expires && distance <= RECENTLY;
  const isScheduled = time % ROUND_TIME === 0 && !isWrite;
  if (isChosen && (isScheduled || !recording.hasHttpClock)) return false;
  if (expires || (length < 0 && roles & Role.Updated)) return distance <= RECENTLY;
  return distance <= (length > 0 && recording.hasHttpClock && !isChosen ? SOON : SITTING);
}

function isWholePeriod(length: number): boolean {
  const unit = length < LONGEST_IN_HOURS ? Ms.Hour : Ms.Day;
  return Math.abs(length - Math.round(length / unit) * unit) <= PERIOD_SLACK;
}

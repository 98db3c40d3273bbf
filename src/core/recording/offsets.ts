import type { Effect } from '../rules/rule';
import { describeLength, isDayOnly, isEpoch, Ms, readLength } from '../text/times';
import { Role } from './names';
import type { Recording } from './recording';

/** Times this near a recording's clock are the same moment. */
export const SAME_MOMENT = 5 * Ms.Minute;

/** The names of times, as `Role` bits. */
export const NAMED_TIME = Role.Time | Role.Created | Role.Updated | Role.Expiry;

/** The windows that a proposed `fresh` rule may have, narrowest first. */
export const WINDOWS = ['10m', '1h', '6h', '2d', '30d'] as const;

const SOON = 7 * Ms.Day;
const RECENTLY = 14 * Ms.Day;
const YEAR = 367 * Ms.Day;
const LONGEST_LEASE = 10 * YEAR;

/** How far a time is from the recording's own. */
export interface Offset {
  readonly time: number;
  /** Negative for a time before the recording. */
  readonly length: number;
  /** What told the time: `this recording's Date header`. */
  readonly source: string;
}

/** An offset in plain words: `3 s from this recording's Date header`. */
export function describeOffset({ length, source }: Offset): string {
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
export function followsClock({ time, length }: Offset, text: string, roles: number, recording: Recording): boolean {
  const distance = Math.abs(length);
  // A later day was booked, and an earlier one is history.
  if (isDayOnly(text)) return !recording.isInferred && length > -Ms.Day && length <= 0;
  if (distance <= SAME_MOMENT) return true;
  if (length < -RECENTLY && roles & (Role.Created | Role.Updated)) return false;
  if ((roles & NAMED_TIME) === 0 && isEpoch(text)) return false;
  const expires = length > 0 && (roles & Role.Expiry) !== 0;
  // People choose round times, so one of those is a whole number of hours from another by chance.
  const isChosen = time % Ms.Minute === 0 && !expires;
  const isComputed = distance < LONGEST_LEASE && (length > 0 || (roles & (Role.Created | Role.Updated)) === 0);
  if (isComputed && !isChosen && isWhole(distance, distance < 2 * Ms.Day ? Ms.Hour : Ms.Day))
    return expires || distance < YEAR;
  if (recording.isInferred) return expires && distance <= RECENTLY;
  if (
    isChosen &&
    (!recording.hasHttpClock || (time % (5 * Ms.Minute) === 0 && (roles & (Role.Created | Role.Updated)) === 0))
  )
    return false;
  if (expires || (length < 0 && roles & Role.Updated)) return distance <= RECENTLY;
  return distance <= (length > 0 && recording.hasHttpClock && !isChosen ? SOON : Ms.Day);
}

function isWhole(length: number, unit: number): boolean {
  return Math.abs(length - Math.round(length / unit) * unit) <= 20 * Ms.Second;
}

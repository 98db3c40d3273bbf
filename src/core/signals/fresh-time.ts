import { scalarText } from '../json/value';
import { commonDistance, distanceInDays, wholeDistance } from '../recording/distances';
import type { Field } from '../recording/field';
import { Look } from '../recording/looks';
import { Role, withRole } from '../recording/names';
import {
  describeOffset,
  followsClock,
  freshWithin,
  isNow,
  NAMED_TIME,
  type Offset,
  predates,
} from '../recording/offsets';
import { isClock, type Recording } from '../recording/recording';
import { isInQuery, isInRequest, timeOf } from '../recording/surroundings';
import { hasDistance } from '../rules/distances';
import type { Effect } from '../rules/rule';
import { isDayOnly, isEpoch, Ms } from '../text/times';
import { looksRandom } from '../text/tokens';
import { type Edit, type Sign, type Signal, wholeTime } from './signal';

const ANY_TIME = { kind: 'times' } as const;
/** Tests count a few days or weeks from today. A day further ahead is taken to be written out. */
const FURTHEST_SENT_DAY = 14 * Ms.Day;
/** A test does not reach the same step at the same pace in each run, so an offset may differ by this much. */
const MOST_DRIFT = 15 * Ms.Minute;
/** Between close recordings, the drift is a share of the time between them, so that a time must have moved with them. */
const DRIFT_DIVISOR = { moment: 10, day: 2 };
/** A day more than two years back is history, such as a birthday, even if it moved by the right amount. */
const LONG_AGO = 2 * 366 * Ms.Day;

/** The longest month has three days more than the shortest, and a test takes a while. */
const MONTHS_DIFFER = 3 * Ms.Day + MOST_DRIFT;
const IN_STEP = 'it moved as far as the recording did';

/** A time that follows the recording's clock: something made or touched just now, or an expiry counted from now. */
export const freshTime: Signal = {
  kind: 'timestamp',
  summary: 'follows the time of the recording',
  names: withRole(NAMED_TIME | Role.Transparent),
  looks: Look.Time,
  restsOnClock: true,
  detect(field, recording) {
    const time = timeOf(field);
    const offset = recording.offsetOf(time);
    if (offset && followsClock(offset, field.text, field.name.roles, recording))
      return signAt(field, offset, recording);
    if (time === undefined || !field.is(Role.Expiry) || !expiresCredential(field)) return undefined;
    return { ...anyTime(field, 'it is the expiry of the credential beside it'), kind: 'expiry', isDoubtful: true };
  },
  confirm(edit) {
    const { before, after, recordings } = edit;
    const [oldTime, newTime] = [timeOf(before), timeOf(after)];
    if (oldTime === undefined || newTime === undefined) return undefined;
    const [old, fresh] = [recordings[0].offsetOf(oldTime), recordings[1].offsetOf(newTime)];
    if (old && fresh) return againstClocks(edit, old, fresh);
    const isWrite = after.is(Role.Written) && !isDayOnly(after.text) && newTime > oldTime;
    return isWrite ? anyTime(after, 'it dates a write, and moved forward') : undefined;
  },
};

/** A day soon after the recording that a request sends. Tests count such days from today, or write them out. */
export const sentDay: Signal = {
  kind: 'timestamp',
  summary: 'a day that the test may count from today',
  looks: Look.Time,
  detect(field, recording) {
    const offset = isDayOnly(field.text) && isInRequest(field) ? recording.offsetOf(timeOf(field)) : undefined;
    if (!offset || offset.length <= -Ms.Day || offset.length > FURTHEST_SENT_DAY) return undefined;
    return {
      reason: `a request sends this day, ${describeOffset(offset)}`,
      effect: distanceInDays(offset),
      isDoubtful: true,
    };
  },
};

function anyTime(field: Field, reason: string): Sign {
  return { reason, effect: ANY_TIME, ...wholeTime(field) };
}

/** The rule that keeps a time as far from the clock as it is, if it was counted from there. */
function distanceOf(field: Field, offset: Offset, recording: Recording): Effect | undefined {
  if (isDayOnly(field.text)) return distanceInDays(offset);
  const mayBeCounted = field.is(Role.Expiry) || isInRequest(field) || !isNear(field, offset);
  return mayBeCounted ? wholeDistance(offset, recording) : undefined;
}

/** Whether a time is the moment of its recording, or that of a write in its set-up. */
function isNear(field: Field, offset: Offset): boolean {
  return !isDayOnly(field.text) && (isNow(offset) || field.is(Role.Written));
}

function signAt(field: Field, offset: Offset, recording: Recording): Sign {
  const effect = distanceOf(field, offset, recording) ?? (isNear(field, offset) ? freshWithin(offset) : undefined);
  return { ...signWith(field, offset, effect ?? ANY_TIME), isDoubtful: !effect && !field.is(Role.Header) };
}

function signWith(field: Field, offset: Offset, effect: Effect, reason = describeOffset(offset)): Sign {
  const expires = offset.length > 0 && field.is(Role.Expiry) && (!isNow(offset) || hasDistance(effect));
  return { reason, effect, ...(expires && { kind: 'expiry' }), ...wholeTime(field) };
}

function againstClocks(edit: Edit, old: Offset, fresh: Offset): Sign | undefined {
  const { before, after, recordings } = edit;
  const followsNow = followsClock(fresh, after.text, after.name.roles, recordings[1]);
  const bothFollow = followsNow && followsClock(old, before.text, before.name.roles, recordings[0]);
  // A bare number that could be a time is an amount until its name says otherwise.
  if (!bothFollow && isEpoch(after.text) && !after.is(NAMED_TIME)) return undefined;
  const isInStep = movedWithClock(after, old, fresh);
  const reason = bothFollow ? describeOffset(fresh) : IN_STEP;
  const [was, is] = [distanceOf(before, old, recordings[0]), distanceOf(after, fresh, recordings[1])];
  const isSameDistance = was && is && was.after === is.after && was.before === is.before;
  if (isSameDistance && (bothFollow || isInStep)) return signWith(after, fresh, is, reason);
  // Days may be counted in another time zone, or in working days.
  if (isDayOnly(after.text)) return isInStep ? { ...anyTime(after, IN_STEP), isDoubtful: true } : undefined;
  if (was && is) {
    // Thirty days are a month in some months.
    const inMonths = [was, is].find((effect) => /(?:mo|y)$/.test(effect.after ?? effect.before ?? ''));
    return inMonths && Math.abs(fresh.length - old.length) <= MONTHS_DIFFER
      ? signWith(after, fresh, inMonths)
      : undefined;
  }
  const isRecentWrite =
    after.is(Role.Written) && [old, fresh].every((offset) => isNow(offset) || (offset.length < 0 && !predates(offset)));
  const window = !was && isNear(before, old) && isNear(after, fresh) ? freshWithin(old, fresh) : undefined;
  if (window && (bothFollow || isInStep || isRecentWrite))
    return signWith(after, fresh, window, isInStep ? reason : undefined);
  if (isInStep) return signWith(after, fresh, commonDistance(old, fresh), IN_STEP);
  const wanders = bothFollow || (followsNow && after.is(Role.Updated));
  return wanders ? { ...signWith(after, fresh, ANY_TIME), isDoubtful: (was ?? is) !== undefined } : undefined;
}

/** Whether a time moved as far as its recording's clock did. */
function movedWithClock({ text }: Field, old: Offset, fresh: Offset): boolean {
  const elapsed = Math.abs(fresh.time - fresh.length - (old.time - old.length));
  const drift = Math.abs(fresh.length - old.length);
  if (!isDayOnly(text)) return drift <= Math.min(MOST_DRIFT, elapsed / DRIFT_DIVISOR.moment);
  return drift <= Math.min(Ms.Day, elapsed / DRIFT_DIVISOR.day) && fresh.length >= -LONG_AGO;
}

/** The expiry of a credential needs no clock to be known for one that moves. */
function expiresCredential({ owner }: Field): boolean {
  return looksRandom(scalarText(owner?.member('token', 'accesstoken', 'sessiontoken', 'idtoken')));
}

/** A time whose name says that it dates the recording: a Date header, `recorded_at`, `fetchedAt`. */
export const clock: Signal = {
  kind: 'timestamp',
  summary: 'when the recording was made',
  names: withRole(Role.Clock | Role.Stamp),
  provesRecording: true,
  restsOnClock: true,
  isData: (field, recording) => !isClock(field) && !recording.hasHttpClock && recording.isSeries(field.column),
  detect(field, recording) {
    const time = timeOf(field);
    if (time === undefined) return undefined;
    const cover = wholeTime(field) ?? { effect: { kind: isDayOnly(field.text) ? 'times' : 'clock' } };
    if (isClock(field)) return { reason: 'it tells when the recording was made', byName: true, ...cover };
    // Beside a better clock, a stamp is a time like any other.
    if (recording.hasHttpClock || isDayOnly(field.text) || recording.isSeries(field.column)) return undefined;
    if (isInQuery(field) && !recording.isResponse) return undefined;
    const isOld = predates(recording.offsetOf(time));
    const reason = 'its name and value say that it tells when the data was produced';
    return { reason, byName: true, ...cover, ...(isOld && !cover.target && { effect: { kind: 'times' } }) };
  },
};

import { scalarText } from '../json/value';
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
  SITTING,
} from '../recording/offsets';
import { isClock } from '../recording/recording';
import { isInQuery, isInRequest, timeOf } from '../recording/surroundings';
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

/** A time that follows the recording's clock: something made or touched just now, or an expiry counted from now. */
export const freshTime: Signal = {
  kind: 'timestamp',
  summary: 'follows the time of the recording',
  names: withRole(NAMED_TIME | Role.Transparent),
  looks: Look.Time,
  detect(field, recording) {
    const time = timeOf(field);
    const offset = recording.offsetOf(time);
    if (offset && followsClock(offset, field.text, field.name.roles, recording)) return signAt(field, offset);
    if (time === undefined || !field.is(Role.Expiry) || !expiresCredential(field)) return undefined;
    return { ...anyTime(field, 'it is the expiry of the credential beside it'), kind: 'expiry' };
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
      effect: ANY_TIME,
      whyNoRule: 'a booked day is data; "learn" covers it if it moves with the next recording',
    };
  },
};

function anyTime(field: Field, reason: string): Sign {
  return { reason, effect: ANY_TIME, ...wholeTime(field) };
}

function signAt(field: Field, ...offsets: Offset[]): Sign {
  const offset = offsets[offsets.length - 1];
  const expires = offset.length > 0 && !isNow(offset) && field.is(Role.Expiry);
  // A time that is counted from now is always as far off. One that records a write may be of any age.
  const isNear = !isDayOnly(field.text) && (isNow(offset) || field.is(Role.Written));
  const effect = (isNear ? freshWithin(...offsets) : undefined) ?? ANY_TIME;
  return { reason: describeOffset(offset), effect, ...(expires && { kind: 'expiry' }), ...wholeTime(field) };
}

function againstClocks({ before, after, recordings }: Edit, old: Offset, fresh: Offset): Sign | undefined {
  const followsNow = followsClock(fresh, after.text, after.name.roles, recordings[1]);
  if (followsNow && followsClock(old, before.text, before.name.roles, recordings[0])) return signAt(after, old, fresh);
  // A bare number that could be a time is an amount until its name says otherwise.
  if (isEpoch(after.text) && !after.is(NAMED_TIME)) return undefined;
  const elapsed = Math.abs(fresh.time - fresh.length - (old.time - old.length));
  const drift = isDayOnly(after.text)
    ? Math.min(Ms.Day, elapsed / DRIFT_DIVISOR.day)
    : Math.min(MOST_DRIFT, elapsed / DRIFT_DIVISOR.moment);
  const isLongAgo = isDayOnly(after.text) && fresh.length < -LONG_AGO;
  if (Math.abs(fresh.length - old.length) <= drift && !isLongAgo)
    return { ...signAt(after, old, fresh), reason: 'it moved as far as the recording did' };
  const isRecent = [old, fresh].every((offset) => isNow(offset) || (offset.length < 0 && offset.length > -SITTING));
  if (isRecent && after.is(Role.Written)) return signAt(after, old, fresh);
  return followsNow && after.is(Role.Updated) ? anyTime(after, describeOffset(fresh)) : undefined;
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

import { Role, withRole } from '../recording/names';
import { predates } from '../recording/offsets';
import { isClock } from '../recording/recording';
import { isInQuery, timeOf } from '../recording/surroundings';
import { isDayOnly } from '../text/times';
import { type Signal, wholeTime } from './signal';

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

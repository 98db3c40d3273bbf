import { isDayOnly, isEpoch, Ms } from '../text/times';
import { looksRandom } from '../text/tokens';
import { describeOffset, type Offset } from './evidence/clock';
import { type Field, scalarText } from './evidence/field';
import { timeOf } from './evidence/field-times';
import { Role } from './evidence/names';
import { type Recording, isClock } from './evidence/recording';
import { byName, type Finding } from './finding';

const NAMED_TIME = Role.Time | Role.Created | Role.Updated | Role.Expiry;
const SOON = 7 * Ms.Day;
const RECENTLY = 14 * Ms.Day;
const YEAR = 367 * Ms.Day;
const LONGEST_LEASE = 10 * YEAR;

/** Times this near a recording's clock are the same moment. */
export const SAME_MOMENT = 5 * Ms.Minute;

/** A time whose name says that it dates the recording. */
export function recordingTime(field: Field, recording: Recording): Finding | undefined {
  const time = timeOf(field);
  if (time === undefined) return undefined;
  const target = wholeTime(field);
  if (isClock(field)) return { ...byName('timestamp', 'it tells when the recording was made'), target };
  const offset = recording.clock.offsetOf(time);
  const isOld = recording.hasHttpClock && offset !== undefined && offset.length < -Ms.Day;
  if (isOld || recording.isSeries(field.column) || isDayOnly(field.text)) return undefined;
  if (recording.hasHttpClock && offset)
    return { kind: 'timestamp', reason: describeOffset(offset), rule: 'mask', target };
  return { ...byName('timestamp', 'its name and value say that it tells when the data was produced'), target };
}

/** A time that follows the recording's clock. */
export function freshTime(field: Field, recording: Recording): Finding | undefined {
  const offset = recording.clock.offsetOf(timeOf(field));
  if (!offset) return undefined;
  const { roles } = field.name;
  if (!followsClock(offset, field.text, roles, recording)) return undefined;
  const kind = offset.length > SAME_MOMENT && roles & Role.Expiry ? 'expiry' : 'timestamp';
  return { kind, reason: describeOffset(offset), rule: 'mask', target: wholeTime(field) };
}

/** The expiry of a credential, which needs no clock to be known for one that moves. */
export function credentialExpiry(field: Field): Finding | undefined {
  const token = scalarText(field.owner?.member('token', 'accesstoken', 'sessiontoken', 'idtoken'));
  if (!looksRandom(token) || timeOf(field) === undefined) return undefined;
  return {
    kind: 'expiry',
    reason: 'it is the expiry of the credential beside it',
    rule: 'mask',
    target: wholeTime(field),
  };
}

/** Whether a time at this offset, under a name with these roles, will be another at the next recording. */
export function followsClock({ time, length }: Offset, text: string, roles: number, recording: Recording): boolean {
  const distance = Math.abs(length);
  if (isDayOnly(text)) return !recording.isInferred && length > -Ms.Day && length < SOON;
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
  if (isChosen && !recording.hasHttpClock) return false;
  if (expires || (length < 0 && roles & Role.Updated)) return distance <= RECENTLY;
  return distance <= (length > 0 && recording.hasHttpClock && !isChosen ? SOON : Ms.Day);
}

function wholeTime({ step, parent }: Field): Field | undefined {
  return step === 'second' ? parent : undefined;
}

function isWhole(length: number, unit: number): boolean {
  return Math.abs(length - Math.round(length / unit) * unit) <= 20 * Ms.Second;
}

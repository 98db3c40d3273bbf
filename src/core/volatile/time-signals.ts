import { describeOffset, type Offset } from './clock';
import { type Evidence, isClock, timeOf } from './evidence';
import type { Field } from './field';
import { byName, type Finding } from './finding';
import { Role } from './names';
import { isDayOnly, isEpoch, Ms } from './times';

const NAMED_TIME = Role.Time | Role.Created | Role.Updated | Role.Expiry;
const RECENT_UPDATE = 30 * Ms.Day;
const LONGEST_LEASE = 400 * Ms.Day;

/** Times this near a recording's clock are the same moment. */
export const SAME_MOMENT = 5 * Ms.Minute;

/** A time whose name says that it dates the recording. */
export function recordingTime(field: Field, evidence: Evidence): Finding | undefined {
  const time = timeOf(field);
  if (time === undefined) return undefined;
  if (isClock(field)) return byName('timestamp', 'it tells when the recording was made');
  const offset = evidence.clock.offsetOf(time);
  const isOld = evidence.hasHttpClock && offset !== undefined && offset.length < -Ms.Day;
  if (isOld || evidence.isSeries(field.shape) || isDayOnly(field.text)) return undefined;
  if (evidence.hasHttpClock && offset) return { kind: 'timestamp', reason: describeOffset(offset), rule: 'mask' };
  return byName('timestamp', 'its name and value say that it tells when the data was produced');
}

/** A time that follows the recording's clock. */
export function freshTime(field: Field, evidence: Evidence): Finding | undefined {
  const offset = evidence.clock.offsetOf(timeOf(field));
  if (!offset) return undefined;
  const whole = field.step === 'second' ? field.parent : undefined;
  const roles = (whole ?? field).name.roles;
  if (!followsClock(offset, field.text, roles, evidence)) return undefined;
  const kind = offset.length > SAME_MOMENT && roles & Role.Expiry ? 'expiry' : 'timestamp';
  return { kind, reason: describeOffset(offset), rule: 'mask', target: whole };
}

/** Whether a time at this offset, under a name with these roles, will be another at the next recording. */
export function followsClock({ length }: Offset, text: string, roles: number, { isInferred }: Evidence): boolean {
  const distance = Math.abs(length);
  if (isDayOnly(text)) return !isInferred && length > -Ms.Day && length < 7 * Ms.Day;
  if (distance <= SAME_MOMENT) return true;
  if (isEpoch(text) && (roles & NAMED_TIME) === 0) return false;
  if (length > 0 && length < LONGEST_LEASE && isWhole(length, length < 2 * Ms.Day ? Ms.Hour : Ms.Day)) return true;
  if (isInferred) return false;
  if (distance <= Ms.Day) return true;
  return distance <= RECENT_UPDATE && (roles & (length < 0 ? Role.Updated : Role.Expiry)) !== 0;
}

function isWhole(length: number, unit: number): boolean {
  return Math.abs(length - Math.round(length / unit) * unit) <= Ms.Minute;
}

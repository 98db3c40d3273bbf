import type { Column } from '../recording/column';
import type { Field } from '../recording/field';
import { isModelAnswer } from '../recording/inferred-clock';
import { Role } from '../recording/names';
import { predates } from '../recording/offsets';
import type { Recording } from '../recording/recording';
import { isExchange, isInRequest, timeIn } from '../recording/surroundings';
import { isName } from '../text/path-shapes';
import { creationOf, isNew } from './creation';
import type { Sign, Signal } from './signal';

const SETTINGS = /\b(?:settings?|config\w*|options?|preferences?|defaults?|polic(?:y|ies)|params|parameters|spec)$/;
/** Names of an object in which a response reports on itself. */
export const REPORT =
  /^(?:meta|metadata|debug|stats|diagnostics|usage|curlinfo|response|responseheader|searchinformation)$/;

/** Whether all that speaks for a sign is a name or a clock that may as well be data. */
export function isInDoubt(sign: Sign, signal: Signal, field: Field, recording: Recording): boolean {
  if (sign.isDoubtful === true) return true;
  if (signal.restsOnClock === true && recording.isClockInDoubt) return true;
  if (!sign.byName || sign.piece || sign.isDerived === true || field.is(Role.Header)) return false;
  // What a test sends is data, unless it is a clock or a nonce.
  if (isInRequest(field)) return signal.provesRecording !== true;
  const isAtClock = sign.effect.kind === 'clock' && isExchange(field.owner);
  return !isAtClock && signal.kind !== 'recorder' && !isInEnvelope(field, recording);
}

/** Whether a value is the response's own, and is not in an old record, an item of a list or a setting. */
function isInEnvelope(field: Field, recording: Recording): boolean {
  // A name that can only be about a request is about this one, even beside the members of an old record.
  const namesRequest = field.is(Role.Clock | Role.RequestId);
  let isInReport = false;
  for (let at = field.owner; at; at = at.parent) {
    if (at.column.node?.isExchange === true || isExchange(at) || isModelAnswer(at) || at.value.format === 'jwt')
      return true;
    if (at.member('headers', 'rawheaders') && at.member('status', 'statuscode')) return true;
    const creation = creationOf(at, recording);
    if (isNew(creation)) return true;
    // The events of a stream are answers in their own right.
    const isList = at.value.type === 'array' && !at.value.format && !at.is(Role.Message | Role.Header);
    if (isList || (SETTINGS.test(at.name.words) && isName(at.column.step))) return false;
    const isBody = !at.parent || at.is(Role.Wrapper);
    if (!(isBody && (namesRequest || isInReport)) && (creation !== undefined || isOldRecord(at, recording)))
      return false;
    isInReport ||= REPORT.test(at.name.plain) && !at.name.plain.startsWith('metadata');
  }
  return true;
}

/** A thing with an id, and a name or a time long before the recording. */
function isOldRecord(thing: Field, recording: Recording): boolean {
  if ((thing.memberRoles & Role.OwnId) === 0) return false;
  const isOld = ({ name }: Column, index: number): boolean =>
    (name.roles & Role.Time) !== 0 && predates(recording.offsetOf(timeIn(thing.value.child(index))));
  return thing.member('name', 'title') !== undefined || thing.members.some(isOld);
}

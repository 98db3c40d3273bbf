import { scalarText } from '../json/value';
import { fractionOf, Ms, readTime } from '../text/times';
import { looksRandom } from '../text/tokens';
import type { Field } from './field';
import type { Fields } from './fields';
import { Look } from './looks';
import { Role } from './names';
import { ROUND_TIME } from './offsets';
import { isExchange, isInQuery, isInRequest, timeOf } from './surroundings';

const UNDER_WAY = /^(?:20[12]|creating|pending|queued|accepted|provisioning|(?:create.)?in.?progress)$/i;
const EVENT =
  /^ts$|^(?:time|date)?(?:started|finished|completed|ended|sent|received|occurred|processed)(?:at|on|time|date)?$/;
const STAMPED_NAME = /[A-Za-z][_-](1[3-9]\d{8})(?:\d{3})?\b/;
/** A longer text is content, and a time in it was not put there to make a name unique. */
const LONGEST_NAME = 500;
/** One request may stamp several fields, each a little after the other. */
const ONE_WRITE = Ms.Minute;

/** A moment that stands in for a clock. */
export interface Guess {
  readonly time: number;
  readonly source: string;
  /** The fields that hold it, where it is a value of its own. */
  readonly fields: readonly Field[];
}

/** What is known of a file that has no clock. */
export interface Signs {
  readonly isResponse: boolean;
  readonly sendsData: boolean;
}

/** Whether a field's name says that it tells when something was done. */
export function isWrite(field: Field): boolean {
  if (field.is(Role.Header) || isInQuery(field)) return false;
  return field.is(Role.Written) || (field.is(Role.Time) && EVENT.test(field.name.plain));
}

/** Whether an object is a language model's answer. Where its time has been frozen, so have its ids. */
export function isModelAnswer(thing: Field | undefined): boolean {
  if (!thing || (thing.memberRoles & Role.Model) === 0 || !thing.member('model', 'modelversion')) return false;
  const created = scalarText(thing.member('created', 'createdat'));
  if (created !== '' && readTime(created) === undefined) return false;
  return thing.member('usage', 'usagemetadata', 'choices', 'done') !== undefined;
}

/** A test mostly reads what it has just written, so a response's last write stands in for its clock. */
export function lastWrite(writes: readonly Field[], signs: Signs): Guess | undefined {
  const dated = writes.map((field) => ({ field, time: timeOf(field) ?? 0 }));
  const time = Math.max(0, ...dated.map((write) => write.time));
  const last = dated.filter((write) => write.time > 0 && time - write.time < ONE_WRITE).map(({ field }) => field);
  const isPrecise = last.some(({ text }) => fractionOf(text) !== '');
  // People write round times; servers seldom do. In a file that sends data, a whole minute is likelier to be chance.
  if (!isPrecise && time % (signs.sendsData ? ROUND_TIME : Ms.Minute) === 0) return undefined;
  const isFresh = (field: Field): boolean => {
    if (isModelAnswer(field.owner) || isExchange(field.owner)) return true;
    if (!signs.isResponse) return isPrecise && isJustMade(field, last);
    return signs.sendsData || field.is(Role.Updated) || isUnderWay(field.owner);
  };
  return last.some(isFresh)
    ? { time, source: 'the newest time in this answer, which is taken for the moment of recording', fields: last }
    : undefined;
}

/** Tests make the names that they send unique with the time: `test-1714558640`. */
export function stampInRequest(fields: Fields): Guess | undefined {
  let time: number | undefined;
  fields.forEach({ wants: () => false, looks: Look.Pieces }, (field) => {
    if (time !== undefined || field.text.length > LONGEST_NAME || field.is(Role.Header | Role.OwnId | Role.NamedId))
      return;
    const stamp = STAMPED_NAME.exec(field.text)?.[1];
    if (stamp !== undefined && isInRequest(field)) time = readTime(stamp);
  });
  return time === undefined ? undefined : { time, source: 'the time in a name that the test made up', fields: [] };
}

/** Whether an object, or the answer that holds it, says that it is being made just now, or only for a test. */
function isUnderWay(field: Field | undefined): boolean {
  if (!field) return false;
  if (field.member('livemode')?.text() === 'false' || scalarText(field.member('mode')) === 'test') return true;
  const status = scalarText(
    field.member('status', 'state', 'statuscode', 'provisioningstate', `${field.name.plain}status`),
  );
  return UNDER_WAY.test(status) || (field.is(Role.Wrapper) && isUnderWay(field.owner));
}

/** The answer to a create, saved bare: one object with a generated id, never updated since it was made. */
function isJustMade(update: Field, last: readonly Field[]): boolean {
  const { owner, column } = update;
  if (!owner || !update.is(Role.Updated) || column.inList || owner.parent?.parent) return false;
  const id = scalarText(owner.member('id', 'uuid', 'uid'));
  const isGenerated = looksRandom(id) || /^[a-z]\w+\/[\w/-]*\d[\w-]*$/.test(scalarText(owner.member('name')));
  return isGenerated && last.some((field) => field.column.parent === owner.column && field.is(Role.Created));
}

import type { Value } from '../json/value';
import { timeInId } from '../text/id-times';
import { isDayOnly, Ms, readTime } from '../text/times';
import { isPlausibleId, isScrubbed, looksRandom } from '../text/tokens';
import { describeOffset, type Offset } from './evidence/clock';
import { type Field, memberOf, MOST_MEMBERS, scalarText } from './evidence/field';
import { timeIn } from './evidence/field-times';
import { classify, type Name, Role } from './evidence/names';
import type { Recording } from './evidence/recording';
import { byName, type Finding } from './finding';
import { SAME_MOMENT } from './time-signals';

const VERSION = /etag$|^(?:rev|revision|resourceversion)$/;

/** An id that its name ties to one request. */
export function requestId(field: Field): Finding | undefined {
  const { text } = field;
  const isCounter = /^\d{1,5}$/.test(text);
  if (isCounter || !isPlausibleId(text)) return undefined;
  // `pull_request_id` and its like name a lasting thing, which people call a request.
  if (/(?:pull|merge|change|service|support|friend|payment|signature|feature|spot\w*)request/.test(field.name.plain))
    return undefined;
  return byName('request-id', 'its name and value are those of a request or trace id');
}

/** The id of something that was made during the recording. */
export function createdId(field: Field, recording: Recording): Finding | undefined {
  const { parent } = field;
  const why = parent && whyNew(parent, recording);
  if (!parent || why === undefined || !isOwnId(field, parent) || !isGeneratedId(field)) return undefined;
  return { kind: 'created-id', reason: `it is the id of something new: ${why}`, rule: 'ids' };
}

/** An id that carries the time at which it was made. */
export function timedId(field: Field, { clock }: Recording): Finding | undefined {
  const offset = clock.offsetOf(timeInId(field.text));
  if (!offset || Math.abs(offset.length) > Ms.Hour) return undefined;
  return { kind: 'created-id', reason: `the time inside this id is ${describeOffset(offset)}`, rule: 'ids' };
}

/** A generated property of something that was just made, or the version of something that was just updated. */
export function createdAttribute(field: Field, recording: Recording): Finding | undefined {
  const { parent, text } = field;
  const created = parent && creationOf(parent, recording);
  const offset = created ?? (parent && VERSION.test(field.name.plain) ? updateOf(parent, recording) : undefined);
  if (!offset || !(looksRandom(text) || (/^[\d.]{6,}$/.test(text) && !isScrubbed(text)))) return undefined;
  const what = created ? 'new, created' : 'updated';
  const reason = `it was generated for something ${what} ${describeOffset(offset)}`;
  return { kind: 'created-attribute', reason, rule: text.length <= 100 && /^[\w-]+$/.test(text) ? 'ids' : 'mask' };
}

/** `id`, or `KeyId` in a `Key`. `owner_id` names something else, which may be old. */
function isOwnId(field: Field, parent: Field): boolean {
  if (field.is(Role.OwnId)) return true;
  const thing = field.name.plain.replace(/(?:uu|gu|u)?id$/, '');
  return (
    thing.length > 2 && parent.name.plain.replace(/(?:s|list|metadata|description|info|summary)$/, '').endsWith(thing)
  );
}

function isGeneratedId({ text, value }: Field): boolean {
  if (value.type === 'number' || /^\d+$/.test(text)) return text.length > 1 && !/^-|^10+$|^(\d)\1{4,}$/.test(text);
  // A path or a slug is made of names that the test chose.
  return (
    text.length <= 200 &&
    !/^\/|:\/\/|\s/.test(text) &&
    (looksRandom(text) || (/\d{3}/.test(text) && isPlausibleId(text)))
  );
}

function whyNew(thing: Field, recording: Recording): string | undefined {
  const offset = creationOf(thing, recording);
  if (offset) return `it was created ${describeOffset(offset)}`;
  return thing.is(Role.Wrapper) && isAnswerToCreate(thing) ? 'the server answered 201 Created' : undefined;
}

/** How near the clock an object was created, if it was during the recording or its set-up. */
function creationOf({ value, members, memberRoles }: Field, { clock, isInferred }: Recording): Offset | undefined {
  if (!clock.isKnown || (memberRoles & (Role.Created | Role.Description)) === 0) return undefined;
  const offset = clock.offsetOf(creationTime(value, (index) => members[index].name, 2));
  return offset && Math.abs(offset.length) <= (isInferred ? SAME_MOMENT : Ms.Day) ? offset : undefined;
}

function updateOf({ value, members }: Field, { clock }: Recording): Offset | undefined {
  const index = members.findIndex(({ name }) => name.roles & Role.Updated && name.roles & Role.Time);
  const offset = index < 0 ? undefined : clock.offsetOf(timeIn(value.child(index)));
  return offset && Math.abs(offset.length) <= SAME_MOMENT ? offset : undefined;
}

/** An object's own creation time, or else the one in a member that describes it, such as `metadata`. */
function creationTime(thing: Value, nameAt: (index: number) => Name, levels: number): number | undefined {
  let described: number | undefined;
  for (let index = 0, { size } = thing; index < size; index++) {
    const { plain, roles } = nameAt(index);
    if ((roles & (Role.Created | Role.Description)) === 0) continue;
    const member = thing.child(index);
    const own = roles & Role.Created && !isDayOnly(scalarText(member)) ? timeIn(member) : undefined;
    if (own !== undefined) return own;
    if (!(roles & Role.Description) || levels === 0 || member.type !== 'object' || member.size > MOST_MEMBERS) continue;
    described ??=
      plain === 'committer'
        ? readTime(scalarText(memberOf(member, 'date')))
        : creationTime(member, (at) => classify(member.key(at)), levels - 1);
  }
  return described;
}

/** Whether an object is the body of a response whose status is 201. */
function isAnswerToCreate(body: Field): boolean {
  const { parent: holder, step, name } = body;
  if (!holder || typeof step === 'number' || !body.is(Role.Wrapper) || name.plain.startsWith('req')) return false;
  const status = holder.member('status', 'statuscode');
  if (!status) return isAnswerToCreate(holder);
  // Beside a `response`, a `body` is the request's.
  return (
    !(name.plain === 'body' && holder.member('response')) && scalarText(memberOf(status, 'code') ?? status) === '201'
  );
}

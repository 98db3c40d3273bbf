import { memberOf, scalarText } from '../json/value';
import type { Field } from '../recording/field';
import { Look } from '../recording/looks';
import { type Name, Role } from '../recording/names';
import { describeOffset, predates } from '../recording/offsets';
import type { Recording } from '../recording/recording';
import { isHandedOn } from '../recording/requests';
import { exchangeAround } from '../recording/surroundings';
import { timeInId } from '../text/id-forms';
import { runsOf } from '../text/runs';
import { Ms } from '../text/times';
import { hasRandomCase, isAddress, isPlausibleId, looksGenerated, looksRandom } from '../text/tokens';
import { coverOfId, creationOf, creationsOf, isNew, LONGEST_TOKEN, TOKEN_TEXT } from './creation';
import type { Sign, Signal } from './signal';

/** A name that ends in a word for an id, or that runs a word of four letters or more into `uuid`. */
const ID_NAME = /(?:\b(?:ids?|uu?ids?|guid|ulid|oid|sid|arn|cursor)|[a-z]{4}uuid)$/;
/** Any hex digits spell some time, so only one this near the clock shows that an id holds a time. */
const NEAR_CLOCK = Ms.Hour;
/** Many names end in the same letter or two by chance. */
const SHORTEST_THING = 3;
/** Numbers that people write: one digit, a negative, a power of ten, or the same digit five times or more. */
const CHOSEN_NUMBER = /^\d$|^-|^10+$|^(\d)\1{4,}$/;
/** A shorter number that changed may as well be a code or a setting. */
const SERIAL = /^\d{5,}$/;
const IDS = { kind: 'ids' } as const;

/** The id of something that was made during the recording. */
export const createdId: Signal = {
  kind: 'created-id',
  summary: 'id of something made during the recording',
  restsOnClock: true,
  findsIds: () => true,
  names: (name) => (name.roles & Role.Header) === 0 && namesAnId(name),
  looks: Look.Time,
  // Another id of something old is another record.
  isData: (field, recording) => isOwnId(field) && isOld(field, recording),
  detect(field, recording) {
    const own = isOwnId(field) && mayBeMade(field, recording) ? idOfNew(field, recording) : undefined;
    const offset = own ? undefined : recording.offsetOf(timeInId(field.text));
    if (!offset || Math.abs(offset.length) > NEAR_CLOCK) return own;
    return { reason: `the time inside this id is ${describeOffset(offset)}`, effect: IDS };
  },
  confirm(edit) {
    const { before, after, texts, recordings } = edit;
    const isOwn = isOwnId(after);
    const creations = isOwn ? creationsOf(edit) : undefined;
    if (
      creations?.every((creation) => creation !== undefined) &&
      mayBeMade(before, recordings[0]) &&
      mayBeMade(after, recordings[1])
    )
      return { reason: 'it is the id of something new in both recordings', ...coverOfId(after, ...creations) };
    if (!namesAnId(after.name) || !isNewId(...texts)) return undefined;
    // One id that became another may be a different owner or account. Only the answer's own id speaks for itself.
    const isOfAnswer = isOwn && (after.parent?.is(Role.Wrapper) === true || !after.parent?.parent);
    const reason = 'it went from one generated id to another';
    const isCursor = after.name.words.endsWith('cursor') && isHandedOn(after, recordings[1]);
    return { reason, effect: IDS, ...(!isOfAnswer && !isCursor && { strength: 'single' }) };
  },
};

function namesAnId({ words, roles }: Name): boolean {
  return (roles & (Role.OwnId | Role.NamedId)) !== 0 || ID_NAME.test(words);
}

/** `id`, or `KeyId` in a `Key`. `owner_id` names something else, which may be old. */
function isOwnId(field: Field): boolean {
  if (field.is(Role.OwnId)) return true;
  const thing = field.is(Role.NamedId) ? field.name.plain.replace(/(?:uu|gu|u)?id$/, '') : '';
  const holder = field.parent?.name.plain.replace(/(?:s|list|metadata|description|info|summary)$/, '') ?? '';
  return thing.length >= SHORTEST_THING && holder.endsWith(thing);
}

function isOld({ parent }: Field, recording: Recording): boolean {
  return predates(creationOf(parent, recording)?.offset) && !(parent && isAnswerToCreate(parent));
}

/** An id that looks like nothing much is still the server's, if a create gave it and a later request sends it. */
function mayBeMade(field: Field, recording: Recording): boolean {
  return isGeneratedId(field) || (/^[\w-]*\d[\w-]*$/.test(field.text) && isMadeAndUsed(field, recording));
}

function isMadeAndUsed(id: Field, recording: Recording): boolean {
  const isOfAnswer = id.parent?.is(Role.Wrapper) === true && !id.column.inBodyList;
  return isOfAnswer && exchangeAround(id, recording)?.method === 'POST' && isHandedOn(id, recording);
}

function isGeneratedId({ text, value }: Field): boolean {
  if (value.type === 'number' || /^\d+$/.test(text)) return !CHOSEN_NUMBER.test(text);
  // A path or a slug is made of names that the test chose.
  if (text.length > LONGEST_TOKEN || /^\/|:\/\/|\s/.test(text)) return false;
  // One or two digits in a word are a version, or part of an example: `user-1`.
  const isNumbered = /\d{3}/.test(text) && isPlausibleId(text);
  return looksRandom(text) || isNumbered || hasRandomCase(text.replace(/^[A-Za-z]+_|[_-]/g, ''));
}

function idOfNew(field: Field, recording: Recording): Sign | undefined {
  const { parent } = field;
  const creation = creationOf(parent, recording);
  const reason = 'it is the id of something new';
  if (isNew(creation))
    return { reason: `${reason}: it was created ${describeOffset(creation.offset)}`, ...coverOfId(field, creation) };
  if (parent && isAnswerToCreate(parent)) return { reason: `${reason}: the server answered 201 Created`, effect: IDS };
  if (creation || !isMadeAndUsed(field, recording)) return undefined;
  return { reason: `${reason}: a POST gave it, and a later request sends it`, effect: IDS };
}

/** Whether an object is the body of a response whose status is 201. */
function isAnswerToCreate(body: Field): boolean {
  const { parent: holder, step, name } = body;
  if (!holder || typeof step === 'number' || !body.is(Role.Wrapper) || name.plain.startsWith('req')) return false;
  const status = holder.member('status', 'statuscode');
  if (!status) return isAnswerToCreate(holder);
  // Beside a `response`, a `body` is the request's.
  const code = scalarText(memberOf(status, 'code') ?? status);
  return !(name.plain === 'body' && holder.member('response')) && /^201\b/.test(code);
}

function isNewId(before: string, after: string): boolean {
  if (/\s/.test(before + after) || isAddress(after)) return false;
  if (/^\d+$/.test(before + after)) return SERIAL.test(before) && SERIAL.test(after);
  return [before, after].every(isOpaque) || runsOf(before, after).every((run) => isRenewed(run.before, run.after));
}

function isRenewed(...texts: string[]): boolean {
  if (texts.every((text) => SERIAL.test(text))) return true;
  const areTokens = texts.every((text) => TOKEN_TEXT.test(text) && /\d|.[A-Z]/.test(text));
  return areTokens && texts.some((text) => looksGenerated(text) || hasRandomCase(text));
}

/**
 * Some ids are a few words and a number in base64, which is too orderly to look random. The lengths keep plain words
 * out, and one change of case would let in any name in camel case.
 */
function isOpaque(id: string): boolean {
  if (/^[A-Za-z]{1,6}_[\w-]{8,}$/.test(id)) return (id.match(/[a-z\d][A-Z]|[A-Z]{2}[a-z\d]/g)?.length ?? 0) >= 2;
  return /^[A-Za-z\d+/]{12,}={0,2}$/.test(id) && /^[ -~]*\d[ -~]*$/.test(Buffer.from(id, 'base64').toString('latin1'));
}

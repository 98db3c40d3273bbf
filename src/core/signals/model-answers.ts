import { readTime } from '../text/times';
import { looksRandom } from '../text/tokens';
import { type Field, scalarText } from './evidence/field';
import { Role } from './evidence/names';
import { byName, type Finding } from './finding';

const PART_ID = /^(?:(?:tool)?call|tooluse|item|response|generation)?id$/;
const TOOL_CALL = /^(?:call|toolu)_/;

/** Whether an object is a language model's answer. Where its time has been frozen, so have its ids. */
export function isModelAnswer(thing: Field | undefined): boolean {
  if (!thing || (thing.memberRoles & Role.Model) === 0 || !thing.member('model', 'modelversion')) return false;
  const created = scalarText(thing.member('created', 'createdat'));
  return (
    thing.member('usage', 'usagemetadata', 'choices', 'done') !== undefined &&
    (created === '' || readTime(created) !== undefined)
  );
}

/** The time at which a model's answer says it was made. */
export function answerTime(field: Field): Finding | undefined {
  if (!isModelAnswer(field.parent) || readTime(field.text) === undefined) return undefined;
  return { kind: 'timestamp', reason: "it dates a model's answer, which is made for each request", rule: 'mask' };
}

/** The id of a model's answer, or of a message or tool call in it. */
export function answerId(field: Field): Finding | undefined {
  const { parent } = field;
  if (!parent || field.value.type !== 'string') return undefined;
  const isToolCall = (parent.memberRoles & Role.Model) !== 0 && TOOL_CALL.test(field.text);
  if (!(isToolCall || isInAnswer(parent)) || !PART_ID.test(field.name.plain)) return undefined;
  // A server that runs a model locally counts its answers: `chatcmpl-417`.
  if (!looksRandom(field.text) && !(isModelAnswer(parent) && /^\w+-\w*\d{3}/.test(field.text))) return undefined;
  return { kind: 'created-id', reason: "it is an id in a model's answer, which is made for each request", rule: 'ids' };
}

/** The seal on a model's reasoning. */
export function answerSignature(field: Field): Finding | undefined {
  const isSeal = field.name.plain.endsWith('signature') && isInAnswer(field.parent) && looksRandom(field.text);
  return isSeal ? byName('token', "it signs a model's answer, which is made for each request") : undefined;
}

function isInAnswer(field: Field | undefined): boolean {
  return field !== undefined && (isModelAnswer(field) || isInAnswer(field.parent));
}

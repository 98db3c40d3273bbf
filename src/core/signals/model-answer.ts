import type { Field } from '../recording/field';
import { isModelAnswer } from '../recording/inferred-clock';
import { Role, withRole } from '../recording/names';
import { isNow } from '../recording/offsets';
import { readTime } from '../text/times';
import { looksRandom } from '../text/tokens';
import { masked, type Sign, type Signal } from './signal';

const PART_ID = /^(?:(?:tool)?call|tooluse|item|response|generation)?id$/;
const TOOL_CALL = /^(?:call|toolu)_/;
/** A server that runs a model locally numbers its answers: `chatcmpl-417`. A digit or two is a made-up example. */
const COUNTED = /^\w+-\w*\d{3}/;
const WHY = "a model's answer, which is made for each request";

/** The ids, time and seal of a language model's answer. */
export const modelAnswer: Signal = {
  kind: 'created-id',
  summary: "made for each of a model's answers",
  findsIds: ({ roles }) => (roles & Role.Created) === 0,
  names: withRole(Role.OwnId | Role.NamedId | Role.Created | Role.Model),
  provesRecording: true,
  detect(field, recording) {
    const { parent, name, text } = field;
    if (!parent) return undefined;
    if (field.is(Role.Created)) {
      const time = isModelAnswer(parent) ? readTime(text) : undefined;
      const offset = recording.hasHttpClock ? recording.offsetOf(time) : undefined;
      // Where the clock shows it to be fresh, the rule can say so.
      if (time === undefined || (offset && isNow(offset))) return undefined;
      return { kind: 'timestamp', reason: `it dates ${WHY}`, effect: { kind: 'times' } };
    }
    if (name.plain.endsWith('signature'))
      return isInAnswer(parent) && looksRandom(text) ? { ...masked(`it signs ${WHY}`), kind: 'token' } : undefined;
    return PART_ID.test(name.plain) && field.value.type === 'string' ? idIn(parent, text) : undefined;
  },
};

function idIn(parent: Field, text: string): Sign | undefined {
  const isToolCall = (parent.memberRoles & Role.Model) !== 0 && TOOL_CALL.test(text);
  if (!isToolCall && !isInAnswer(parent)) return undefined;
  if (!looksRandom(text) && !(isModelAnswer(parent) && COUNTED.test(text))) return undefined;
  return { reason: `it is an id in ${WHY}`, effect: { kind: 'ids' } };
}

function isInAnswer(field: Field | undefined): boolean {
  return field !== undefined && (isModelAnswer(field) || isInAnswer(field.parent));
}

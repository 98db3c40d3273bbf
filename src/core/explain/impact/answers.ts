import { childrenOf, isContainer, memberOf, scalarText, type Value } from '../../json/value';
import { isStreamFormat } from '../../rules/streams/event';
import type { ChangeCause } from './causes';

/** Media types whose bodies a client parses. A picture or a page may be XML too, and is no such body. */
const STRUCTURED = /json|(?<!svg\+|xhtml\+)xml|proto|grpc|event-?stream|msgpack|cbor|avro|thrift|bson/;
const ERROR_WORD = /^(?:error|fail(?:ed|ure)?)$|(?:[._]error|Exception|\.failed)$/i;
const XML_ERROR = /^(?:\w+:)?(?:Errors?|ErrorResponse|Fault)$/;
const LAST_EVENT = /^\[DONE\]$|(?:^|[._-]|[a-z](?=[A-Z]))(?:stop|done|completed?|end|finish(?:ed)?)$/i;
/** These end a part of an answer, and others follow them. */
const PART_EVENT = /block|part|item|text|arguments|call/i;
const REASON_TO_END = /^(?:finish|stop|done)_?reason$/i;
/** A reason to end stands in the event, its data, a list of choices or one of those. */
const DEEPEST_REASON = 4;

/** What became of a whole answer. */
export interface Failure {
  readonly cause: ChangeCause;
  readonly title: string;
  readonly why: string;
}

/** How an answer failed as a whole, if it did, from its opened bodies before and after. Something in them has changed. */
export function failureOf(before: readonly Value[], after: readonly Value[], mediaType: string): Failure | undefined {
  const [old, fresh] = [before, after].map((bodies) => bodies.filter((body) => !isEmpty(body)));
  if (old.length === 0) return undefined;
  if (fresh.length === 0) return { cause: 'body-lost', title: 'body lost', why: 'it had a body, and has none now' };
  if (fresh.some(isError) && !old.some(isError))
    return {
      cause: 'now-error',
      title: 'now an error',
      why: 'it reports an error under a status of success, and did not before',
    };
  if (old.some(reachesItsEnd) && !fresh.some(reachesItsEnd) && fresh.every(isStream))
    return { cause: 'body-lost', title: 'stream cut short', why: 'its stream had a last event, and has none now' };
  const isShut = (body: Value): boolean =>
    body.type === 'string' &&
    (mediaType === '' ? /^\s*\{\s*"/.test(body.text()) : STRUCTURED.test(mediaType)) &&
    !isJsonScalar(body.text());
  return [...old, ...fresh].some(isShut)
    ? {
        cause: 'unreadable',
        title: 'unreadable body changed',
        why: 'it cannot be opened, so any change may be a break',
      }
    : undefined;
}

function isEmpty(body: Value): boolean {
  return body.type === 'null' || (body.type === 'string' && /^\s*(?:null\s*)?$/.test(body.text()));
}

function isJsonScalar(text: string): boolean {
  return /^\s*(?:true|false|-?\d[\d.eE+-]*|"[^\n]*")\s*$/.test(text);
}

function isStream({ format }: Value): boolean {
  return isStreamFormat(format);
}

function isError(body: Value): boolean {
  if (body.type === 'array')
    return (
      (isStream(body) || memberOf(body.size > 0 ? body.child(0) : undefined, 'jsonrpc') !== undefined) &&
      childrenOf(body).some(isErrorEvent)
    );
  if (body.type !== 'object') return false;
  if (body.format === 'xml') return childrenOf(body).some((_, index) => XML_ERROR.test(body.key(index)));
  const says = (name: string, pattern: RegExp): boolean => {
    const member = memberOf(body, name);
    return member !== undefined && !isContainer(member) && pattern.test(member.text());
  };
  const isSet = (member: Value | undefined): boolean =>
    member !== undefined &&
    (isContainer(member) ? member.size > 0 : !/^(?:|null|false|0|none|ok)$/i.test(member.text()));
  return (
    ['error', 'errors', 'Error', 'Errors'].some((name) => isSet(memberOf(body, name))) ||
    ['ok', 'success'].some((name) => says(name, /^false$/)) ||
    ['type', 'object', 'event'].some((name) => says(name, ERROR_WORD)) ||
    // A job or a payment may have failed in an answer that did not.
    says('status', /^error$/i)
  );
}

function isErrorEvent(event: Value): boolean {
  const data = memberOf(event, 'data');
  return isError(event) || (data?.type === 'object' && isError(data));
}

function reachesItsEnd(stream: Value): boolean {
  return isStream(stream) && stream.format !== 'unfinished-events' && childrenOf(stream).some(isLastEvent);
}

function isLastEvent(event: Value): boolean {
  const data = memberOf(event, 'data') ?? event;
  const names = [memberOf(event, 'event'), memberOf(data, 'type'), data].map(scalarText);
  if (names.some((name) => LAST_EVENT.test(name) && !PART_EVENT.test(name))) return true;
  return memberOf(data, 'done')?.text() === 'true' || givesReason(event, DEEPEST_REASON);
}

function givesReason(value: Value, levels: number): boolean {
  return (
    levels > 0 &&
    childrenOf(value).some((child, index) =>
      value.type === 'object' && REASON_TO_END.test(value.key(index))
        ? scalarText(child) !== ''
        : givesReason(child, levels - 1),
    )
  );
}

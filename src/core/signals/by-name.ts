import type { Field } from '../recording/field';
import { type Name, named, Role, UNIT_WORDS as UNIT } from '../recording/names';
import { isSentFirst } from '../recording/requests';
import { isPlausibleId, isScrubbed, looksRandom, wordPattern } from '../text/tokens';
import { isAmount } from './duration';
import { masked, piecesNamed, type Signal } from './signal';

/** A signal that goes by names alone: a value that `fits` under one of its names is masked, for one `reason`. */
interface Row extends Omit<Signal, 'detect'> {
  readonly reason: string;
  readonly fits: (field: Field) => boolean;
}

/** `pull_request_id` and its like name a lasting thing, which people call a request. */
const LASTING_REQUEST = /(?:pull|merge|change|service|support|friend|payment|signature|feature|spot\w*)request/;
/** A number of five digits or fewer may count a client's own calls, and start over at each run. */
const CALL_COUNT = /^\d{1,5}$/;
const MAY_HOLD_ID = /(?:request|trace|correlation)[ _-]?id/i;
/** Headers whose values look random but name lasting things, or follow content that is guarded anyway. */
const LASTING_HEADER = new RegExp(
  'md5|sha|crc|hash|digest|checksum|key|token|secret|auth|etag|match|cookie|' +
    'version|revision|commit|build|release|policy|' +
    'account|org|tenant|subscription|project|client|user|app|customer|workspace|team|owner|site|zone|cluster|' +
    'device|install|bucket|context|group|region|' +
    'content|location|link|url|uri|host|origin|referer|path|name|meta|accept|scope|target',
);
/** With no name to vouch for it, a value must be as long as a 64-bit id in hex. */
const SHORTEST_RANDOM_HEADER = 16;

/** An id that its name ties to one request. */
export const requestId = signalOf({
  kind: 'request-id',
  summary: 'new for each request',
  reason: 'its name and value are those of a request or trace id',
  names: (name) => isRequestId(name) || name.plain === 'hostid' || name.plain === 'messageid',
  provesRecording: true,
  isPassedOn: true,
  isBlank: ({ text, name }) => isRequestId(name) && (text === '' || isScrubbed(text)),
  fits({ text, name, owner }) {
    // SOAP gives each message a URN, and S3 names the host beside the request.
    if (name.plain === 'messageid') return /^(?:urn:)?uuid:/.test(text);
    if (name.plain === 'hostid') return owner?.member('requestid') !== undefined && looksRandom(text);
    return isPlausibleId(text) && !CALL_COUNT.test(text);
  },
  detectPieces: ({ text }, recording) =>
    MAY_HOLD_ID.test(text) && recording.isRecorded
      ? piecesNamed(text, isRequestId, 'it holds a request or trace id')
      : [],
});

/** How long an answer has been in a cache. A header that says 0 comes from the origin, and will again. */
export const cacheAge = signalOf({
  kind: 'cache-age',
  summary: 'time spent in a cache',
  reason: 'it counts the time since the answer was made',
  names: named(
    wordPattern(`^cache age( ${UNIT})?$|^age ${UNIT}$|^up time( ${UNIT})?$`),
    wordPattern('^(x )?(cache )?age$'),
  ),
  isBlank: ({ text }) => text === '0' || text === '-1',
  fits: (field) => isAmount(field.text) || (field.text === '0' && !field.is(Role.Header)),
});

/** A header that we do not know by name, with a value that is made for each request. */
export const randomHeader = signalOf({
  kind: 'request-id',
  summary: 'new for each request',
  reason: 'it is a header with a random value',
  names: ({ roles, plain }) => (roles & Role.Header) !== 0 && !LASTING_HEADER.test(plain),
  isPassedOn: true,
  // A header may only repeat what the test asked for, such as a model's name.
  isData: (field, recording) =>
    field.column.part === 'responseHeaders' &&
    !field.is(Role.RequestId) &&
    looksRandom(field.text) &&
    isSentFirst(field, recording),
  fits({ name, text }) {
    if (text.length < SHORTEST_RANDOM_HEADER) return false;
    const token = /^report(?:to|ingendpoints)$/.test(name.plain) ? /[?&]\w+=([\w%]+)/ : /^([\w+/=:.|-]+)$/;
    return looksRandom(token.exec(text)?.[1] ?? '');
  },
});

function signalOf({ reason, fits, ...signal }: Row): Signal {
  return { ...signal, detect: (field) => (fits(field) ? masked(reason) : undefined) };
}

function isRequestId({ roles, plain }: Name): boolean {
  return (roles & Role.RequestId) !== 0 && !LASTING_REQUEST.test(plain);
}

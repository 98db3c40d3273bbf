import { childrenOf } from '../json/value';
import { Ms, readTime } from '../text/times';
import { isScrubbed, looksRandom } from '../text/tokens';
import { isExchange } from './evidence/exchange';
import { type Field, scalarText } from './evidence/field';
import { Role } from './evidence/names';
import type { Recording } from './evidence/recording';
import { byName, type Finding } from './finding';
import { followsClock } from './time-signals';

const AMOUNT = /^(?:\d+(?:\.\d+)?(?:e-\d+)? ?(?:[mµun]?s|m|secs?|seconds)?){1,2}$|^\d\d:\d\d:\d\d\.\d+$/;
const TIMING_LIST = /\bdur=[\d.]*[1-9]|^S\d{10}\.|^[tD]=\d/;
const MEDIA = [
  'title',
  'artist',
  'artists',
  'album',
  'tracknumber',
  'previewurl',
  'codec',
  'bitrate',
  'width',
  'aspectratio',
  'easing',
];
const REPORT = /^(?:meta|metadata|debug|stats|diagnostics|usage|curlinfo|response|responseheader|searchinformation)$/;
/** Headers whose values look random but name lasting things, or follow content that is guarded anyway. */
const LASTING_HEADER = new RegExp(
  'md5|sha|crc|hash|digest|checksum|key|token|secret|auth|etag|match|cookie|' +
    'version|revision|commit|build|release|policy|' +
    'account|org|tenant|subscription|project|client|user|app|customer|workspace|team|owner|site|zone|cluster|' +
    'device|install|bucket|context|group|region|' +
    'content|location|link|url|uri|host|origin|referer|path|name|meta|accept|scope|target',
);
/** Headers that set a length of time, and measure none. */
const SET_LENGTH = /lease|content|max|retry|session|cache|expir|ttl|life|timeout/;
const SHORT_WAIT = /^[\d.]+m?s$/;

/** How long the request took. */
export function duration(field: Field, recording: Recording): Finding | undefined {
  const { text } = field;
  const isHeader = field.is(Role.Header);
  const isMeasured = isAmount(text) && readTime(text) === undefined;
  if (!(isMeasured || (isHeader && TIMING_LIST.test(text)))) return undefined;
  if (isHeader && SET_LENGTH.test(field.name.plain)) return undefined;
  if (!isHeader && (field.owner?.member(...MEDIA) || !(field.is(Role.Duration) || timesRequest(field, recording))))
    return undefined;
  return byName('duration', 'its name and value are those of a measured duration');
}

/** One phase of a request, as a recorder timed it. */
export function timing(field: Field): Finding | undefined {
  const { parent } = field;
  if (!parent?.is(Role.Timings) || field.value.type !== 'number' || !isAmount(field.text)) return undefined;
  if (!parent.member('wait', 'onload', 'firstbyte', 'total')) return undefined;
  return byName('duration', 'the recorder measured it during the request');
}

/** How long an answer has been in a cache. A header that says 0 comes from the origin, and will again. */
export function cacheAge(field: Field): Finding | undefined {
  const counts = isAmount(field.text) || (field.text === '0' && !field.is(Role.Header));
  return counts ? byName('cache-age', 'it counts the time since the answer was made') : undefined;
}

/** What is left of a rate limit, or when it starts over. The limit itself holds still. */
export function rateLimit(field: Field, recording: Recording): Finding | undefined {
  const { text, name, owner } = field;
  if (!/^\d|=\d| GMT$/.test(text.slice(0, 40)) || isScrubbed(text)) return undefined;
  // A fixed wait, and a bucket that is full again at each call, come back the same.
  if (name.plain === 'retryafter' ? /^[12]$|[05]$/.test(text) : /remaining./.test(name.plain) && text.endsWith('99'))
    return undefined;
  if (text.startsWith('1/') || refillsAtOnce(field, recording)) return undefined;
  const isBare = /^(?:remaining|used|reset)$/.test(name.plain);
  if (isBare && !(owner?.member('limit') && owner.member('remaining') && owner.member('reset'))) return undefined;
  return byName('rate-limit', 'it counts requests against a rate limit, or tells when the count starts over');
}

/** An entity tag, unless something shows that its content holds still. */
export function etag(field: Field, recording: Recording): Finding | undefined {
  const { text, owner } = field;
  if (!looksRandom(text) || isContentHash(field)) return undefined;
  const modified = scalarText(owner?.member('lastmodified'));
  if (modified === '' && recording.onlyReads && !variesByCaller(owner)) return undefined;
  const offset = recording.clock.offsetOf(readTime(modified));
  if (modified !== '' && !(offset && followsClock(offset, modified, Role.Updated, recording))) return undefined;
  return { kind: 'etag', reason: 'it changes with any byte of the response, noise included', rule: 'mask' };
}

/** Object stores tag an object with the MD5 of its bytes, which a recording may not hold. */
export function isContentHash({ text, owner }: Field): boolean {
  return /^"[\da-f]{32}"$/.test(text) && owner?.member('xamzrequestid', 'xgooghash', 'xossrequestid') !== undefined;
}

/** The name of one machine among many. */
export function server({ name, text }: Field): Finding | undefined {
  if (name.plain === 'host' || name.plain.includes('forwarded') || isScrubbed(text)) return undefined;
  const namesOne = name.plain === 'via' || name.plain === 'server' ? looksRandom(text) : /\d/.test(text);
  return namesOne ? byName('server', 'it names the machine that happened to answer') : undefined;
}

/** A header that we do not know by name, with a value that is made for each request. */
export function randomHeader({ name, text }: Field): Finding | undefined {
  if (text.length < 16 || LASTING_HEADER.test(name.plain)) return undefined;
  const token = /^report(?:to|ingendpoints)$/.test(name.plain)
    ? /[?&]\w+=([\w%]+)/.exec(text)?.[1]
    : /^[\w+/=:.|-]+$/.exec(text)?.[0];
  return looksRandom(token ?? '') ? byName('request-id', 'it is a header with a random value') : undefined;
}

/** The random id that a recorder gives to an entry, or to a page. */
export function entryId(field: Field, { isResponse }: Recording): Finding | undefined {
  if (!isResponse || field.value.type !== 'string') return undefined;
  const { owner, step, text } = field;
  const isPage = owner !== undefined && (owner.memberRoles & Role.Timings) !== 0 && owner.member('starteddatetime');
  if (!isPage && !isExchange(owner)) return undefined;
  // An `_id`, or a UUID of no random version, is a hash of the request, by which the recorder finds the entry again.
  const isRandom = step !== '_id' && looksRandom(text) && !/^.{8}-.{4}-(?![147].{3}-[89ab])/i.test(text);
  return isRandom ? byName('recorder', 'the recorder numbers each entry anew') : undefined;
}

/** What a recorder notes about a connection or a run. */
export function bookkeeping({ owner, text, name }: Field, recording: Recording): Finding | undefined {
  const isBesideExchange = isExchange(owner) || owner?.name.plain === 'curlinfo';
  if (!(name.plain === 'randomseed' ? recording.hasHttpClock : isBesideExchange)) return undefined;
  const varies = name.plain.endsWith('ref')
    ? looksRandom(text)
    : /^(?!127\.|\[?::1|443$|80$).*[1-9]/.test(text.slice(0, 50));
  return varies ? byName('recorder', 'the recorder notes it anew for each run') : undefined;
}

/** What is left in a bucket that is full again within seconds follows from this one request, and so does the wait. */
function refillsAtOnce({ name, owner, text }: Field, { clock }: Recording): boolean {
  if (!name.plain.includes('remaining')) return SHORT_WAIT.test(text);
  const reset = scalarText(owner?.member(name.plain.replace('remaining', 'reset')));
  const offset = reset.includes('T') ? clock.offsetOf(readTime(reset)) : undefined;
  return SHORT_WAIT.test(reset) || Math.abs(offset?.length ?? Infinity) < Ms.Minute;
}

function variesByCaller(headers: Field | undefined): boolean {
  const vary = headers?.member('vary');
  const values = vary?.type === 'array' ? childrenOf(vary) : [vary];
  return values.some((value) => /authorization|cookie/i.test(scalarText(value)));
}

function isAmount(text: string): boolean {
  return text.length <= 24 && /[1-9]/.test(text) && AMOUNT.test(text);
}

/** A loose name such as `duration` or `time` measures the request only where it stands beside one. */
function timesRequest({ owner, name, column, text }: Field, recording: Recording): boolean {
  if (!owner) return false;
  // People choose round numbers, as for a mock's delay.
  if (!recording.isResponse && /00$|^[15]0$/.test(text)) return false;
  if (isExchange(owner) || owner.member('headers', 'statuscode', 'requestid')) return true;
  if (
    /^(?:total)?(?:duration|time|runtime)$/.test(name.plain) &&
    !/[ms]$/.test(text) &&
    !REPORT.test(owner.name.plain)
  ) {
    return name.plain === 'totaltime' && recording.hasHttpClock && owner.is(Role.Wrapper);
  }
  if (/^(?:total)?duration|^runtime|^time/.test(name.plain) && !/taken|elapsed/.test(name.plain))
    return REPORT.test(owner.name.plain);
  return !column.inList || REPORT.test(owner.name.plain) || (recording.isResponse && owner.is(Role.Wrapper));
}

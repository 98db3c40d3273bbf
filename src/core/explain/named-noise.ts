import { formOfParts } from '../diff/content-form';
import { hideSignatures } from '../rules/signed-urls';
import { classify, Role } from '../signals/evidence/names';
import { isSmallEdit, looksGenerated, runsOf } from '../text/runs';
import { anyOf } from '../text/words';
import { type Edit, hasSibling, holderOf } from './edit';
import type { NoiseKind } from './noise';
import { tickOf } from './recording-times';

const UPDATE_TIME =
  /\b(?:updated?|modified|pushed|touched|mtime|last (?:seen|used|login|activity|active|accessed|sync|checked))\b/;
const QUOTA = anyOf(
  /\b(?:rate ?limit|quota|throttl)\w*\b.*\b(?:remaining|used|reset|usage|consumed)\b/,
  /\bremaining\b.*\b(?:requests|reads|writes)\b|^retry after/,
);
const TIMING = anyOf(
  /\b(?:latency|elapsed|took|uptime|rtt|cache age|time taken|qtime)\b/,
  /\b(?:response|request|process(?:ing)?|exec(?:ution)?|query|server|render|generation) ?(?:time|duration|ms)\b/,
);
const HEADER_TIMING = /\b(?:age|runtime|time|timer|timing|duration|ms|hits|remaining)\b/;
const DURATION = /\b(?:duration|runtime) (?:in )?(?:ms|millis|milliseconds|us|ns|nanos|micros)$/;
const SIZE = /^(?:x )?(?:original |decompressed )?content length$|^(?:body|headers|transfer) size$/;
const REQUEST_ID = anyOf(
  /\b(?:request|req|trace|span|correlation|invocation|activity) ?(?:id|uuid)\b/,
  /\b(?:e ?tag|nonce|traceparent|idempotency key|csrf|xsrf)\b/,
);
const ROUTING_HEADER = anyOf(
  /\b(?:served by|node|ray|pop|via|backend|upstream|instance|proxied|cache|edge|debug|rid|id|trace)\b/,
  /\b(?:md5|crc\d*c?|digest|checksum)\b/,
);
const NOT_ROUTING = /\b(?:control|client|api|app|account|organization|project|tenant|user|version|model)\b/;
const MEASURE = /^-?\d+(?:\.\d+)?(?:e[+-]?\d+)? ?(?:[mµun]?s)?$|^(?:\d+(?:\.\d+)?(?:h|m|s|ms))+$/;
const TOKEN = /^(?:W\/)?"?[\w+/=.:;,%~|@-]+"?$/;

/** What a change is, where its name and both its values say so without help from the rest of the file. */
export function namedNoise(edit: Edit): NoiseKind | undefined {
  const { before, after, words, inHeaders, difference } = edit;
  if (isOwnTime(edit)) return 'time';
  if (MEASURE.test(before) && MEASURE.test(after)) {
    if (isMeasure(edit)) return 'measure';
    if (
      SIZE.test(words) ||
      (words === 'size' && hasSibling(difference.place, /^mimeType$/) && holderOf(difference.place)?.name === 'content')
    )
      return 'size';
  }
  if (sameButForSignatures(edit)) return 'signature';
  if (inHeaders && /\btim(?:er|ing)\b/.test(words) && withoutDigits(before) === withoutDigits(after)) return 'measure';
  if (inHeaders && /\bcookie$/.test(words)) return isNewCookie(before, after) ? 'request' : undefined;
  if (REQUEST_ID.test(words)) return isNewToken(before, after) ? 'request' : undefined;
  return inHeaders && ROUTING_HEADER.test(words) && !NOT_ROUTING.test(words) && isRerouted(before, after)
    ? 'request'
    : undefined;
}

/** Whether a name is that of the recording's own clock, rather than of something that was last touched. */
export function isClockName({ inHeaders, difference: { place } }: Edit): boolean {
  // A list of times is a series of readings.
  const inSeries = !inHeaders && typeof place.step === 'number';
  return (classify(place.name, inHeaders).roles & (Role.Clock | Role.Stamp)) !== 0 && !inSeries;
}

function isOwnTime(edit: Edit): boolean {
  const { before, after, words, inHeaders } = edit;
  const named =
    isClockName(edit) ||
    UPDATE_TIME.test(words) ||
    QUOTA.test(words) ||
    (inHeaders && /\b(?:expires|time|date)$/.test(words));
  return named && !/\b(?:by|id|count)$/.test(words) && tickOf(before, after) !== undefined;
}

function isMeasure({ words, inHeaders, difference: { place } }: Edit): boolean {
  if (QUOTA.test(words) || TIMING.test(words)) return true;
  if (inHeaders) return HEADER_TIMING.test(words) && !/\b(?:max|limit)\b/.test(words);
  // A song has a duration too, and a title.
  if (DURATION.test(words)) return !hasSibling(place, /^(?:title|name)$/i);
  const holder = holderOf(place)?.name ?? '';
  return (
    /^timings?$/i.test(holder) ||
    QUOTA.test(`${holder.toLowerCase().replace('_', '')} ${words}`) ||
    (words === 'time' && hasSibling(place, /^timings$/))
  );
}

function sameButForSignatures({ before, after, difference }: Edit): boolean {
  const schemes = difference.place.after?.view.rules.schemes ?? [];
  const old = hideSignatures(before, schemes);
  const fresh = old && hideSignatures(after, schemes);
  return old !== undefined && fresh !== undefined && formOfParts(old) === formOfParts(fresh);
}

function withoutDigits(text: string): string {
  return text.replace(/[\d.]+/g, '');
}

function isNewToken(before: string, after: string): boolean {
  const plausible = (text: string): boolean =>
    TOKEN.test(text) && (/\d/.test(text) || looksGenerated(text) || /^[A-Za-z]{16,}$/.test(text));
  return (
    plausible(before) &&
    plausible(after) &&
    (!isSmallEdit(before, after) || withoutDigits(before) === withoutDigits(after))
  );
}

/** The same cookies, in which no plain word such as `theme=dark` became another. */
function isNewCookie(before: string, after: string): boolean {
  const [olds, news] = [before.split(/; ?/), after.split(/; ?/)];
  const renewed = (old: string, fresh: string): boolean =>
    old.split('=')[0] === fresh.split('=')[0] &&
    [old, fresh].every((cookie) => /=.*(?:\d|[a-z][A-Z])/.test(cookie)) &&
    !fresh.startsWith(old);
  return olds.length === news.length && olds.every((old, at) => old === news[at] || renewed(old, news[at]));
}

function isRerouted(before: string, after: string): boolean {
  if (/^(?:HIT|MISS)(?:, (?:HIT|MISS))*$/i.test(before)) return /^(?:HIT|MISS)(?:, (?:HIT|MISS))*$/i.test(after);
  // Servers are numbered, so a digit may be all that differs. Any other slip is an edit.
  if (isSmallEdit(before, after) && withoutDigits(before) !== withoutDigits(after)) return false;
  return runsOf(before, after).every((run) =>
    [run.before, run.after].every((text) => /\d/.test(text) || looksGenerated(text)),
  );
}

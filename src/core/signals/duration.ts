import type { Field } from '../recording/field';
import { isModelAnswer } from '../recording/inferred-clock';
import { named, Role, UNIT_WORDS as UNIT } from '../recording/names';
import type { Recording } from '../recording/recording';
import { isExchange } from '../recording/surroundings';
import { readTime } from '../text/times';
import { differInDigits, wordPattern } from '../text/tokens';
import { creationOf, isNew } from './creation';
import { REPORT } from './doubt';
import { masked, type Sign, type Signal, wholeTimings } from './signal';

/** One amount or two, as in `1m3s`, or the time on a stopwatch. */
const AMOUNT = /^(?:\d+(?:\.\d+)?(?:e-\d+)? ?(?:[mµun]?s|m|secs?|seconds)?){1,2}$|^\d\d:\d\d:\d\d\.\d+$/;
const TIMING_LIST = /\bdur=[\d.]*[1-9]|^S\d{10}\.|^[tD]=\d/;
/** Room for all 17 digits of a double, with leading zeros and a unit. It also bounds what `AMOUNT` must try. */
const LONGEST_AMOUNT = 24;
const MEDIA = 'title artist artists album tracknumber previewurl codec bitrate width aspectratio easing'.split(' ');
/** Names that say nothing of what was timed. */
const VAGUE = /^(?:total)?(?:duration|time|runtime)$/;
/** Names that set or promise a length of time, and measure none. */
const SET_LENGTH =
  /\b(?:max|maximum|min|minimum|limit|target|expected|allowed|sla|avg|average|p\d\d)\b|lease|content|retry|session|cache|expir|ttl|life|timeout/;
const PHASES =
  /^(?:blocked|dns|connect|ssl|send|wait|receive|on(?:content)?load|firstbyte|total|tcp|download|request)$/;
const REASON = 'its name and value are those of a measured duration';
const PHASE_REASON = 'the recorder measured it during the request';

const isMeasured = named(
  wordPattern(
    `^duration (in |api )?(ms|millis|milliseconds)$|^(took|q time)( ${UNIT})?$`,
    `^(request|response|server|query|processing|execution|load|eval|prompt eval) duration( ${UNIT})?$`,
  ),
  wordPattern('(time|timer|timing|_ms|millis)$|run time|latency|duration|elapsed|\\btook'),
);
/** These may as well be data. */
const mayBeMeasured = named(
  wordPattern(
    `^(total )?(duration|latency|elapsed( time)?|time (taken|elapsed)|run time)( ${UNIT})?$|^time( ${UNIT})?$`,
    `(response|request|processing|process|execution|exec|query|search|generation|render|server|total) (time|latency)( ${UNIT})?$`,
    `^(queue|prompt|completion|name lookup|connect|app connect|pre transfer|start transfer|monotonic) time( ${UNIT})?$`,
  ),
  undefined,
);

/** How long a request, or one phase of it, took. */
export const duration: Signal = {
  kind: 'duration',
  summary: 'how long the request took',
  names: (name) => isMeasured(name) || mayBeMeasured(name) || PHASES.test(name.plain),
  isData({ name, owner, text, column }) {
    if (PHASES.test(name.plain) || !isAmount(text)) return false;
    if (SET_LENGTH.test(name.words) || SET_LENGTH.test(owner?.name.words.replace('content', '') ?? '')) return true;
    // A song has a duration too, and a name.
    const isNamedItem = column.inBodyList && name.plain.startsWith('duration') && owner?.member('name') !== undefined;
    return isNamedItem || owner?.member(...MEDIA) !== undefined;
  },
  isBlank: (field) =>
    field.is(Role.Header) ||
    ((field.text === '0' || field.text === '-1') && (isPhase(field) || !PHASES.test(field.name.plain))),
  detect(field, recording) {
    const { text, name } = field;
    if (isPhase(field)) return isAmount(text) ? { ...masked(PHASE_REASON), ...wholeTimings(field) } : undefined;
    const measures = field.is(Role.Header)
      ? isMeasured(name) && (isAmount(text) || TIMING_LIST.test(text))
      : isAmount(text) && (isMeasured(name) || (mayBeMeasured(name) && timesRequest(field, recording)));
    return measures ? signFor(field, recording) : undefined;
  },
  confirm({ after, texts: [old, fresh], recordings }) {
    const isVague = VAGUE.test(after.name.plain) || PHASES.test(after.name.plain);
    const areAmounts = after.is(Role.Header)
      ? differInDigits(old, fresh) && readTime(fresh) === undefined
      : isAmount(old) && isAmount(fresh);
    return areAmounts && !isVague ? signFor(after, recordings[1]) : undefined;
  },
};

/** Whether a text is a length of time above zero, with or without its unit. */
export function isAmount(text: string): boolean {
  return text.length <= LONGEST_AMOUNT && /[1-9]/.test(text) && AMOUNT.test(text) && readTime(text) === undefined;
}

/** Under a loose name, a length of time beside an id is that thing's own, unless the thing was just made. */
function signFor({ name, owner }: Field, recording: Recording): Sign {
  const isOfThing = !isMeasured(name) && ((owner?.memberRoles ?? 0) & Role.OwnId) !== 0 && !isExchange(owner);
  return { ...masked(REASON), isDoubtful: isOfThing && !isModelAnswer(owner) && !isNew(creationOf(owner, recording)) };
}

function isPhase({ parent, value }: Field): boolean {
  if (value.type !== 'number' || !parent?.is(Role.Timings)) return false;
  return parent.member('wait', 'onload', 'firstbyte', 'total') !== undefined;
}

/** A loose name such as `duration` or `time` measures the request only where it stands beside one. */
function timesRequest({ owner, name, column, text }: Field, recording: Recording): boolean {
  if (!owner) return false;
  // People choose round numbers, as for a mock's delay.
  if (!recording.isResponse && /00$|^[15]0$/.test(text)) return false;
  if (isExchange(owner) || owner.member('headers', 'statuscode', 'requestid')) return true;
  if (REPORT.test(owner.name.plain)) return true;
  if (owner.name.plain === 'metrics' && owner.parent?.parent?.parent?.value.format === 'eventstream') return true;
  if (VAGUE.test(name.plain) && !/[ms]$/.test(text))
    return name.plain === 'totaltime' && recording.hasHttpClock && owner.is(Role.Wrapper);
  if (/^(?:total)?duration|^runtime|^time/.test(name.plain) && !/taken|elapsed/.test(name.plain)) return false;
  return !column.inList || (recording.isResponse && owner.is(Role.Wrapper));
}

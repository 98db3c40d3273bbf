import { scalarText } from '../json/value';
import type { Field } from '../recording/field';
import { named, Role } from '../recording/names';
import type { Recording } from '../recording/recording';
import { Ms, readTime } from '../text/times';
import { differInDigits, isScrubbed, wordPattern } from '../text/tokens';
import { masked, type Sign, type Signal } from './signal';

const SHORT_WAIT = /^[\d.]+m?s$/;
/** A count comes first in its value, or after one name. An HTTP date fits too. */
const COUNT_WITHIN = 40;
/** A second or two, or a round number, is a wait that the server always asks for. */
const FIXED_WAIT = /^[12]$|[05]$/;
/** Limits are mostly by the minute or longer, so a bucket that is full sooner holds no earlier request. */
const SHORTEST_REFILL = Ms.Minute;
const REASON = 'it counts requests against a rate limit, or tells when the count starts over';

/** What is left of a rate limit, or when it starts over. The limit itself holds still. */
export const rateLimit: Signal = {
  kind: 'rate-limit',
  summary: 'rate-limit counter',
  names: named(
    wordPattern('(rate limit|quota|requests|calls) (remaining|used|reset)$|^(remaining|used|reset)$'),
    wordPattern(
      '(rate limit|quota|throttl).*(remaining|used|reset|usage)|^retry after$',
      '(requests|calls) (remaining|left)$|(call limit|limit info|app usage)$',
    ),
  ),
  isBlank: (field) => field.is(Role.Header),
  detect(field, recording) {
    const { text, name } = field;
    if (!/^\d|=\d| GMT$/.test(text.slice(0, COUNT_WITHIN)) || isScrubbed(text) || !isOfLimit(field)) return undefined;
    // A fixed wait, and a bucket that is full again at each call, come back the same.
    const isFixed = name.plain === 'retryafter' && FIXED_WAIT.test(text);
    const isFirstCall = text.startsWith('1/') || (/remaining./.test(name.plain) && text.endsWith('99'));
    return isFixed || isFirstCall || refillsAtOnce(field, recording) ? undefined : signOf(text);
  },
  confirm: ({ after, texts: [old, fresh] }) =>
    isOfLimit(after) && (differInDigits(old, fresh) || [old, fresh].every((text) => /^\d[\d.hms]*$/.test(text)))
      ? signOf(fresh)
      : undefined,
};

function signOf(text: string): Sign {
  return readTime(text) === undefined ? masked(REASON) : { reason: REASON, effect: { kind: 'times' } };
}

function isOfLimit({ name, owner }: Field): boolean {
  const isBare = /^(?:remaining|used|reset)$/.test(name.plain);
  return !isBare || ['limit', 'remaining', 'reset'].every((sibling) => owner?.member(sibling));
}

/** What is left in a bucket that is full again within seconds follows from this one request, and so does the wait. */
function refillsAtOnce({ name, owner, text }: Field, recording: Recording): boolean {
  if (!name.plain.includes('remaining')) return SHORT_WAIT.test(text);
  const reset = scalarText(owner?.member(name.plain.replace('remaining', 'reset')));
  const offset = reset.includes('T') ? recording.offsetOf(readTime(reset)) : undefined;
  return SHORT_WAIT.test(reset) || Math.abs(offset?.length ?? Infinity) < SHORTEST_REFILL;
}

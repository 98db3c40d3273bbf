import { childrenOf, scalarText } from '../json/value';
import type { Field } from '../recording/field';
import { named, Role } from '../recording/names';
import { followsClock } from '../recording/offsets';
import { readTime } from '../text/times';
import { looksRandom } from '../text/tokens';
import type { Sign, Signal } from './signal';

/** A tag of fewer than six characters is a version number or a word, not a hash. */
const TAG = /^(?:W\/)?"?[\w+/=.:;-]{6,}"?$/;
const SIGN: Sign = { reason: 'it changes with any byte of the response, noise included', effect: { kind: 'mask' } };

/** An entity tag. It follows content that is guarded anyway, so it gets a rule even where it gets no warning. */
export const etag: Signal = {
  kind: 'etag',
  summary: 'follows content that moves',
  names: named(/^e ?tag$/, /^e ?tag$/),
  isPassedOn: true,
  // Object stores tag an object with the MD5 of its bytes, which a recording may not hold.
  isData: ({ text, owner }) =>
    /^"[\da-f]{32}"$/.test(text) && owner?.member('xamzrequestid', 'xgooghash', 'xossrequestid', 'key') !== undefined,
  isBlank: (field) => field.is(Role.Header),
  detect(field, recording) {
    const { text, owner } = field;
    if (!field.is(Role.Header) || !looksRandom(text)) return undefined;
    const modified = scalarText(owner?.member('lastmodified'));
    if (modified === '') return recording.onlyReads && !variesByCaller(owner) ? undefined : SIGN;
    const offset = recording.offsetOf(readTime(modified));
    return offset && followsClock(offset, modified, Role.Updated, recording) ? SIGN : undefined;
  },
  confirm: ({ texts, after }) => (after.is(Role.Header) && texts.every((text) => TAG.test(text)) ? SIGN : undefined),
};

function variesByCaller(headers: Field | undefined): boolean {
  const vary = headers?.member('vary');
  const values = vary?.type === 'array' ? childrenOf(vary) : [vary];
  return values.some((value) => /authorization|cookie/i.test(scalarText(value)));
}

import { isContainer, TapeValue } from '../../json/value';
import { classesOf, hashWords } from '../hashes';
import type { Likeness } from '../likeness';
import type { Items } from './pairing';

const SHORT_LIST = 64;

/**
 * For long lists of records, a hash of each old and each new one. Records whose bytes are on both sides go by those
 * bytes, which is several times quicker than reading their content.
 */
export function quickKeys(before: Items, after: Items, likeness: Likeness): [Float64Array, Float64Array] | undefined {
  const olds = before.size;
  if (olds < SHORT_LIST || !isContainer(before.child(0))) return undefined;
  const keys = new Float64Array(olds + after.size);
  for (let at = 0; at < keys.length; at++) {
    const { source } = at < olds ? before.child(at) : after.child(at - olds);
    keys[at] = source instanceof TapeValue ? hashWords(source.document, source.start, source.end) : at;
  }
  const { classes, count } = classesOf(keys);
  // Bytes that one side has more often than the other may have a partner that is only spelt differently.
  const surplus = new Int32Array(count);
  classes.forEach((spelling, at) => (surplus[spelling] += at < olds ? 1 : -1));
  classes.forEach((spelling, at) => {
    if (surplus[spelling] === 0) return;
    keys[at] =
      at < olds ? likeness.hashOf(before.child(at), 'before') : likeness.hashOf(after.child(at - olds), 'after');
  });
  return [keys.subarray(0, olds), keys.subarray(olds)];
}

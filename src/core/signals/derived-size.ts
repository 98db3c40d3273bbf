import { memberOf, scalarText, type Value } from '../json/value';
import type { Field } from '../recording/field';
import { named, Role } from '../recording/names';
import type { Recording } from '../recording/recording';
import { exchangeAround } from '../recording/surroundings';
import { masked, type Sign, type Signal } from './signal';

const SIGN: Sign = { ...masked('it follows the length of what is recorded beside it'), isDerived: true };

/** A length that follows from a body or its headers, and so moves when any noise in them changes its length. */
export const derivedSize: Signal = {
  kind: 'recorder',
  summary: 'follows the length of what is guarded',
  names: named(
    undefined,
    /^(?:x )?(?:original |decompressed |encoded )?content (?:length|md5)$|^x (?:amz crc32|amz content sha256)$/,
  ),
  parts: ['size'],
  isData: (field, recording) => field.is(Role.Header) && isAllWeHave(field, recording),
  detect: (field, recording) => (recording.layout && /\d/.test(field.text) ? SIGN : undefined),
  confirm: () => SIGN,
};

/** The answer to a HEAD, and one whose body was not recorded, says nothing else about its content. */
function isAllWeHave(field: Field, recording: Recording): boolean {
  const exchange = exchangeAround(field, recording);
  if (!exchange || field.column.part !== 'responseHeaders' || field.text === '0') return false;
  const holdsBody = (value: Value): boolean =>
    value.size > 0 ? value.type === 'array' || !memberOf(value, 'string') : scalarText(value) !== '';
  return exchange.method === 'HEAD' || !exchange.valuesOf('responseBody').some(holdsBody);
}

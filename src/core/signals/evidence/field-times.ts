import type { Value } from '../../json/value';
import { readTime } from '../../text/times';
import { type Field, memberOf, scalarText } from './field';

const TIME_PARTS = ['year', 'month', 'day', 'hour', 'minute', 'second'];

/** The time that a field spells. The `second` of an object such as `{ year, month, … }` spells the whole. */
export function timeOf(field: Field): number | undefined {
  return field.step === 'second' && field.parent ? timeIn(field.parent.value) : readTime(field.text);
}

/** The time that a value spells, as a scalar or as an object of its parts. */
export function timeIn(value: Value): number | undefined {
  if (value.type !== 'object') return readTime(scalarText(value));
  return readTime(TIME_PARTS.map((name) => scalarText(memberOf(value, name)).padStart(2, '0')).join(''));
}

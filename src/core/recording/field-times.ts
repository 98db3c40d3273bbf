import { memberOf, scalarText, type Value } from '../json/value';
import { isFrozen } from '../rules/freshness';
import type { Sign } from '../signals/signal';
import { readTime } from '../text/times';
import type { Field } from './field';
import { Role } from './names';

const TIME_PARTS = ['year', 'month', 'day', 'hour', 'minute', 'second'];

/** The time that a field spells, unless a rule calls it frozen. The `second` of `{ year, month, … }` spells the whole. */
export function timeOf(field: Field): number | undefined {
  const time = field.step === 'second' && field.parent ? timeIn(field.parent.value) : readTime(field.text);
  return time === undefined || isFrozen(time, field.state) ? undefined : time;
}

/** For the `second` of a time in parts, the rule that covers all its parts. */
export function wholeTime({ step, parent }: Field): Pick<Sign, 'effect' | 'target'> | undefined {
  return step === 'second' ? { effect: { kind: 'mask' }, target: parent } : undefined;
}

/** The time that a value spells, as a scalar or as an object of its parts. */
export function timeIn(value: Value): number | undefined {
  if (value.type !== 'object') return readTime(scalarText(value));
  return readTime(TIME_PARTS.map((name) => scalarText(memberOf(value, name)).padStart(2, '0')).join(''));
}

/** A phase that did not run this time may run the next, so one rule goes on all of a recorder's timings. */
export function wholeTimings({ parent }: Field): Pick<Sign, 'target'> | undefined {
  return parent?.column.part === 'bookkeeping' && parent.is(Role.Timings) ? { target: parent } : undefined;
}

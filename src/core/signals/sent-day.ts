import { isDayOnly, Ms } from '../text/times';
import { isInRequest } from './evidence/exchange';
import { timeOf } from './evidence/field-times';
import { Look } from './evidence/looks';
import { describeOffset } from './evidence/offsets';
import type { Signal } from './signal';

const SOON = 14 * Ms.Day;

/** A day soon after the recording that a request sends. Tests count such days from today, or write them out. */
export const sentDay: Signal = {
  kind: 'timestamp',
  summary: 'a day that the test may count from today',
  looks: Look.Time,
  detect(field, recording) {
    const offset = isDayOnly(field.text) && isInRequest(field) ? recording.offsetOf(timeOf(field)) : undefined;
    if (!offset || offset.length <= -Ms.Day || offset.length > SOON) return undefined;
    return {
      reason: `a request sends this day, ${describeOffset(offset)}`,
      effect: { kind: 'times' },
      whyNoRule: 'a booked day is data; "learn" covers it if it moves with the next recording',
    };
  },
};

import { isInRequest } from '../recording/exchange';
import { timeOf } from '../recording/field-times';
import { Look } from '../recording/looks';
import { describeOffset } from '../recording/offsets';
import { isDayOnly, Ms } from '../text/times';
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

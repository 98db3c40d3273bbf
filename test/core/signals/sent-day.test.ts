import assert from 'node:assert/strict';
import { sentDay } from '../../../src/core/signals/fresh-time';
import { scan } from '../scan/scanning';
import { describeSignal, takeOf } from './examples';

function posted(example, take: number): any {
  return {
    request: { method: 'POST', body: example(takeOf(take)) },
    response: { status: 200 },
    recorded_at: takeOf(take).time(),
  };
}

describeSignal(
  sentDay,
  { data: { 'another booked day': ({ take }) => ({ check_in: `2024-05-0${take + 3}` }) } },
  posted,
);

describe('a day that a request sends', () => {
  const whyNoRule = (day: string) =>
    scan(posted(() => ({ day }), 0)).find(({ selector }) => selector.endsWith('day'))?.whyNoRule;
  it('gets a warning with no rule where it is soon, and none where it is far', () => {
    assert.match(whyNoRule('2024-05-04'), /booked day is data/);
    assert.equal(whyNoRule('2024-08-04'), undefined);
  });
});

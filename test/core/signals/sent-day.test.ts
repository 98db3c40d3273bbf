import assert from 'node:assert/strict';
import { sentDay } from '../../../src/core/signals/fresh-time';
import { propose } from '../scan/scanning';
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
  const offered = (day: string) =>
    propose({ 'a.json': posted(() => ({ day }), 0) }).find(({ rule }) => rule.selector.endsWith('day'));
  it('gets an unticked offer where it is soon, and none where it is far', () => {
    assert.deepEqual([offered('2024-05-04')?.rule.after, offered('2024-05-04')?.isDoubtful], ['3d', true]);
    assert.equal(offered('2024-08-04'), undefined);
  });
});

import { assertDifferent, assertSame } from '../../support/core';
import { differences } from '../diff/sides';
import assert from 'node:assert/strict';

const [MAY, JUNE, OLD] = ['2024-05-01T10:17:23Z', '2024-06-11T16:40:05Z', '2019-03-04T08:12:45Z'];
const rules = { clock: ['now'], fresh: [{ at: 'made', within: '1h', ids: ['id'] }] };
const order = (now: string, made: string | number, id: string) => ({ now, order: { id, made }, url: `/orders/${id}` });

describe('fresh', () => {
  it('lets a time near the clock move, with the id that it dates', () =>
    assertSame(rules, order(MAY, MAY, 'ord_9fK2aB'), order(JUNE, JUNE, 'ord_Zp07Lm')));

  it('guards an old time and its id', () => {
    assertDifferent(rules, order(MAY, OLD, 'ord_9fK2aB'), order(JUNE, OLD, 'ord_Zp07Lm'));
    assertDifferent(rules, order(MAY, OLD, 'ord_9fK2aB'), order(JUNE, OLD.replace('2019', '2018'), 'ord_9fK2aB'));
  });

  it("keeps a time's notation, though a fraction comes and goes", () => {
    for (const made of [new Date(MAY).toUTCString(), Date.parse(MAY), 'Invalid Date'])
      assertDifferent(rules, order(MAY, MAY, 'a'), order(MAY, made, 'a'));
    assertSame(rules, order(MAY, MAY, 'a'), order(MAY, MAY.replace('Z', '.25Z'), 'a'));
  });

  it('sees no change in an account that was fresh at first and is old now', () =>
    assert.deepEqual(differences(order(MAY, MAY, 'usr_9fK2aB'), order(JUNE, MAY, 'usr_9fK2aB'), rules), []));

  it('takes the latest time for a clock only from the day that the rule gives', () => {
    const inferred = { ...rules, clock: [{ at: 'made', latestSince: '2024-01-01' }] };
    assertSame(inferred, order('', MAY, 'ord_9fK2aB'), order('', JUNE, 'ord_Zp07Lm'));
    assertDifferent(inferred, order('', OLD, 'ord_9fK2aB'), order('', OLD, 'ord_Zp07Lm'));
  });

  it('takes a frozen time for no clock', () =>
    assertDifferent(
      { ...rules, frozen: [{ at: '$', time: MAY }] },
      order(MAY, MAY, 'ord_9fK2aB'),
      order(MAY, MAY, 'ord_Zp07Lm'),
    ));
});

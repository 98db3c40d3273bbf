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

describe('fresh with a distance', () => {
  const [MINUTE, HOUR, DAY] = [60_000, 3_600_000, 86_400_000];
  const at = (now: string, distance: number) => ({ now, due: new Date(Date.parse(now) + distance).toISOString() });
  const under = (...distances: object[]) => ({
    clock: ['now'],
    fresh: distances.map((distance) => ({ at: 'due', within: '1m', ...distance })),
  });

  it('lets a time move with the clock, give or take its window', () => {
    assertSame(under({ after: '1h' }), at(MAY, HOUR), at(JUNE, HOUR + MINUTE));
    assertDifferent(under({ after: '1h' }), at(MAY, HOUR), at(JUNE, HOUR + MINUTE + 1000));
    assertSame(under({ before: '1d' }), at(MAY, -DAY), at(JUNE, -DAY - MINUTE));
    assertDifferent(under({ before: '1d' }), at(MAY, -DAY), at(JUNE, DAY));
  });

  it('takes a month for 28 to 31 days, and a year for 365 or 366', () => {
    assertSame(under({ after: '1mo' }), at(MAY, 28 * DAY), at(JUNE, 31 * DAY));
    for (const days of [27, 32]) assertDifferent(under({ after: '1mo' }), at(MAY, 30 * DAY), at(JUNE, days * DAY));
    assertSame(under({ before: '1y' }), at(MAY, -365 * DAY), at(JUNE, -366 * DAY));
    assertDifferent(under({ before: '1y' }), at(MAY, -365 * DAY), at(JUNE, -364 * DAY));
  });

  it('has the say before any other rule for times', () => {
    const others = [under({ after: '1h' }, { within: '2h' }), under({ within: '2h' }, { after: '1h' })];
    others.push(under({ after: '1h' }, { after: '5m' }));
    for (const all of [...others, { ...under({ after: '1h' }), times: ['$'] }, { ...others[0], clock: ['$'] }]) {
      assertSame(all, at(MAY, HOUR), at(JUNE, HOUR));
      assertDifferent(all, at(MAY, HOUR), at(JUNE, 5 * MINUTE));
    }
  });

  it('covers the day on which the distance ends', () => {
    const on = (now: string, due: string) => ({ now, due });
    assertSame(under({ after: '0d' }), on(MAY, '2024-05-01'), on(JUNE, '2024-06-11'));
    assertSame(under({ after: '7d' }), on(MAY, '2024-05-08'), on(JUNE, '2024-06-18'));
    for (const due of ['2024-06-17', '2024-06-19'])
      assertDifferent(under({ after: '7d' }), on(MAY, '2024-05-08'), on(JUNE, due));
    assertDifferent(under({ within: '2d' }), on(MAY, '2024-05-01'), on(JUNE, '2024-06-11'));
  });

  it('sees no change in a time that stayed as it was', () =>
    assert.deepEqual(differences(at(MAY, HOUR), { ...at(MAY, HOUR), now: JUNE }, under({ after: '1h' })), []));

  it('dates no ids', () =>
    assertDifferent(
      under({ after: '1h', ids: ['id'] }),
      { ...at(MAY, HOUR), id: 'ord_9fK2aB' },
      { ...at(JUNE, HOUR), id: 'ord_Zp07Lm' },
    ));
});

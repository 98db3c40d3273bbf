import fc from 'fast-check';
import { assertDifferent, assertSame } from '../../support/core';
import { picker, SEEDED, shuffled } from '../../support/spelling';

const rules = { ids: ['id'] };

describe('ids', () => {
  it('keep their JSON type', () => assertDifferent(rules, { id: 123456 }, { id: '123456' }));
  it('keep which of them are equal', () => assertDifferent(rules, [{ id: 1 }, { id: 1 }], [{ id: 1 }, { id: 2 }]));
  it('follow a number into strings', () =>
    assertSame(rules, { id: 123456, url: '/a%2F123456.json' }, { id: 98765432, url: '/a%2F98765432.json' }));
  it('follow only whole tokens', () =>
    assertDifferent(rules, { id: 123456, sku: 'A123456' }, { id: 654321, sku: 'A654321' }));
  it('leave a written amount alone', () =>
    assertDifferent(rules, { id: 100000, total: '100000.50' }, { id: 250000, total: '250000.50' }));
  it('are followed though they have no digit, and as keys', () =>
    assertSame(rules, { id: 'qXwTzk', by: { qXwTzk: '/a/qXwTzk' } }, { id: 'p7Rm2v', by: { p7Rm2v: '/a/p7Rm2v' } }));
  it('keep their prefix and their family', () => {
    for (const id of ['usr_Zp07Lm3Rt5', '7b1e4c52-93af-4d0e-8a61-2f5c9d7e3b10', 'undefined'])
      assertDifferent(rules, { id: 'ord_9fK2aB81xQ' }, { id });
    assertSame(rules, { id: 'ord_9fK2aB81xQ' }, { id: 'ord_1234567890' });
  });
  it('may not become null or empty', () => [null, ''].forEach((id) => assertDifferent(rules, { id: 'a1' }, { id })));
  it('prefer the longer of two that overlap', () =>
    assertSame(
      rules,
      [{ id: 'ab-1234' }, { id: 'ab-1234-x' }, '/ab-1234-x'],
      [{ id: 'ab-5678' }, { id: 'ab-9999' }, '/ab-9999'],
    ));
  it('never number times', () =>
    assertSame(
      rules,
      [{ id: '2030-01-01T00:00:01Z' }, { id: '2030-01-01T00:00:01Z' }],
      [{ id: '2030-01-01T00:00:07Z' }, { id: '2030-01-01T00:00:08Z' }],
    ));

  describe('in unordered lists and maps keyed by id', () => {
    const loose = { ids: ['id', 'next'], unordered: ['nodes', 'next'] };
    const record = (links: number[][], pick) => {
      const names = shuffled(
        links.map((_, index) => `node-${1000 + index}`),
        pick,
      );
      const nodes = links.map((next, index) => ({
        id: names[index],
        next: shuffled(
          next.map((to) => names[to % links.length]),
          pick,
        ),
      }));
      return {
        nodes: shuffled(nodes, pick),
        byId: Object.fromEntries(names.map((name) => [name, { url: `/n/${name}` }])),
      };
    };

    it('are numbered alike whatever their values and order', () => {
      const graphs = fc.oneof(
        fc.array(fc.array(fc.nat(20), { maxLength: 3 }), { minLength: 1, maxLength: 9 }),
        // Rings of several sizes look alike from every node, which is the hard case.
        fc
          .shuffledSubarray([0, 1, 2, 3, 4, 5, 6, 7, 8, 9], { minLength: 10 })
          .map((order) => order.map((next) => [next])),
        fc
          .tuple(...[0, 1].map(() => fc.shuffledSubarray([0, 1, 2, 3, 4, 5, 6], { minLength: 7 })))
          .map(([a, b]) => a.map((next, index) => [next, b[index]])),
      );
      fc.assert(
        fc.property(graphs, picker, (links, pick) => assertSame(loose, record(links, pick), record(links, pick))),
        SEEDED,
      );
    });

    it('still tell two rings of three from one ring of six', () =>
      assertDifferent(
        loose,
        record([[1], [2], [0], [4], [5], [3]], () => 0),
        record([[1], [2], [3], [4], [5], [0]], () => 0),
      ));
  });
});

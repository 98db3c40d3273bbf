import assert from 'node:assert/strict';
import fc from 'fast-check';
import { assertDifferent, assertSame } from '../../support/core';
import { picker, SEEDED, shuffled } from '../../support/spelling';
import { differences } from '../diff/sides';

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
  it('may not become 0, a fault or a word', () => {
    for (const id of [0, -1]) assert.notDeepEqual(differences({ id: 41234567 }, { id }, rules), []);
    for (const id of ['0', 'null', 'undefined', 'active', 'PAST_DUE', 'notFound', 'Not found', 'gelöscht', '---'])
      assert.notDeepEqual(differences({ id: 'k7qp2x' }, { id }, rules), [], id);
  });
  it('are never words, however many places change together', () => {
    for (const pair of [
      ['active', 'deleted'],
      ['silver', 'bronze'],
      ['spiral', 'zigzag'],
      ['USD', 'EUR'],
      ['in_review', 'on_hold'],
    ]) {
      const [before, after] = pair.map((id) => ({ id, again: id }));
      assert.deepEqual(differences(before, after, rules), ['changed $.again', 'changed $.id']);
    }
    assertDifferent({ idKeys: ['$'] }, { active: 1 }, { deleted: 1 });
  });
  it('keep every word of their prefix, and capitals are none', () => {
    for (const id of ['cs_live_9fK2aB81xQ', 'cs_9fK2aB81xQ7pL3d', 'card_test_9fK2aB81'])
      assert.deepEqual(differences({ id: 'cs_test_Zp07Lm3Rt5' }, { id }, rules), ['changed $.id']);
    assertSame(rules, { id: 'KD_9fK2aB81xQ' }, { id: 'x7Zp07Lm3Rt5a' });
    assertSame(rules, { id: 'INV-0001' }, { id: 'INV-0002' });
    assertDifferent(rules, { id: 'ORDER-0001' }, { id: 'QUOTE-0001' });
    assertSame(rules, { id: 'QXWZTK-0001' }, { id: 'KZHWXQ-0001' });
    assertSame(rules, { id: 'a1b-c2d-e3f' }, { id: 'xkq-wpa-z4t' });
  });
  it('may be a word by chance, while they are short enough for that', () => {
    const passes = (word, id) => differences({ id, url: `/${id}` }, { id: word, url: `/${word}` }, rules).length === 0;
    assert.deepEqual([passes('bananas', 'k7Qp2xZ'), passes('pavement', 'k7Qp2xZw')], [true, false]);
    const long = 'k7qp2xzwk7qp2xzw';
    assert.deepEqual([passes('responsibilities', long), passes('misunderstandings', `${long}a`)], [true, false]);
  });
  it('do not flake, whatever their generator', () => {
    const lower = 'abcdefghijklmnopqrstuvwxyz';
    const [base36, base62] = [`${lower}0123456789`, `${lower}${lower.toUpperCase()}0123456789`];
    const text = (alphabet, length) =>
      fc.noBias(fc.string({ unit: fc.constantFrom(...alphabet), minLength: length, maxLength: length }));
    const generators = [
      text(base36, 8),
      text(base62, 6),
      text(lower, 12),
      text(`${base62}_-`, 22),
      text(base36, 8).map((id) => `ord_${id}`),
      text(`${base62}_-`, 16).map((id) => `sk-proj-${id}`),
      text(base36, 9).map((id) => id.match(/.../g)!.join('-')),
    ];
    for (const generator of generators)
      fc.assert(
        fc.property(generator, generator, (...ids) => {
          const [before, after] = ids.map((id) => ({ id, url: `/a/${id}/b` }));
          assert.deepEqual(differences(before, after, rules), []);
        }),
        SEEDED,
      );
  });
  it('may be long tokens, and are followed into a header, a URL and a form', () => {
    const signedIn = (id, sent = id) => ({ id, auth: `Bearer ${sent}`, url: `/me?t=${encodeURIComponent(id)}` });
    const [first, second] = [`7|${'a1.B/c+~'.repeat(500)}==`, 'Zp07Lm3Rt5'.repeat(300)];
    for (const given of [rules, { ids: ['id', 'auth'] }]) {
      assertSame(given, signedIn(first), signedIn(second));
      for (const sent of ['undefined', '', first]) assertDifferent(given, signedIn(first), signedIn(second, sent));
    }
  });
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

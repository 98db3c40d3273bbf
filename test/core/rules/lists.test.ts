import assert from 'node:assert/strict';
import { assertDifferent, assertSame } from '../../support/core';
import { differences } from '../diff/sides';

describe('repeats', () => {
  const rules = { repeats: ['$'] };
  it('lets a run have any length', () => assertSame(rules, ['wait', 'wait', 'wait', 'done'], ['wait', 'done']));
  it('still sees another item in the run, or no run at all', () => {
    for (const other of [['wait', 'delete', 'wait', 'done'], ['done']])
      assertDifferent(rules, ['wait', 'wait', 'done'], other);
  });
});

describe('shape', () => {
  const changes = (after) =>
    differences(
      {
        list: [
          { a: 1, b: 'x', c: [1] },
          { a: 2, b: 'y', c: [] },
        ],
      },
      { list: after },
      { shape: ['list'] },
    );

  it('lets length, order and values move', () => assert.deepEqual(changes([{ c: [7, 8], b: 'z', a: 9 }]), []));
  it('lets null fit any type, and an empty list any items', () =>
    assert.deepEqual([changes([{ a: null, b: 'x', c: [] }]), changes([])], [[], []]));
  it('sees a field that left, came or changed its type', () =>
    assert.deepEqual(changes([{ a: '1', c: [1], d: 1 }]).sort(), [
      'added $.list[0].d',
      'removed $.list[0].b',
      'retyped $.list[0].a',
    ]));
});

import assert from 'node:assert/strict';
import { gzipSync } from 'node:zlib';
import { jsonPatchText } from '../../../src/core/diff/patch';
import { isWithinTolerance } from '../../../src/core/diff/tolerance';
import { readDocument } from '../../../src/core/json/read';
import { compareViews, differences, explain, learn, sides } from './sides';

const range = (length: number) => Array.from({ length }, (_, index) => index);
const finds = (promise: string, before: any, after: any, expected: string[], rules = {}) =>
  it(promise, () => assert.deepEqual(differences(before, after, rules), expected));

describe('comparing values', () => {
  finds('tells numbers apart past 2^53', '[9007199254740993]', '[9007199254740992]', ['changed $[0]']);
  finds('ignores spelling beside a real change', '{"a":1.0,"\\u0062":"\\/","c":1}', '{"c":2,"b":"/","a":1}', [
    'changed $.c',
  ]);
  finds('tells null from absent and text from numbers', { a: null, b: 1 }, { b: '1', c: 1 }, [
    'removed $.a',
    'retyped $.b',
    'added $.c',
  ]);
  finds('keeps a masked value to its type', { a: 1, b: 1 }, { a: 2, b: 'x' }, ['retyped $.b'], { mask: ['a', 'b'] });
  finds('gives paths as the file has them, past denied items', [0, 1, 2], [9, 1, 3], ['changed $[2]'], {
    deny: ['$[0]'],
  });
  finds('tells a form from JSON', { b: 'a=1&b=2' }, { b: '{"a":"1","b":"2"}' }, ['retyped $.b'], { decode: ['b'] });

  it('goes 1,000 deep, with a change at every level', () => {
    for (const rules of [{}, { unordered: ['$[*]'] }, { tolerance: { x: 0.1 } }, { ids: ['id'] }]) {
      const nest = (n: number) => `${`[{"id":"id-000${n}","n":${n}},`.repeat(998)}[${n}]${']'.repeat(998)}`;
      assert.ok(explain([[nest(1), nest(2)]], rules).files[0].counts.changed >= 998);
    }
    const [before, after] = [1, 2].map((n) => readDocument(`${'{"a":['.repeat(500)}${n}${']}'.repeat(500)}`));
    assert.equal(JSON.parse(jsonPatchText(before, after)).length, 1);
  }).timeout(60_000);
});

describe('aligning arrays', () => {
  const user = (id: number, seen: number) => ({ id, seen });
  finds('a reordered feed is one move', range(50), range(50).reverse(), ['moved $']);
  finds(
    'two edits among repeated values are not a move',
    [0, 1, 0, 0, 1, 1],
    [0, 0, 0, 0, 1, 2],
    ['changed $[1]', 'changed $[5]'],
  );
  finds('a removal is addressed in the old file', ['a', 'b', 'c'], ['a', 'c', 'd'], ['removed $[1]', 'added $[2]']);
  finds(
    'follows a record that moved and changed',
    [user(1, 10), user(2, 20), user(3, 30)],
    [user(2, 20), user(3, 30), user(1, 11)],
    ['moved $', 'changed $[2].seen'],
  );
  finds(
    'finds an insertion although every record changed',
    [user(1, 10), user(2, 20)],
    [user(3, 31), user(1, 11), user(2, 21)],
    ['added $[0]', 'changed $[1].seen', 'changed $[2].seen'],
  );

  it('finds an insertion while every id moves', () => {
    const call = (verb: string, id: number) => ({ id, method: 'get', path: `/things/${id}/${verb}` });
    const found = differences(
      [call('read', 101), call('close', 102)],
      [call('read', 201), call('audit', 202), call('close', 203)],
    );
    assert.deepEqual(
      found.filter((line) => !line.startsWith('changed')),
      ['added $[1]'],
    );
  });

  it('does not take two spellings of one record for a reorder, in a long list', () => {
    const list = (first: string, second: string, n: number) =>
      `[[${n}], ${first}, ${range(100).map((at) => `[${at}]`)}, ${second}, [${n}]]`;
    assert.deepEqual(differences(list('[7.5]', '[7.50]', -1), list('[7.50]', '[7.5]', -2)), [
      'changed $[0][0]',
      'changed $[103][0]',
    ]);
  });

  it('is not pulled out of step by a counter in the headers', () => {
    const calls = (first: number) =>
      range(6).map((at) => ({
        method: 'get',
        headers: { left: `${first - at}`, used: `n${at - first}`, date: `${first}` },
      }));
    assert.deepEqual(
      differences(calls(4999), calls(4997)).map((line) => line.split(' ')[0]),
      Array(18).fill('changed'),
    );
  });
});

describe('unordered lists and ids', () => {
  const rules = { ids: ['id'], unordered: ['list'] };
  finds('counts duplicates', { list: [1, 1, 2] }, { list: [2, 1, 2] }, ['removed $.list[1]', 'added $.list[2]'], rules);
  finds(
    'looks inside a record that changed',
    {
      list: [
        { k: 'a', n: 1 },
        { k: 'b', n: 2 },
      ],
    },
    {
      list: [
        { k: 'b', n: 3 },
        { k: 'a', n: 1 },
      ],
    },
    ['changed $.list[0].n'],
    rules,
  );
  finds(
    'an insertion does not renumber the ids after it',
    [{ id: 'a-00001', n: 1 }, '/a-00001'],
    [{ id: 'b-00009', n: 0 }, { id: 'b-00001', n: 1 }, '/b-00001'],
    ['added $[0]'],
    rules,
  );
  finds(
    'reports the reference that now names another record',
    {
      boss: 'a-00001',
      users: [
        { id: 'a-00001', n: 1 },
        { id: 'a-00002', n: 2 },
      ],
    },
    {
      boss: 'b-00002',
      users: [
        { id: 'b-00001', n: 1 },
        { id: 'b-00002', n: 2 },
      ],
    },
    ['changed $.boss'],
    rules,
  );
  finds(
    'follows a map that is keyed by id',
    { by: { 'a-00001': 1, 'a-00002': 2 }, users: [{ id: 'a-00001' }, { id: 'a-00002' }] },
    { by: { 'b-00002': 1, 'b-00001': 3 }, users: [{ id: 'b-00002' }, { id: 'b-00001' }] },
    ["changed $.by['b-00001']"],
    rules,
  );
  finds(
    'does not blame shuffled look-alikes for a change elsewhere',
    {
      list: [
        ['a-00001', 'a-00002'],
        ['a-00002', 'a-00003'],
      ].map((ids) => ids.map((id) => ({ id }))),
      n: 1,
    },
    {
      list: [
        ['b-00002', 'b-00003'],
        ['b-00001', 'b-00002'],
      ].map((ids) => ids.map((id) => ({ id }))),
      n: 2,
    },
    ['changed $.n'],
    rules,
  );
});

describe('headers and bodies that no rule opens', () => {
  const packed = (value: any, level = 6) => gzipSync(JSON.stringify(value), { level }).toString('base64');
  finds(
    'are shown opened',
    { rawHeaders: ['X-Mode', 'a'], body: packed({ n: 1 }) },
    { rawHeaders: ['X-Mode', 'b'], body: packed({ n: 2 }) },
    ['changed $.body.n', "changed $.rawHeaders['x-mode']"],
  );
  finds('also where only one side is packed', { body: packed({ n: 1, m: 1 }) }, { body: { n: 2, m: 1 } }, [
    'changed $.body.n',
  ]);

  it('still differ when only their encoding does, and say so', () => {
    const {
      explanation: {
        groups: [group],
      },
      proposals,
    } = learn([[{ body: packed({ n: 1 }, 0) }, { body: packed({ n: 1 }) }]]);
    assert.deepEqual(
      [group.selector, proposals.map(({ rule }) => rule)],
      ['$.body', [{ kind: 'decode', selector: '$.body' }]],
    );
    assert.match(group.changes[0].note ?? '', /only the encoding differs/);
  });
});

describe('tolerance', () => {
  const cases: [string, string, any, boolean][] = [
    ['0.9', '1', { relative: 0.1 }, true],
    ['0.8999999999999999999999', '1', { relative: 0.1 }, false],
    ['0.1', '0.4', { absolute: 0.3 }, true],
    ['-1', '1', { relative: 2 }, true],
    ['0', '1e-400', { relative: 0.5 }, false],
    ['0', '1e-400', { relative: 0.5, absolute: 1e-12 }, true],
    ['1e999999999999', '1.0000001e999999999999', { relative: 1e-6 }, true],
    ['1e999999999999', '1e-999999999999', { relative: 1 }, true],
    ['1e999999999999', '-1e-999999999999', { relative: 1 }, false],
  ];
  for (const [a, b, tolerance, holds] of cases) {
    it(`${holds ? 'clears' : 'does not clear'} ${a} and ${b} under ${JSON.stringify(tolerance)}`, () => {
      assert.deepEqual([isWithinTolerance(a, b, tolerance), isWithinTolerance(b, a, tolerance)], [holds, holds]);
    });
  }

  it('does not clear a list that a rule sorts on one side only', () => {
    const rules = { unordered: ['$.a', '$.a[1]'], tolerance: { n: 0.5 } };
    assert.ok(!compareViews(...sides({ a: [[], [2, 1]], n: 100 }, { a: [[2, 1], []], n: 101 }, rules)).equal);
  });

  it('takes any rule that holds, and lists what it cleared', () => {
    const { equal, tolerated } = compareViews(
      ...sides({ n: 100 }, { n: 105 }, { tolerance: { n: 0.001, '$.n': { absolute: 5 } } }),
    );
    assert.deepEqual([equal, tolerated], [true, [{ path: ['n'], tolerance: { absolute: 5 } }]]);
  });
  finds('is not fooled by a number that equals its neighbour', [1, 1.1, 1.2], [1.1, 1.2, 1.3], [], {
    tolerance: { $: 0.1 },
  });
  finds('aligns around an insertion', [10, 20, 30, 40], [10.01, 15, 20.01, 30.01, 50], ['added $[1]', 'changed $[4]'], {
    tolerance: { $: 0.01 },
  });
  finds('does not clear a reorder', [10, 20, 30], [30.01, 10.01, 20.01], ['moved $'], { tolerance: { $: 0.01 } });
});

describe('limits', () => {
  const records = range(2000).map((id) => ({ id, name: `user ${id}` }));

  it('aligns a long array a window at a time, folded or not', () => {
    const edited = records
      .toSpliced(1900, 1)
      .toSpliced(700, 1, { id: 700, name: 'x' })
      .toSpliced(5, 0, { id: -1, name: 'new' });
    for (const foldBelow of [0, 100]) {
      const found = compareViews(...sides({ records }, { records: edited }, {}, { foldBelow }), { alignedItems: 16 });
      assert.equal(found.method, 'aligned');
      assert.deepEqual(
        found.differences.map(({ op, path }) => `${op} ${path.join('.')}`),
        ['added records.5', 'changed records.701.name', 'removed records.1900'],
      );
    }
  });

  it('falls back to positions where a window has nothing in common, and says so', () => {
    const found = compareViews(...sides(range(100), range(100).reverse()), { alignedItems: 4 });
    assert.deepEqual([found.equal, found.method], [false, 'position']);
  });

  it('falls back to the fingerprint past the limit of differences, and says so', () => {
    const { equal, files, groups } = explain([[range(100), range(100).map((n) => -n - 1)]], {}, { differences: 10 });
    assert.deepEqual([equal, files[0].method], [false, 'fingerprint']);
    assert.match(groups.find(({ selector }) => selector === '$')?.changes[0].note ?? '', /past the limit/);
  });

  it('judges an unordered list past the limit by its fingerprint', () => {
    const [rules, limits] = [{ unordered: ['a'] }, { alignedItems: 2 }];
    assert.deepEqual(differences({ a: [1, 2, 3], n: 1 }, { a: [3, 2, 1], n: 2 }, rules, limits), ['changed $.n']);
    assert.equal(compareViews(...sides({ a: [1, 2, 3] }, { a: [3, 2, 4] }, rules), limits).method, 'fingerprint');
  });
});

describe('a patch', () => {
  it('keeps exact numbers and whole secrets, and escapes its pointers', () => {
    const patch = jsonPatchText(
      readDocument('{"a/~":1}'),
      readDocument('{"a/~":9007199254740993,"password":"open sesame"}'),
    );
    assert.match(patch, /\{"op":"replace","path":"\/a~1~0","value":9007199254740993\}/);
    assert.match(patch, /"value":"open sesame"/);
  });

  it('addresses JSON Lines as an array', () => {
    const [before, after] = ['1\n2\n', '1\n3\n2\n'].map((text) => readDocument(text, { lines: true }));
    assert.deepEqual(JSON.parse(jsonPatchText(before, after)), [{ op: 'add', path: '/1', value: 3 }]);
  });
});

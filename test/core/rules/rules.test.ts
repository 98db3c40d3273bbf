import assert from 'node:assert/strict';
import { forEachCovered } from '../../../src/core/rules/coverage';
import { denyListJsonSchema, denyListProblems } from '../../../src/core/rules/deny-list-schema';
import { assertDifferent, assertRefused, assertSame, formOf, viewOf } from '../../support/core';

describe('deny and mask', () => {
  it('resolve indices before anything is removed', () =>
    assert.equal(formOf([0, 1, 2, 3], { deny: ['$[0]', '$[1]', '$[-1]'] }), '[2]'));
  it('reach items alone with [:], and members too with [*]', () => {
    assert.equal(formOf([[{ id: 1 }], { owner: { id: 2 } }], { deny: ['$[*][:].id'] }), '[[{}],{"owner":{"id":2}}]');
    assert.equal(formOf([[{ id: 1 }], { owner: { id: 2 } }], { deny: ['$[*][*].id'] }), '[[{}],{"owner":{}}]');
  });
  it('let deny win where both select a value', () =>
    assert.equal(formOf({ a: 1 }, { mask: ['a'], deny: ['a'] }), '{}'));
  it('match a name exactly', () =>
    assert.equal(
      formOf({ Date: 1, date: 2, 'a.b': 3, a: { b: 4 } }, { deny: ['date', 'a.b'] }),
      '{"Date":1,"a":{"b":4}}',
    ));
  it('keep the length of a masked array', () => assertDifferent({ mask: ['m'] }, { m: [1] }, { m: [1, 2] }));
  it('let a masked boolean flip', () => assertSame({ mask: ['m'] }, { m: true }, { m: false }));
  it('leave the fingerprint alone under keep and tolerance', () =>
    assert.equal(formOf({ a: 1 }, { keep: ['a'], tolerance: { a: 1 } }), '{"a":1}'));

  it('write a placeholder that no data can spell', () => {
    const rules = { mask: ['$[0]'], patterns: [{ at: '$', regex: '^\\d+$' }] };
    const placeholder = formOf(['', '7'], rules).split('"')[3];
    assertDifferent(rules, ['', '7'], ['', placeholder]);
  });
});

describe('headers', () => {
  const rules = { headers: ['h'] };
  const shapes = [
    ['Vary', 'a', 'Date', 'x', 'vary', 'b'],
    [
      { name: 'date', value: 'x' },
      { name: 'VARY', value: 'a' },
      { name: 'Vary', value: 'b' },
    ],
    { Date: 'x', Vary: ['a', 'b'] },
    { Date: ['x'], Vary: ['a', 'b'] },
    [
      ['Vary', 'a'],
      ['Vary', 'b'],
      ['Date', 'x'],
    ],
  ];
  it('read alike in every shape', () =>
    shapes.forEach((h) => assert.equal(formOf({ h }, rules), '{"h":{"date":"x","vary":["a","b"]}}')));
  it('are reached by a selector in any case', () =>
    shapes.forEach((h) => assert.equal(formOf({ h }, { ...rules, deny: ['$.h.Vary'] }), '{"h":{"date":"x"}}')));
  it('keep the order of a repeated name', () =>
    assertDifferent(rules, { h: ['a', '1', 'a', '2'] }, { h: ['a', '2', 'a', '1'] }));
  it('lose no extra member of an entry', () =>
    assertDifferent(
      rules,
      { h: [{ name: 'a', value: '1', comment: 'x' }] },
      { h: [{ name: 'a', value: '1', comment: 'y' }] },
    ));
  it('leave a list of odd length as it is', () =>
    assert.equal(formOf({ h: ['A', '1', 'B'] }, rules), '{"h":["A","1","B"]}'));
  it('tell a nested list from a repeated name', () =>
    assertDifferent(rules, { h: { a: [['1', '2']] } }, { h: { a: ['1', '2'] } }));

  it('may have any number of values when masked, but must stay', () => {
    assertSame(
      { ...rules, mask: ['set-cookie'] },
      { h: ['Set-Cookie', 'a'] },
      { h: ['Set-Cookie', 'b', 'Set-Cookie', 'c'] },
    );
    assertDifferent({ ...rules, mask: ['set-cookie'] }, { h: ['Set-Cookie', 'a'] }, { h: [] });
  });
});

describe('patterns', () => {
  const at = (...regexes: string[]) => ({ patterns: regexes.map((regex) => ({ at: '$', regex })) });
  it('reach every string below, and no number', () => {
    assertSame(at('\\d+'), { a: [{ b: 'x1y22' }] }, { a: [{ b: 'x333y4' }] });
    assertDifferent(at('\\d+'), [1], [2]);
  });
  it('keep the text around a match', () => assertDifferent(at('\\d+'), ['a1'], ['b1']));
  it('do not stand in for one another', () => assertDifferent(at('a=\\d', 'b=\\d'), ['a=1'], ['b=1']));
  it('do not block one another where they overlap', () =>
    assertSame(at('\\d{4}', '\\d{4}-[a-z]+'), ['t-1234-ab'], ['t-5678-cde']));
  it('may look behind', () => assertSame(at('(?<=sid=)\\w+'), ['sid=a; x'], ['sid=b; x']));
  it('are refused, at the string, where each match restarts a search of all the rest', () =>
    assertRefused(() => formOf([`b${'a'.repeat(1_000_000)}`], at('a*b|a')), /^1:2: the pattern .* is past the limit/));
  it('cannot be made to backtrack', () =>
    assert.equal(formOf([`${'a'.repeat(5000)}!`], at('^(a+)+$')), `["${'a'.repeat(5000)}!"]`));
});

describe('the deny-list schema', () => {
  const reasons = (value) =>
    denyListProblems(value)
      .map(({ path, reason }) => `${path.join('.')}: ${reason}`)
      .join('\n');
  it('names the nearest valid key', () =>
    assert.match(
      reasons({ overrides: [{ files: ['a'], unorderd: [] }] }),
      /^overrides\.0\.unorderd: .*did you mean "unordered"/,
    ));
  it('refuses to deny everything', () => assert.match(reasons({ deny: ['$'] }), /^deny\.0: "\$" cannot be denied/));
  it('shows how to write a name with a hyphen', () =>
    assert.match(reasons({ mask: ['$..h.x-id'] }), /\$\.\.h\['x-id'\]/));
  it('refuses a regex that it cannot run', () =>
    assert.match(reasons({ patterns: [{ at: '$', regex: '(a)\\1' }] }), /backreferences are not supported/));
  it('refuses a negative tolerance', () => assert.match(reasons({ tolerance: { a: -1 } }), /^tolerance\.a: /));
  it('refuses a list in place of the whole file', () => assert.match(reasons([]), /expected an object/));
  it('describes every rule for completion', () => {
    const schema = JSON.stringify(denyListJsonSchema());
    for (const key of [
      'fixtures',
      'deny',
      'mask',
      'keep',
      'unordered',
      'headers',
      'decode',
      'signedUrls',
      'ids',
      'patterns',
      'tolerance',
      'overrides',
    ]) {
      assert.ok(schema.includes(`"${key}":{`), key);
    }
  });
});

describe('coverage', () => {
  it('reports where each rule takes effect, and no rule that changes nothing', () => {
    const view = viewOf(
      { gone: 1, id: 'box-410041', link: '/box-410041', url: 'https://example.com/?a=1' },
      { deny: ['gone', 'absent'], ids: ['id'], signedUrls: ['url'] },
    );
    const found: string[] = [];
    forEachCovered(view, ({ rule, span }) =>
      found.push(`${rule.kind} ${view.document.bytes.toString('utf8', span.start, span.end)}`),
    );
    assert.deepEqual(found, ['deny "gone":1', 'ids "id":"box-410041"', 'ids "link":"/box-410041"']);
  });
});

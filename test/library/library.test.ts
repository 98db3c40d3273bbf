import assert from 'node:assert/strict';
import {
  assertFixture,
  canonicalize,
  canonicalizeJson,
  detectChange,
  diff,
  fingerprint,
  fingerprintJson,
  InputError,
  scan,
  summarize,
} from '../../src';
import { DENY_LIST, Sandbox } from '../support/sandbox';

describe('the library', () => {
  it('writes JavaScript values exactly', () =>
    assert.equal(
      canonicalize({ gone: undefined, list: [undefined, -0], big: 2n ** 64n, at: new Date(0), text: '\ud800' }),
      '{"at":"1970-01-01T00:00:00.000Z","big":18446744073709551616,"list":[null,0],"text":"\\ud800"}',
    ));

  it('refuses what JSON would drop, naming the path', () => {
    const cycle = { a: [] as unknown[] };
    cycle.a.push(cycle);
    for (const bad of [NaN, Infinity, new Map(), new Set(), () => 1, Symbol(), new Date(NaN), /x/])
      assert.throws(() => fingerprint({ a: [bad] }), /at \$\.a\[0\]$/);
    assert.throws(() => fingerprint(cycle), /a cycle, found at \$\.a\[0\]/);
  });

  it('gives a value, its text and its bytes one fingerprint', () => {
    const expected = fingerprint({ a: 1, at: 1 }, { mask: ['at'] });
    for (const json of ['{"at":2,"a":1.0}', new TextEncoder().encode(' {"at":3,"a":1}').subarray(1)])
      assert.equal(fingerprintJson(json, { mask: ['at'] }), expected);
  });

  it('reads text losslessly, and places an error', () => {
    assert.equal(canonicalizeJson('[9007199254740993]'), '[9007199254740993]');
    assert.throws(
      () => canonicalizeJson('[\n?]'),
      (error) => error instanceof InputError && error.line === 2,
    );
  });

  it('refuses a misspelt rule, and sees a change to rules that it has met', () => {
    assert.throws(() => fingerprint({}, { denny: [] } as never), /did you mean "deny"/);
    const rules = { deny: ['a'] };
    assert.equal(canonicalize({ a: 1, b: 2 }, rules), '{"b":2}');
    rules.deny.push('b');
    assert.equal(canonicalize({ a: 1, b: 2 }, rules), '{}');
  });

  it('detects and summarises changes for a poller', () => {
    const rules = { deny: ['at'] };
    const first = detectChange({ v: 1, at: 1 }, undefined, rules);
    const later = [detectChange({ v: 1, at: 2 }, first.hash, rules), detectChange({ v: 2 }, first.hash, rules)];
    assert.deepEqual(
      [first, ...later].map(({ changed, first: isFirst }) => [changed, isFirst]),
      [
        [false, true],
        [false, false],
        [true, false],
      ],
    );
    assert.equal(summarize([first, ...later]), '3 refreshed, 1 changed');
  });

  it('diffs and scans as the commands do', () => {
    assert.deepEqual(
      diff({ a: 1, at: 1 }, { a: '1', at: 2 }, { mask: ['at'] }).groups.map(({ op, selector }) => [op, selector]),
      [['retyped', '$.a']],
    );
    const value = { fetchedAt: '2030-01-01T10:11:12Z' };
    const [warning] = scan(value).warnings;
    assert.deepEqual(warning.places[0].path, ['fetchedAt']);
    assert.deepEqual(scan(value, warning.rules).warnings, []);
  });

  it("asserts a value against a fixture under its project's rules", () => {
    const sandbox = new Sandbox({
      [DENY_LIST]: { mask: ['at'], tolerance: { score: 0.1 } },
      'a.json': { at: 1, score: 100, name: 'rye' },
      'b.jsonl': '1\n2\n',
    });
    assertFixture(sandbox.path('a.json'), { at: 2, score: 101, name: 'rye' });
    assertFixture(sandbox.path('b.jsonl'), [1, 2]);
    assert.throws(() => assertFixture(sandbox.path('a.json'), { at: 2, score: 100, name: 'oat' }), {
      name: 'AssertionError',
      message: /\$\.name {2}"rye" → "oat"/,
    });
    assert.throws(() => assertFixture(sandbox.path('absent.json'), 1), /no such file/);
  });
});

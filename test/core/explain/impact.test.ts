import assert from 'node:assert/strict';
import fc from 'fast-check';
import { explain } from '../diff/sides';

const call = (response, rest = {}) => ({
  scope: 'https://a.test',
  method: 'POST',
  path: '/v2/orders/48213977/buy',
  status: 200,
  rawHeaders: { 'Content-Type': 'application/json' },
  response,
  ...rest,
});
const summary = (before, after) =>
  explain([[[before].flat(), [after].flat()]]).groups.map(({ impact, title }) => `${impact}: ${title}`);
const records = (first: number, more = {}) =>
  [0, 1, 2].map((at) => ({ id: first + at, name: `n${first + at}`, size: first * at, ...more }));

describe('impact', () => {
  const cases: Record<string, [any, any, string[]]> = {
    'a status': [call({ a: 1 }), call({ error: 'x' }, { status: 500 }), ['breaking: status 200 → 500']],
    'a media type': [
      call({ a: 1 }),
      call('<p>', { rawHeaders: { 'Content-Type': 'text/html' } }),
      ['breaking: media type application/json → text/html'],
    ],
    'a field that left': [call({ a: 1, b: 1 }), call({ a: 1 }), ['breaking: b removed']],
    'a type': [call({ a: '1' }), call({ a: 1 }), ['breaking: a: string → number']],
    'a field that came': [call({ a: 1 }), call({ a: 1, b: 1 }), ['added: b added']],
    'a value that became null': [call({ a: 1 }), call({ a: null }), ['value: a is now null']],
    'a field of a request': [
      call({}, { body: { a: 1, b: 1 } }),
      call({}, { body: { a: 1 } }),
      ['value: request b removed'],
    ],
    'a header': [
      call({}),
      call({}, { rawHeaders: { 'Content-Type': 'application/json', Vary: 'Accept' } }),
      ['transport: header vary added'],
    ],
    'a dropped request': [[call({}), call({}, { path: '/b' })], [call({}, { path: '/b' })], ['value: request dropped']],
    'a host, wherever it stands': [
      call({ self: 'https://a.test/x' }),
      call({ self: 'https://b.test/x' }, { scope: 'https://b.test' }),
      ['value: host a.test → b.test'],
    ],
    'other records': [call({ list: records(100) }), call({ list: records(200) }), ['value: list: other records']],
    'a field that other records lack': [
      call({ list: records(100, { tax: 1 }) }),
      call({ list: records(200) }),
      ['breaking: tax removed', 'value: list: other records'],
    ],
    'a key that is an id': [call({ by: { 10001: 1, 10002: 2 } }), call({ by: { 10001: 1 } }), ['value: by.* removed']],
  };
  for (const [title, [before, after, expected]] of Object.entries(cases))
    it(`of ${title}`, () => assert.deepEqual(summary(before, after), expected));

  it('of a time that changed its form is breaking', () =>
    assert.match(
      summary(call({ at: '2024-05-01T10:17:23Z' }), call({ at: 'Wed, 01 May 2024 10:17:23 GMT' }))[0],
      /^breaking: at: ISO → HTTP/,
    ));

  it('comes with the exchange, and exchanges are paired by what they ask', () => {
    const { groups } = explain([
      [
        [call({ a: 1 }), call({ b: 1 }, { path: '/b' })],
        [call({ b: 1 }, { path: '/b' }), call({ a: 2 })],
      ],
    ]);
    assert.deepEqual(groups.find(({ label }) => label === 'a')?.exchanges, ['POST /v2/orders/{id}/buy']);
    assert.ok(groups.every(({ impact }) => impact === 'value'));
  });

  it('pairs a request with the one that sends the same fields, where its endpoint is now called twice', () => {
    const [plain, verified] = [{ street: 'A' }, { street: 'B', verify: true }].map((sent) => JSON.stringify(sent));
    const answer = { city: 'Oslo', zip: '0150', country: 'NO' };
    const before = call({ ...answer, check: { ok: true } }, { body: verified });
    const after = [
      call({ ...answer, check: {} }, { body: plain }),
      call({ city: 'X', zip: '1', country: 'Y', check: { ok: false } }, { body: verified }),
    ];
    assert.deepEqual(
      summary(before, after).filter((line) => !line.startsWith('value')),
      [],
    );
  });

  it('of a response field that is removed or retyped is always breaking', () => {
    const scalar = fc.oneof(fc.integer({ min: 0, max: 99 }), fc.constantFrom('red', 'blue'), fc.boolean());
    const record = fc.dictionary(fc.constantFrom('a', 'b', 'c', 'name'), scalar, { minKeys: 1, noNullPrototype: true });
    const wrappers = fc.array(fc.constantFrom('member', 'list'), { maxLength: 3 });
    const law = fc.property(
      record,
      fc.array(record, { maxLength: 3 }),
      wrappers,
      fc.nat(),
      fc.boolean(),
      fc.boolean(),
      (own, others, steps, pick, isRemoved, isText) => {
        const name = Object.keys(own)[pick % Object.keys(own).length];
        const edited = { ...own, [name]: isRemoved ? undefined : typeof own[name] === 'string' ? 1 : 'text' };
        const body = (inner) => {
          const siblings = others.map((other, at) => ({ ...other, id: at + 1 }));
          const value = steps.reduce((held, step) => (step === 'list' ? [{ id: 0, held }, ...siblings] : { held }), {
            ...inner,
            kind: 'own',
          });
          return call(isText ? JSON.stringify(value) : value);
        };
        const { groups } = explain([[[body(own)], [body(edited)]]]);
        assert.deepEqual(
          groups.map(({ impact, changes }) => [impact, changes[0].path.at(-1)]),
          [['breaking', name]],
        );
      },
    );
    fc.assert(law, { seed: 11, numRuns: 400 });
  });
});

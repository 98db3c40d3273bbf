import assert from 'node:assert/strict';
import { explain } from '../diff/sides';
import { describeLimits } from '../signals/limits';

const call = (response, rest = {}) => ({
  scope: 'https://a.test',
  method: 'GET',
  path: '/v2/beds',
  status: 200,
  rawHeaders: { 'Content-Type': 'application/json' },
  response,
  ...rest,
});
const range = (length: number) => Array.from({ length }, (_, index) => index);
/** The groups of a suite whose files each hold one call. Every file has also a value that changed. */
const suite = (count: number, record: (file: number, isNew: boolean) => any, rest = (..._: any[]) => ({})) =>
  explain(
    range(count).map((file) =>
      [false, true].map((isNew) => [call({ take: Number(isNew), ...record(file, isNew) }, rest(file, isNew))]),
    ) as any,
  ).groups.filter(({ label }) => label !== 'take');
const causes = (...given: Parameters<typeof suite>) => suite(...given).map(({ cause }) => cause);
const breaks = (...given: Parameters<typeof suite>) => suite(...given).some(({ impact }) => impact === 'breaking');
const worst = (before, after) => explain([[[before].flat(), [after].flat()]]).groups[0].cause;
const events = (...list) =>
  call(list.map((event) => `data: ${typeof event === 'string' ? event : JSON.stringify(event)}\n\n`).join(''), {
    rawHeaders: { 'Content-Type': 'text/event-stream' },
  });
const askedAnew = (file, isNew) => ({ body: { page: isNew && file === 0 ? 2 : 1 } });

describe('the contract', () => {
  it('breaks where a field of all answers leaves one, and says why', () => {
    const [group] = suite(4, (file, isNew) => (isNew && file === 0 ? {} : { size: { cm: 3 } }));
    assert.deepEqual([group.cause, group.why], ['field-removed', 'size: in 4 of 4 answers before, 3 of 4 now']);
    assert.deepEqual([group.changes[0].status, group.changes[0].field], ['200', 'size']);
  });

  it('knows an optional field from the other fixtures', () =>
    assert.deepEqual(
      new Set(causes(3, (file, isNew) => (file === (isNew ? 1 : 0) ? { note: 'x' } : {}))),
      new Set(['optional-field']),
    ));

  it('knows the types that a field has had', () => {
    const size = (now) => (file, isNew) => ({ size: file > 0 ? [1, 'big'][file % 2] : isNew ? now : null });
    assert.deepEqual([causes(3, size('small')), causes(3, size(true))], [['value-changed'], ['type-changed']]);
  });

  it('tells a word that is spelt another way from another word, and from prose', () => {
    const word = (name, now) => (_, isNew) => ({ [name]: isNew ? now : 'half_shade' });
    assert.deepEqual(causes(1, word('light', 'HALF-SHADE')), ['respelt']);
    assert.deepEqual(
      [...causes(1, word('light', 'sun')), ...causes(1, word('title', 'Half_Shade'))],
      ['value-changed', 'value-changed'],
    );
  });

  it('keeps kinds of record apart', () => {
    const record = (file, isNew) => ({ plant: isNew && file === 0 ? { type: 'moss' } : { type: 'tree', rings: 9 } });
    assert.ok(!breaks(3, record));
  });

  it('holds records that came against those that were there', () => {
    const list = (more) => (_, isNew) => ({ beds: [{ id: 1, size: 2 }, { id: 2, size: 3 }, ...(isNew ? [more] : [])] });
    assert.deepEqual(causes(1, list({ id: 3, size: '4' })), ['type-changed', 'value-changed']);
    assert.deepEqual(causes(1, list({ id: 3, size: 4, roof: true })), ['field-added', 'value-changed']);
  });

  it('expects less of a record that has come to another state', () => {
    const order = (state) => (_, isNew) => ({ order: isNew ? { status: state } : { status: 'paid', receipt: 'x' } });
    assert.deepEqual([breaks(1, order('paid')), breaks(1, order('open'))], [true, false]);
  });

  it('takes no field of what a model wrote', () =>
    assert.ok(
      !breaks(1, (_, isNew) => ({ function: { arguments: JSON.stringify(isNew ? { a: 1 } : { a: 1, b: 2 }) } })),
    ));

  it('expects no field that the request no longer sends', () =>
    assert.ok(
      !breaks(
        3,
        (_, isNew) => ({ depth: isNew ? null : 4 }),
        (_, isNew) => ({ body: isNew ? { a: 1 } : { a: 1, depth: 4 } }),
      ),
    ));
});

describeLimits('the contract breaks', [
  ['where three samples are now all null', (n) => breaks(n, (_, isNew) => ({ roof: isNew ? null : 1 })), 3, 2],
  [
    'where another request lacks what three had',
    (n) => breaks(n, (file, isNew) => (isNew && file === 0 ? {} : { roof: 1 }), askedAnew),
    3,
    2,
  ],
  [
    'where it lacks what five had deeper down',
    (n) => breaks(n, (file, isNew) => ({ roof: isNew && file === 0 ? {} : { glass: 1 } }), askedAnew),
    5,
    4,
  ],
  [
    'where three had a field, and none has',
    (n) => breaks(n + 1, (file, isNew) => (isNew || file === 0 ? {} : { roof: 1 })),
    3,
    2,
  ],
  ['where half of them had it', (n) => breaks(n, (file, isNew) => (isNew || file > 3 ? {} : { roof: 1 })), 8, 9],
]);

describe('an answer as a whole', () => {
  const cases: Record<string, [any, any, string]> = {
    'has errors': [call({ data: { a: 1 } }), call({ data: { a: 1 }, errors: [{ message: 'no' }] }), 'now-error'],
    'is not ok': [call({ ok: true }), call({ ok: false }), 'now-error'],
    'has no errors, in other words': [call({ a: 1, errors: null }), call({ a: 1, errors: [] }), 'value-changed'],
    'is empty': [call({ a: 1 }), call(''), 'body-lost'],
    'cannot be opened': [call('{"a": <ID>, "b": 1}'), call('{"a": <ID>}'), 'unreadable'],
    'is protobuf': [
      ...['0a01', '0a02'].map((body) => call(body, { rawHeaders: { 'Content-Type': 'application/x-protobuf' } })),
      'unreadable',
    ] as any,
    'is a page': [
      ...['<p>a', '<p>b'].map((body) => call(body, { rawHeaders: { 'Content-Type': 'text/html' } })),
      'value-changed',
    ] as any,
    'never ends': [events({ text: 'a' }, '[DONE]'), events({ text: 'a' }), 'body-lost'],
    'errs midway': [events({ text: 'a' }, '[DONE]'), events({ error: { code: 5 } }, '[DONE]'), 'now-error'],
    'gives way to a refusal': [
      call({ a: 1 }),
      call({}, { method: 'POST', path: '/login', status: 401 }),
      'status-changed',
    ],
  };
  for (const [title, [before, after, cause]] of Object.entries(cases))
    it(`${title}: ${cause}`, () => assert.equal(worst(before, after), cause));

  it("asks for something else by its credentials and the API's version, but not the client's", () => {
    const sending = (reqheaders) => call({}, { reqheaders: { accept: '*/*', 'user-agent': 'a', ...reqheaders } });
    const changes = [
      [{ authorization: 'Bearer <TOKEN>' }, {}],
      [{ 'api-version': '1' }, { 'api-version': '2' }],
      [{ 'x-client-version': '1' }, { 'x-client-version': '2' }],
    ];
    assert.deepEqual(
      changes.map(([before, after]) => worst(sending(before), sending(after))),
      ['request-changed', 'request-changed', 'transport-changed'],
    );
  });
});

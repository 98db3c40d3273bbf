import assert from 'node:assert/strict';
import fc from 'fast-check';
import { contractOf } from '../../../src/core/contract/contract';
import { pairRenamed, portraitOf } from '../../../src/core/diff/renamed-files';
import { exchangesOf, layoutOf } from '../../../src/core/recorders/exchange';
import { isDataKey } from '../../../src/core/text/path-shapes';
import { compareViews, differences, sides } from '../diff/sides';
import { call, PLAIN_WRITERS, WRITERS } from './writers';

const viewOf = (file) => sides(file, {})[0];
const partAt = (file, ...path) => layoutOf(viewOf(file).document)?.locate(path).part;
const exchangeOf = (given, write = WRITERS.vcrpy) => exchangesOf(viewOf(write([call(given)])).document)[0];

/** What differs besides the layout, as `op part last-step`. */
function beyondLayout(before, after, rules = {}) {
  const found = compareViews(...sides(before, after, rules)).differences;
  assert.ok(found.length > 0, 'files whose fingerprints differ have a difference');
  return found
    .filter(({ cause }) => cause !== 'layout')
    .map(({ op, path }) => `${op} ${partAt(after, ...path)} ${path.at(-1)}`);
}

describe('exchanges, whoever recorded them', () => {
  it('the same calls give the same contract in every layout', () => {
    const name = fc.constantFrom('id', 'total', 'status', 'body', 'lines', 'owner');
    const scalar = fc.oneof(fc.integer(), fc.boolean(), fc.constantFrom(null, 'open', 'in transit'));
    const body = fc.dictionary(name, fc.oneof(scalar, fc.array(fc.dictionary(name, scalar), { maxLength: 2 })), {
      minKeys: 1,
    });
    const asked = fc.constantFrom<object>(
      { path: '/orders/7' },
      { path: '/orders/1002?full=1' },
      { method: 'POST', path: '/orders', sent: { sku: 'pen' } },
      { method: 'POST', path: '/graphql', sent: { query: 'query Shelf { shelf { id } }' } },
    );
    const calls = fc.array(fc.tuple(asked, fc.constantFrom(200, 201, 404), body), { minLength: 1, maxLength: 4 });
    // Stubs do not say which server they stand for.
    const answersOf = (file) =>
      Object.values(contractOf(viewOf(file), 'a.json')).map(({ endpoint, statuses, mediaTypes, body }) => ({
        endpoint,
        statuses,
        mediaTypes,
        body,
      }));
    fc.assert(
      fc.property(calls, (given) => {
        const made = given.map(([request, status, body]) => call({ ...request, status, body }));
        const expected = answersOf(WRITERS.vcrpy(made));
        assert.equal(
          expected.flatMap(({ statuses }) => Object.values(statuses)).reduce((a, b) => a + b),
          made.length,
        );
        for (const [layout, write] of Object.entries(WRITERS))
          assert.deepEqual(answersOf(write(made)), expected, layout);
      }),
      { seed: 16, numRuns: 25 },
    );
  });

  it('a record with a status and a body is no response', () => {
    for (const file of [
      { issues: [{ status: 'open', body: 'Text' }] },
      { messages: [{ id: 1, to: 'Robin', status: 200, body: 'Hello' }] },
      { code: 200, message: 'ok', data: { id: 1 } },
      { report: { status: 200, headers: ['Name', 'Age'], rows: [] } },
      { checks: [{ url: 'https://example.test', method: 'GET', status: 200 }] },
    ])
      assert.equal(layoutOf(viewOf(file).document), undefined, JSON.stringify(file));
  });

  it('a response may hold its own request', () => {
    const file = {
      responses: [
        {
          response: { method: 'GET', url: 'https://a.test/cart', status: 200, body: '{}', content_type: 'text/plain' },
        },
      ],
    };
    const [{ endpoint, status, mediaType }] = exchangesOf(viewOf(file).document);
    assert.deepEqual([endpoint, status, mediaType], ['GET /cart', '200', 'text/plain']);
  });

  it("the id of a Postman collection is the recorder's own", () => {
    assert.equal(partAt(WRITERS.Postman([call()]), 'info', '_postman_id'), 'bookkeeping');
  });

  it('the search for a first exchange is bounded', () => {
    const after = (count) => ({ notes: Array(count).fill({}), stubs: WRITERS.Mountebank([call()]).stubs });
    assert.ok(layoutOf(viewOf(after(490)).document));
    assert.equal(layoutOf(viewOf(after(510)).document), undefined);
  });

  it('a member of a response that nothing names is its body, unless it is known to be transport', () => {
    const at = (name) => partAt(WRITERS.vcrpy([call()]), 'interactions', 0, 'response', name);
    assert.deepEqual(['decoded', 'http_version', 'proto'].map(at), ['responseBody', undefined, undefined]);
  });

  it("a socket's messages are the bodies of the side that sent them", () => {
    const file: any = WRITERS.HAR([call({ status: 101, body: undefined })]);
    file.log.entries[0]._webSocketMessages = [
      { type: 'send', time: 1, data: '{"watch":1}' },
      { type: 'receive', time: 2, data: '{"bid":4}' },
    ];
    const at = (...path) => partAt(file, 'log', 'entries', 0, '_webSocketMessages', ...path);
    assert.deepEqual(
      [at(0, 'data'), at(1, 'data', 'bid'), at(1, 'time')],
      ['requestBody', 'responseBody', 'bookkeeping'],
    );
    const contract = JSON.stringify(contractOf(viewOf(file), 'a.har'));
    assert.ok(contract.includes('bid') && !contract.includes('watch'));
  });
});

describe('an endpoint', () => {
  const post = (sent, path = '/') => ({ method: 'POST', path, sent });
  const cases: [object, string][] = [
    [{ path: '/v2/orders/7/lines/12.json?a=1' }, 'GET /v2/orders/{id}/lines/{id}.json'],
    [{ path: '/users/robin%40example.test/jobs/7:cancel' }, 'GET /users/{id}/jobs/{id}:cancel'],
    [{ path: '/cart;jsessionid=abc' }, 'GET /cart'],
    [post({ operationName: 'Shelf', query: 'query A { a } query Shelf { b }' }, '/graphql'), 'POST /graphql Shelf'],
    [post({ query: '{ mine: viewer { id } }' }, '/graphql'), 'POST /graphql viewer'],
    [post({ query: 'query about pens' }, '/search'), 'POST /search'],
    [post({ jsonrpc: '2.0', method: 'tools/list' }), 'POST / tools/list'],
    [post({ method: 'card' }, '/pay'), 'POST /pay'],
    [{ path: '/?Action=ListQueues&Version=1' }, 'GET / ListQueues'],
    [post({ jsonrpc: '2.0', method: ['ghp', 'a1B2c3'.repeat(6)].join('_') }), 'POST /'],
  ];
  for (const [given, endpoint] of cases)
    it(`is ${endpoint} for ${JSON.stringify(given).slice(0, 50)}`, () =>
      assert.equal(exchangeOf(given).endpoint, endpoint));

  it("has AWS's target", () => {
    const file = WRITERS.vcrpy([call(post({}))]);
    file.interactions[0].request.headers = { 'X-Amz-Target': ['Store_20120810.GetItem'] };
    assert.equal(exchangesOf(viewOf(file).document)[0].endpoint, 'POST / GetItem');
  });

  it('is asked the same however the request is kept, and otherwise with another body', () => {
    const { asked } = exchangeOf(post({ a: 1, b: 2 }, '/?x=1&y=2'));
    assert.equal(exchangeOf(post({ b: 2, a: 1 }, '/?y=2&x=1'), WRITERS.nock).asked, asked);
    assert.notEqual(exchangeOf(post({ a: 1, b: 3 }, '/?x=1&y=2')).asked, asked);
  });

  it('has fields with digits in their names, which ids are not', () => {
    const fields = [
      'sha256Base64',
      'customfield_10020',
      'iso3166Alpha2Code',
      'x509Sha256Thumbprint',
      'md5Base64Digest',
    ];
    assert.deepEqual(fields.filter(isDataKey), []);
    const ids = ['user_10020', '10020', 'a1b2c3d4e5f6', 'kaf3opre7zun', 'Xk3Fq9Zt2LmWp', 'cus_Nf3Fq9Zt2LmWp'];
    assert.deepEqual(ids.filter(isDataKey), ids);
  });
});

describe('a change of recorder or of its layout', () => {
  const calls = (edit = {}) => [
    call({ method: 'POST', path: '/orders', sent: { sku: 'pen' } }),
    call({ body: { kind: 'cart', total: 5 }, ...edit }),
  ];

  for (const [from, before] of Object.entries(PLAIN_WRITERS))
    it(`from ${from} is only layout, and hides no real change`, () => {
      for (const [to, after] of Object.entries(PLAIN_WRITERS)) {
        if (to === from) continue;
        const left = (edit?) => beyondLayout(before(calls()), after(calls(edit)));
        assert.deepEqual(left(), [], to);
        assert.deepEqual(left({ body: { kind: 'cart' } }), ['removed responseBody total'], to);
        assert.match(left({ status: 500 }).join(), /^changed status \w+$/, to);
        assert.match(left({ body: undefined }).join(), /^removed responseBody \w+$/, to);
        assert.match(left({ path: '/basket' }).join(), /^changed url \w+$/, to);
      }
    });

  it('keeps the rules that were written for either layout, and no more', () => {
    const at = (n, total) => [call({ headers: { 'X-Run': `r${n}` }, body: { took: n, total } })];
    const rules = { headers: ['$..headers'], decode: ['$..text'], mask: ["$..headers['x-run']", '$..text.took'] };
    assert.deepEqual(beyondLayout(WRITERS.HAR(at(1, 5)), WRITERS.nock(at(2, 6)), rules), [
      'changed responseBody total',
    ]);
    assert.deepEqual(beyondLayout(WRITERS.nock(at(1, 5)), WRITERS.HAR(at(2, 6)), rules), [
      'changed responseBody total',
    ]);
  });

  it('shows a request that was dropped, and a member that nothing names', () => {
    const after: any = WRITERS.VCR(calls().slice(1));
    after.http_interactions[0].response.decoded = 1;
    assert.deepEqual(beyondLayout(WRITERS.vcrpy(calls()), after), [
      'removed undefined 0',
      'added responseBody decoded',
    ]);
  });
});

describe('pairing by what was asked', () => {
  const ask = (n, answer) => call({ method: 'POST', path: '/ask', sent: { n }, body: { answer } });

  it('calls to one URL that swapped are a new order, and each keeps its own answer', () => {
    const [before, after] = [
      [ask(1, 'a'), ask(2, 'b')],
      [ask(2, 'c'), ask(1, 'd')],
    ].map(WRITERS.nock);
    assert.deepEqual(differences(before, after), [
      'moved $',
      'changed $[0].response.answer',
      'changed $[1].response.answer',
    ]);
  });

  it('a thousand renamed stubs each find their own', () => {
    const stub = (name, n) =>
      portraitOf(`mappings/${name}.json`, viewOf(WRITERS['WireMock 4']([ask(n, name)]).mappings[0]));
    const numbers = Array.from({ length: 1000 }, (_, n) => n);
    const pairs = pairRenamed(
      numbers.map((n) => stub(`a${n}`, n)),
      numbers.map((n) => stub(`b${n}`, 999 - n)),
    );
    assert.ok(numbers.every((n) => pairs.get(`mappings/b${n}.json`) === `mappings/a${999 - n}.json`));
  });
});

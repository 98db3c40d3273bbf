import assert from 'node:assert/strict';
import { assertAbsorbs, DATE, hash, NOW, OLD, response, warned } from './scanning';

const UUID = '7b1e4c52-93af-4d0e-8a61-2f5c9d7e3b10';
const RANDOM = '9fK2xQ7mZp41LwR8';
const PRECISE = '2024-05-01T10:17:20.418273Z';
const EPOCH = 1714558640;

const fields = (value: unknown) => Object.keys(warned(value)).map((selector) => /([\w-]+)\W*$/.exec(selector)?.[1]);
const jwt = (claims: object) =>
  [{ alg: 'HS256' }, claims].map((part) => Buffer.from(JSON.stringify(part)).toString('base64url')).join('.') +
  `.${RANDOM}`;

function itWarns(cases: Record<string, [unknown, string[]]>) {
  for (const [title, [value, expected]] of Object.entries(cases)) {
    it(`warns about ${title}`, () => assert.deepEqual(fields(value), expected));
  }
}

function itIsQuiet(cases: Record<string, unknown>) {
  for (const [title, value] of Object.entries(cases)) {
    it(`stays quiet about ${title}`, () => assert.deepEqual(warned(value), {}));
  }
}

describe('a response that was saved with no envelope', () => {
  itWarns({
    'an object that names its type': [
      { id: `ord_${RANDOM}`, object: 'order', created_at: NOW, updated_at: NOW },
      ['id', 'created_at', 'updated_at'],
    ],
    'one object that was just made, and its expiry': [
      { name: 'caches/k4m9x', createTime: PRECISE, updateTime: PRECISE, expireTime: '2024-05-01T10:47:58Z' },
      ['createTime', 'updateTime', 'expireTime'],
    ],
    'an answer that says ok': [{ ok: true, note: { updated: EPOCH } }, ['updated']],
    'an answer with a request id': [{ request_id: RANDOM, item: { updated_at: NOW } }, ['request_id', 'updated_at']],
    'a job that has just been queued': [
      { url: 'https://api.shop.test/jobs', status: 'queued', received_at: NOW },
      ['received_at'],
    ],
    "every id and seal in a model's answer": [
      { responseId: RANDOM, modelVersion: 'm', usageMetadata: {}, parts: [{ id: UUID, thoughtSignature: RANDOM }] },
      ['responseId', 'id', 'thoughtSignature'],
    ],
    "the end of a model's answer": [
      { model: 'm', usage: {}, created_at: EPOCH, completed_at: EPOCH + 2 },
      ['created_at', 'completed_at'],
    ],
    'a token with its type beside it': [{ access_token: RANDOM, token_type: 'bearer' }, ['access_token']],
    'a short-lived JSON Web Token': [{ token: jwt({ iat: EPOCH, exp: EPOCH + 3600 }) }, ['exp', 'iat', 'signature']],
  });

  itIsQuiet({
    'an object that was written by hand': { id: UUID, createdAt: NOW, updatedAt: NOW },
    'generated seed data': [{ id: UUID, createdAt: PRECISE, updatedAt: PRECISE }],
    'an object that was updated since it was made': { id: UUID, createdAt: OLD, updatedAt: PRECISE },
    'an event that a webhook delivered': { self: 'https://api.shop.test/events/7', occurred_at: PRECISE },
    "a model's answer with a frozen time": { id: `rec-${RANDOM}`, model: 'm', created: 0, choices: [] },
    'normalised ids': { status: 201, body: { id: 'ch_NORMALIZED0047' }, request_id: 'req_NORMALIZED0012' },
    'a JSON Web Token that is an API key': { token: jwt({ iat: EPOCH, exp: EPOCH + 3e8 }) },
    'a session id in seed data': [{ session_id: UUID }],
  });
});

describe('a recording whose Date headers were scrubbed', () => {
  const entry = (request: object, body: unknown, more = {}) => ({ request, response: { status: 200, body }, ...more });

  itWarns({
    "the time that a recorder's entry started": [
      [entry({ method: 'GET' }, { seen: NOW }, { timeStarted: PRECISE })],
      ['seen', 'timeStarted'],
    ],
    'a name that the test made from the time, and what follows that time': [
      [entry({ method: 'POST', body: { name: `test-${EPOCH}` } }, { start: EPOCH + 3 })],
      ['name', 'start'],
    ],
    'the time of a message that was posted': [[entry({ method: 'POST' }, { ts: `${EPOCH}.000200` })], ['ts']],
  });

  itIsQuiet({
    'an old name that is only read': [entry({ method: 'POST', body: { page: 1 } }, { name: `test-${EPOCH}` })],
  });

  it("warns about an entry's hash only where its request holds noise", () => {
    const made = entry({ method: 'POST', url: '/orders' }, { id: 48213977, created_at: NOW });
    const read = entry({ method: 'GET', url: '/orders/48213977' }, null);
    assert.equal(warned([{ ...made, _id: RANDOM }, read])['$[*]._id'], undefined);
    assert.equal(warned([made, { ...read, _id: RANDOM }])['$[*]._id'], 'recorder');
  });
});

describe('the habits of recorders and servers', () => {
  const get = (headers: object, body: unknown = null) => ({ method: 'GET', ...response(body, headers) });
  const ETAG = 'W/"9f2c41d7e8b3a605"';

  itWarns({
    'a header with notes beside its value': [
      { headers: [{ name: 'Set-Cookie', value: `sid=${RANDOM}`, _fromType: 'array' }] },
      ['value'],
    ],
    'a header in a matcher': [{ headers: { 'X-Request-Id': { equalTo: UUID } } }, ['equalTo']],
    'a nonce in a list of query parameters': [{ queryString: [{ name: 'oauth_nonce', value: RANDOM }] }, ['value']],
    "a browser's names for its page and frame": [
      {
        pages: [{ id: `page@${RANDOM}`, startedDateTime: NOW, pageTimings: {} }],
        entries: [
          { request: {}, response: {}, pageref: `page@${RANDOM}` },
          { request: {}, response: {}, pageref: 'page_1' },
        ],
      },
      ['id', 'startedDateTime', 'pageref'],
    ],
    'the version of something just updated': [response({ etag: RANDOM, modified: NOW }), ['etag', 'modified']],
    'a time in parts': [
      response({ LastSeen: { year: 2024, month: 5, day: 1, hour: 10, minute: 17, second: 9 } }),
      ['second'],
    ],
    'an etag that depends on the caller': [get({ ETag: ETAG, Vary: 'Accept, Authorization' }), ['etag']],
    'the etag of a body that tells the time': [get({ ETag: ETAG }, { fetchedAt: NOW }), ['etag', 'fetchedAt']],
  });

  itIsQuiet({
    'the etag of something that is only read': get({ ETag: ETAG }),
    'a bucket that refills at once': get({
      'X-RateLimit-Remaining-Tokens': '199978',
      'X-RateLimit-Reset-Tokens': '6ms',
    }),
    'a length of time that is set': get({ 'X-Lease-Duration': '15' }),
    "an application's lasting id": get({ 'Request-Context': `appId=cid-v1:${UUID}`, 'X-RateLimit-Bucket': RANDOM }),
    'a JSON Web Token that was issued long before': get({ Authorization: `Bearer ${jwt({ iat: EPOCH - 3e7 })}` }),
    'an appointment later in the week': get({ Date: DATE }, { starts: '2024-05-04T09:30:00Z' }),
  });

  it('covers the signature and expiry of an unknown scheme, and no other parameter', () => {
    const link = (expires: number, signature: string) => ({
      link: `https://cdn.test/a.png?width=80&expires=${expires}&signature=${signature}`,
    });
    const rules = assertAbsorbs(link(EPOCH, RANDOM), link(EPOCH + 9000, 'Zp41LwR89fK2xQ7m'));
    const wider = { link: link(EPOCH, RANDOM).link.replace('80', '90') };
    assert.notEqual(hash(link(EPOCH, RANDOM), rules), hash(wider, rules));
    assert.deepEqual(warned({ link: `https://cdn.test/a.png?signature=${RANDOM}` }), {});
  });
});

describe('data that only looks recorded', () => {
  const second = (count: number) => `2024-05-01T10:17:${10 + count}Z`;

  itIsQuiet({
    'a log': [0, 1].map((line) => ({ timestamp: second(line), level: 'INFO', requestId: UUID, durationMs: 12 })),
    'a trace': { spans: [{ name: 'load', traceId: UUID, spanId: '9f2c41d7e8b3a605' }] },
    'readings a second apart': Array.from({ length: 12 }, (_, at) => ({ timestamp: second(at), celsius: at })),
    'a series keyed by name': { a: { timestamp: OLD }, b: { timestamp: NOW }, c: { timestamp: second(0) } },
    'a document in a published format': { specVersion: '1.5', metadata: { timestamp: NOW } },
    "a schema's defaults": { $schema: 'https://json-schema.org/draft/2020-12/schema', default: { requestId: UUID } },
    "an operation's example": { parameters: {}, responses: { 200: response({ id: UUID, createdAt: NOW }) } },
    "a cipher's test vector": [{ key: '00112233', nonce: '9f2c41d7e8b3a605', ciphertext: 'c0ffee' }],
    "a mock's delay": { latency: 200 },
  });
});

import assert from 'node:assert/strict';
import { gzipSync } from 'node:zlib';
import { readDocument } from '../../../src/core/json/read';
import { NO_RULES } from '../../../src/core/rules/rule-set';
import { View } from '../../../src/core/rules/view';
import { scanView } from '../../../src/core/scan/scan';
import { DATE, NOW, OLD, response, rulesFor, scan, warned } from './scanning';
import { inventor } from '../../support/credentials';

const UUID = '7b1e4c52-93af-4d0e-8a61-2f5c9d7e3b10';
const SIGNED =
  'https://files.test/a.png?X-Amz-Algorithm=AWS4-HMAC-SHA256&X-Amz-Date=20240501T101720Z&X-Amz-Signature=9f2c41d7';
const kinds = (value: unknown) => Object.values(warned(value));

describe('warnings in a file with no clock', () => {
  const classics = {
    'fetched at': ['2024-05-01T10:00:00Z', 'timestamp'],
    'retrieved at': [1714557600000, 'timestamp'],
    timestamp: [1714557600, 'timestamp'],
    'request id': ['req_8f3a2b1c', 'request-id'],
    'duration ms': [142, 'duration'],
    'cache age seconds': [37, 'cache-age'],
  };
  for (const [words, [value, kind]] of Object.entries(classics)) {
    it(`warns about "${words}" in any case style`, () => {
      const camel = words.replace(/ (.)/g, (_, letter) => letter.toUpperCase());
      const snake = words.replaceAll(' ', '_');
      for (const name of [
        camel,
        camel[0].toUpperCase() + camel.slice(1),
        snake,
        snake.toUpperCase(),
        camel.toLowerCase(),
      ]) {
        assert.deepEqual(warned({ [name]: value }), { [`$.${name}`]: kind });
      }
    });
  }

  it('leaves an old createdAt beside them alone', () => {
    const value = { fetchedAt: '2024-05-01T10:00:00Z', createdAt: '2020-01-01T00:00:00Z', requestId: 'req_8f3a2b1c' };
    assert.deepEqual(warned(value), { '$.fetchedAt': 'timestamp', '$.requestId': 'request-id' });
  });

  const moving: Record<string, [unknown, string[]]> = {
    'a signed URL inside HTML': [{ html: `<img src="${SIGNED.replaceAll('&', '&amp;')}">` }, ['signed-url']],
    "a search engine's took": [{ took: 12, hits: [] }, ['duration']],
    "a model's answer": [
      { id: 'cmpl-9KxT2vQ8', created: 1714558640, model: 'm', choices: [] },
      ['created-id', 'timestamp'],
    ],
    'an issued token and its expiry': [{ token: 'v1.9fK2xQ7mZp41LwR8', expires_at: NOW }, ['token', 'expiry']],
    'what an API has just written': [
      { id: 48213977, url: 'https://api.shop.test/orders/48213977', created_at: NOW, updated_at: NOW },
      ['created-id', 'repeated-id', 'timestamp', 'timestamp'],
    ],
    'what a POST has made': [
      { method: 'POST', status: 200, response: { id: 48213, created_at: NOW } },
      ['created-id', 'timestamp'],
    ],
    'the id in an answer of 201': [{ status: 201, body: { id: 48213, owner: { id: 77123 } } }, ['created-id']],
  };
  for (const [title, [value, expected]] of Object.entries(moving)) {
    it(`warns about ${title}`, () => assert.deepEqual(kinds(value), expected));
  }

  const calm = {
    "a schema's property": {
      properties: { timestamp: { type: 'string', examples: [NOW] }, requestId: { type: 'string' } },
    },
    'a translation': {
      timestamp: 'Zeitstempel',
      requestId: 'Request ID {0}',
      durationMs: 'Duration (ms)',
      etag: 'Tag',
    },
    'an API description': { openapi: '3.1.0', info: {}, paths: { a: { value: { requestId: UUID, fetchedAt: NOW } } } },
    'an example': { example: { requestId: UUID, timestamp: NOW, url: SIGNED } },
    'seed data': [{ id: UUID, createdAt: NOW, updatedAt: NOW }],
    'a series of readings': [OLD, NOW, '2021-01-01T03:04:05Z'].map((timestamp) => ({ timestamp, celsius: 3 })),
    "a song's length": { title: 'Tide', duration_ms: 215000, duration: 215 },
    'scrubbed values': {
      requestId: '<uuid:1>',
      traceId: '00000000-0000-0000-0000-000000000000',
      fetchedAt: '1970-01-01T00:00:00Z',
    },
    'a pull request': { pull_request_id: 48213977 },
    'a lasting download token': { url: `https://firebasestorage.googleapis.com/v0/b/a/o/b?alt=media&token=${UUID}` },
    "a table's headers": { headers: ['date', 'age'], rows: [[NOW, 31]] },
  };
  for (const [title, value] of Object.entries(calm))
    it(`stays quiet about ${title}`, () => assert.deepEqual(warned(value), {}));
});

describe('warnings in a recording', () => {
  const header = (name: string, value: string, more = {}) => kinds(response(null, { [name]: value, ...more }));
  const moving = {
    'X-Amzn-Trace-Id': ['Root=1-66321673-4f2a9c1e7b3d5f60a8c2e419', 'request-id'],
    'CF-RAY': ['87cf1a2b3c4d5e6f-OSL', 'request-id'],
    'X-Unheard-Of': [UUID, 'request-id'],
    'X-Runtime': ['0.041237', 'duration'],
    'Server-Timing': ['db;dur=12.4', 'duration'],
    'X-RateLimit-Remaining': ['4999', 'rate-limit'],
    Age: ['37', 'cache-age'],
    Expires: ['Wed, 01 May 2024 10:22:33 GMT', 'expiry'],
    ETag: ['W/"9f2c41d7e8b3a605"', 'etag'],
    'Set-Cookie': ['sid=9fK2xQ7mZp41; Path=/', 'cookie'],
    'Idempotency-Key': [UUID, 'nonce'],
    'Content-Security-Policy': ["script-src 'nonce-9fK2xQ7mZp41'", 'nonce'],
    'X-Served-By': ['cache-osl6532-OSL', 'server'],
    Authorization: ['AWS4-HMAC-SHA256 Signature=9f2c41d7e8b3a605', 'token'],
  };
  for (const [name, [value, kind]] of Object.entries(moving)) {
    it(`warns about the header ${name}`, () => assert.deepEqual(header(name, value), [kind]));
  }

  const still = {
    Age: '0',
    Expires: 'Thu, 01 Jan 1970 00:00:00 GMT',
    'X-RateLimit-Limit': '5000',
    'Retry-After': '30',
    'X-Request-Id': 'Sanitized',
    'X-Account-Id': UUID,
    'Content-MD5': 'XUFAKrxLKna5cZ2REBfFkg==',
    'Set-Cookie': 'theme=dark; expires=Thu, 01 Jan 1970 00:00:00 GMT',
    Authorization: `Bearer sk_${inventor().token(16)}`,
    'X-Api-Version': '2019-12-12',
  };
  for (const [name, value] of Object.entries(still)) {
    it(`stays quiet about ${name}: ${value}`, () => assert.deepEqual(header(name, value), []));
  }

  it('leaves the etag of old content alone', () => {
    assert.deepEqual(header('ETag', '"9f2c41d7e8b3a605"', { 'Last-Modified': 'Mon, 04 Mar 2019 08:12:45 GMT' }), []);
  });

  it('tells fresh times and ids from old ones, and says how it knows', () => {
    const value = response({ id: 48213, created_at: NOW, owner_id: 77123, owner: { id: 77123, created_at: OLD } });
    assert.deepEqual(warned(value), { '$.body.id': 'created-id', '$.body.created_at': 'timestamp' });
    assert.equal(scan(value).at(-1)?.reason, "3 s from this recording's Date header");
  });

  it('takes a large number for a time only when it is very near the clock, or named as one', () => {
    const value = response({ bytes: 1714550000, seen: 1714558641, start_time: 1714550000 });
    assert.deepEqual(Object.keys(warned(value)), ['$.body.seen', '$.body.start_time']);
  });

  it('knows a time that was computed from the clock, however far off', () => {
    const value = response({
      since: '2024-04-01T10:17:22Z',
      expires: '2026-05-01T10:17:23Z',
      due: '2024-08-01T12:00:00Z',
    });
    assert.deepEqual(warned(value), { '$.body.since': 'timestamp', '$.body.expires': 'expiry' });
  });

  it('finds the clock in headers that no rule can read', () => {
    const body = { at: NOW };
    for (const value of [
      { header: [{ key: 'Date', value: DATE }], body },
      { headers: [{ name: 'Date', values: [DATE] }], body },
      { headers: `HTTP/1.1 200 OK\r\nDate: ${DATE}\r\n`, body },
      { 'Content-Type': 'application/json', Date: DATE, body },
    ]) {
      assert.deepEqual(kinds(value), ['timestamp', 'timestamp']);
    }
  });

  it("warns about a recorder's timings and entry ids, and not about phases that never ran", () => {
    const entry = { id: UUID, _id: '9f2c41d7e8b3a605', request: {}, response: { status: 200 }, time: 31 };
    const value = { ...entry, timings: { wait: 30, dns: -1, send: 0 } };
    assert.deepEqual(warned(value), { '$.id': 'recorder', '$.time': 'duration', '$.timings.wait': 'duration' });
  });

  it('never quotes a value in its reason', () => {
    const value = response(
      { url: SIGNED, access_token: ['9fK2xQ7m', 'Zp41LwR8'].join(''), expires_in: 60 },
      { Cookie: 'sid=9fK2xQ7mZp41' },
    );
    assert.equal(scan(value).length, 4);
    assert.doesNotMatch(JSON.stringify([scan(value).map(({ reason }) => reason), rulesFor(value)]), /9fK2|9f2c/);
  });
});

describe('the places of a warning', () => {
  const underlined = (value: unknown) => {
    const bytes = Buffer.from(JSON.stringify(value));
    return scan(bytes).flatMap(({ places }) =>
      places.map(({ path, span }) => [path.join('/'), bytes.toString('utf8', span.start, span.end)]),
    );
  };

  it('is the value itself in a flat header list and in an escaped body', () => {
    assert.deepEqual(
      underlined({ rawHeaders: ['X-Request-Id', UUID], body: JSON.stringify({ é: '"', fetchedAt: NOW }) }),
      [
        ['rawHeaders/x-request-id', `"${UUID}"`],
        ['body/fetchedAt', `\\"${NOW}\\"`],
      ],
    );
  });

  it('is the string that holds compressed content', () => {
    const body = gzipSync(JSON.stringify({ fetchedAt: NOW })).toString('base64');
    assert.deepEqual(underlined({ body }), [['body/fetchedAt', `"${body}"`]]);
  });

  it('is the element in XML, and the member in JSON that a scrubber broke', () => {
    assert.deepEqual(underlined(response(`<R><Name>é</Name><At>${NOW}</At></R>`))[1], ['body/R/At', NOW]);
    assert.deepEqual(underlined(response(`{"a":{"id":<ID>},"b":{"at":"${NOW}"}}`))[1], ['body/b/at', NOW.slice(0, -1)]);
  });

  it('gathers every item of a list under one warning, in order', () => {
    const [warning, ...others] = scan([{ requestId: UUID }, {}, { requestId: 'req_8f3a2b1c' }]);
    assert.deepEqual(
      [warning.selector, warning.places.map(({ path }) => path[0]), others],
      ['$[*].requestId', [0, 2], []],
    );
  });

  it('finds the same in a file too large to keep, and lists at most 10,000 places', function () {
    this.timeout(60_000);
    const rows = Array.from({ length: 70_000 }, (_, row) => ({
      id: 5e6 + row,
      createdAt: row === 69_999 ? NOW : OLD,
      durationMs: 7,
    }));
    const document = readDocument(JSON.stringify(response(rows)), { foldBelow: 1000 });
    const counts = scanView(new View(document, NO_RULES)).map(({ selector, places }) => [selector, places.length]);
    assert.deepEqual(counts.slice(1), [
      ['$.body[*].durationMs', 10_000],
      ['$.body[*].id', 1],
      ['$.body[*].createdAt', 1],
    ]);
  });
});

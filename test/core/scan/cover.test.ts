import assert from 'node:assert/strict';
import { assertAbsorbs, DATE, hash, NOW, OLD, response, rulesFor, scan, warned } from './scanning';

const LATER = '2024-06-11T16:40:02Z';
const later = (body: unknown, headers: object = {}) =>
  response(body, { Date: 'Tue, 11 Jun 2024 16:40:05 GMT', ...headers });
const both = (make: (time: string, id: number, token: string) => unknown) =>
  [response(make(NOW, 48213977, '9fK2xQ7mZp41')), later(make(LATER, 50917342, 'Tz7_w-Bq03LmX5'))] as const;

describe('what ends a warning', () => {
  const escaped = { body: JSON.stringify({ requestId: 'req_8f3a2b1c' }) };

  it('is not a rule inside a body that nothing opens', () => {
    for (const rules of [{ mask: ['requestId'] }, { deny: ['$.body.requestId'] }]) {
      assert.deepEqual(warned(escaped, rules), { '$.body.requestId': 'request-id' });
      assert.deepEqual(warned(escaped, rules, { decode: ['body'] }), {});
    }
  });

  it('is any rule that really hides the value in the unopened body', () => {
    for (const rules of [{ mask: ['body'] }, { deny: ['body'] }, { patterns: [{ at: '$', regex: 'req_\\w+' }] }]) {
      assert.deepEqual(warned(escaped, rules), {});
    }
  });

  it('follows the real fingerprint in headers that nothing opens', () => {
    const list = { rawHeaders: ['X-Request-Id', 'req_8f3a2b1c'] };
    assert.equal(scan(list, { mask: ['x-request-id'] }).length, 1);
    assert.equal(scan(list, { mask: ['$.rawHeaders[1]'] }).length, 0);
    const map = { headers: { 'X-Request-Id': 'req_8f3a2b1c' } };
    assert.equal(scan(map, { mask: ['x-request-id'] }).length, 1);
    assert.equal(scan(map, { deny: ['X-Request-Id'] }).length, 0);
  });

  it('is not a pattern that leaves part of the value moving', () => {
    assert.equal(scan({ fetchedAt: NOW }, { patterns: [{ at: '$', regex: '^\\d{4}-\\d\\d-\\d\\d' }] }).length, 1);
  });

  it('is `keep` at or above the field, opened or not', () => {
    for (const keep of ['requestId', 'body', '$.body.requestId', '$'])
      assert.deepEqual(warned(escaped, { keep: [keep] }), {});
  });

  it('is `keep` on an id, for its reappearances too', () => {
    const value = response({ id: 48213977, created_at: NOW, url: '/orders/48213977' });
    assert.deepEqual(Object.keys(warned(value, { keep: ['id'] })), ['$.body.created_at']);
  });

  it('is never the loss of the clock: a field gained later still warns', () => {
    for (const kind of ['mask', 'deny', 'keep']) {
      assert.deepEqual(warned(response({ seen: NOW }), { headers: ['headers'], [kind]: ['date'] }), {
        '$.body.seen': 'timestamp',
      });
    }
  });
});

describe("a warning's rules", () => {
  it('bring the rules that open the way', () => {
    assert.deepEqual(rulesFor({ rawHeaders: ['Date', DATE] }), {
      headers: ['rawHeaders'],
      clock: ['$..rawHeaders.date'],
    });
  });

  it('follow a created id, so a broken reference is still a change', () => {
    const order = (created_at: string, id: number, _?: string, linked = id) => ({
      id,
      created_at,
      url: `/orders/${linked}`,
      lines: [{ order_id: id }],
    });
    const [before, after] = both(order);
    const rules = assertAbsorbs(before, after);
    assert.notEqual(hash(before, rules), hash(later(order(LATER, 50917342, '', 11223344)), rules));
  });

  it('leave old items of the same list guarded', () => {
    const list = (created_at: string, id: number, oldId: number) => [
      { id: oldId, created_at: OLD },
      { id, created_at },
    ];
    const [before, after] = both((time, id) => list(time, id, 1207));
    const rules = assertAbsorbs(before, after);
    assert.doesNotMatch(JSON.stringify(rules), /\[\d/);
    assert.notEqual(hash(before, rules), hash(later(list(LATER, 50917342, 1208)), rules));
  });

  it("hide a cookie's value and expiry, and not its flags", () => {
    const cookie = (value: string, day: string, flags: string) => ({
      'Set-Cookie': [`sid=${value}; Expires=${day} 10:17:23 GMT; ${flags}`, 'lang=en'],
    });
    const before = response(null, cookie('9fK2xQ7mZp41', 'Thu, 02 May 2024', 'Secure'));
    const rules = assertAbsorbs(before, later(null, cookie('Tz7wBq03LmX5==', 'Wed, 12 Jun 2024', 'Secure')));
    assert.notEqual(
      hash(before, rules),
      hash(later(null, cookie('Tz7wBq03LmX5', 'Wed, 12 Jun 2024', 'HttpOnly')), rules),
    );
  });

  it('hide a fresh time in a URL, and not an old one beside it', () => {
    const url = (from: string, to: string) => ({ url: `/report?from=${from}&to=${encodeURIComponent(to)}` });
    const rules = assertAbsorbs(response(url(OLD, NOW)), later(url(OLD, LATER)));
    assert.notEqual(hash(response(url(OLD, NOW)), rules), hash(later(url('2018-01-01T01:01:01Z', LATER)), rules));
  });

  const absorbed: Record<string, Parameters<typeof both>[0]> = {
    'a name made from the time': (time, id) => ({
      path: `/repos/tmp-${time.replace(/\D/g, '')}-x${id % 10000}/issues`,
    }),
    XML: (time, _, token) => `<R><At>${time}</At><RequestId>${token}</RequestId></R>`,
    'a name made from milliseconds': (time, id) => ({ path: `/box${Date.parse(time)}${id % 100000}/a` }),
    'a form': (time, _, token) => `timestamp=${Date.parse(time)}&nonce=${token}`,
    'a request id in a message': (_, __, token) => ({ requestId: token, message: `Failed, quote ${token} to support` }),
    'a token that is passed on': (_, __, token) => [
      { access_token: token, expires_in: 60 },
      { auth: `Bearer ${token}` },
    ],
    'a signature': (_, id) => ({ url: `https://a.test/b?sv=2024&sp=r&se=${id}&sig=${id}abc` }),
    'a time in parts': (time, id) => {
      const [year, month, day, hour, minute, second] = time.match(/\d+/g)!.map(Number);
      return { Key: { KeyId: id, CreationDate: { year, month, day, hour, minute, second, microsecond: id % 1e6 } } };
    },
  };
  for (const [title, make] of Object.entries(absorbed)) it(`absorb ${title}`, () => void assertAbsorbs(...both(make)));

  it('never hide the other headers of a list that no rule reads', () => {
    const list = (id: string, type: string) => ({
      header: [
        { key: 'Content-Type', value: type },
        { key: 'X-Trace-Id', value: id },
      ],
    });
    const rules = rulesFor(list('8f3a2b1c', 'text/xml'));
    assert.notEqual(hash(list('8f3a2b1c', 'text/xml'), rules), hash(list('8f3a2b1c', 'text/csv'), rules));
  });

  it('cover a reappearance of an id that is already masked', () => {
    assertAbsorbs(...both((created_at, id) => ({ id, created_at, url: `/orders/${id}` })), { mask: ['id'] });
  });

  it('keep hidden what a pattern hid in the body that they open', () => {
    const [before, after] = both((time, id) => JSON.stringify({ at: time, shard: id }));
    assertAbsorbs(before, after, { patterns: [{ at: 'body', regex: '"shard":\\d+' }] });
  });

  it('keep hidden what an index hid in the headers that they open', () => {
    const list = (date: string, build: string) => ({ rawHeaders: ['X-Build', build, 'Date', date] });
    assertAbsorbs(list(DATE, 'red'), list('Tue, 11 Jun 2024 16:40:05 GMT', 'blue'), { mask: ['$.rawHeaders[1]'] });
  });

  it('hide nothing else in the body that they open', () => {
    const body = (total: number) => response(JSON.stringify({ at: NOW, total }));
    const rules = rulesFor(body(1));
    assert.notEqual(hash(body(1), rules), hash(body(2), rules));
  });
});

import assert from 'node:assert/strict';
import { lineOf, rulesIn } from '../../support/planning';
import { hash, NOW, OLD, propose, response } from '../scan/scanning';

/** Each proposal in a line, less those for the Date header that most samples have for a clock. */
function proposed(files: Record<string, unknown>) {
  const proposals = propose(files);
  assert.deepEqual(propose(files, proposals), [], 'a second run adds nothing');
  return proposals
    .map(lineOf)
    .filter((line) => !['headers $.headers', 'clock $.headers.date', 'clock $..headers.date'].includes(line));
}

describe('proposals for a project', () => {
  it('merge one name at many paths into one rule, with a reason', () => {
    const files = { 'a.json': { meta: { requestId: 'req_8f3a2b1c' } }, 'b.json': { requestId: 'req_77c1d0e2' } };
    assert.deepEqual(propose(files), [
      {
        rule: { kind: 'mask', selector: 'requestId' },
        reason: 'new for each request',
        evidence: 'by its name, as req_…',
        requires: [],
      },
    ]);
  });

  it('cover fresh times by what they are, with no list of files and no index', () => {
    const files = {
      'a.json': response([{ seen: NOW }, { seen: OLD }]),
      'b.json': response({ first: { seen: OLD }, made: NOW }),
    };
    assert.deepEqual(proposed(files), ['fresh $ within 10m']);
  });

  it('start a clock with no Date header at what the suite updated, not at an old thing that it changed or read', () => {
    const exchange = (method: string, body: unknown) => [
      { scope: 'https://api.example.com', method, path: '/v1/things', status: 200, response: body },
    ];
    const files = {
      'new.json': exchange('POST', { created_at: '2024-05-01T10:11:12Z', updated_at: '2024-05-01T10:11:12Z' }),
      'old.json': exchange('PATCH', { created_at: '2017-03-01T03:01:34Z' }),
      'read.json': exchange('GET', { updated_at: '2022-02-24T20:59:14Z' }),
    };
    const days = propose(files).flatMap(({ rule }) => rule.latestSince ?? []);
    assert.deepEqual([...new Set(days)], ['2024-05-01']);
  });

  it('go by path where the name is data elsewhere', () => {
    const files = {
      'a.json': { meta: { requestId: 'req_8f3a2b1c' } },
      'b.json': { labels: { requestId: 'Request ID' } },
    };
    assert.deepEqual(proposed(files), ['mask $..meta.requestId']);
  });

  it('take a name at any depth for a rule that only covers times', () => {
    const files = {
      'a.json': { meta: { timestamp: NOW } },
      'b.json': { properties: { timestamp: { type: 'string' } } },
    };
    assert.deepEqual(proposed(files), ['clock timestamp']);
  });

  it('go by file or folder where the path is data elsewhere', () => {
    const [moving, still] = [{ requestId: 'req_8f3a2b1c' }, { requestId: 'Request ID' }];
    assert.deepEqual(
      proposed({ 'f/new/a.json': moving, 'f/new/b.json': moving, 'f/c.json': still, 'f/d.json': still }),
      ['mask requestId in f/new/'],
    );
    assert.deepEqual(proposed({ 'a.json': moving, 'b.json': moving, 'c.json': still }), [
      'mask requestId but in c.json',
    ]);
  });

  it('offer nothing where one list holds both noise and data', () => {
    assert.deepEqual(proposed({ 'a.json': [{ requestId: 'req_8f3a2b1c' }, { requestId: 'Request ID' }] }), []);
  });

  it('know that [*] takes the members of an object too', () => {
    const files = {
      'a.json': { all: [{ requestId: 'req_8f3a2b1c' }] },
      'b.json': { all: { first: { requestId: 'Request ID' } } },
    };
    assert.deepEqual(proposed(files), ['mask $..all[:].requestId']);
  });

  it('cover an id by the fresh time that dates it, and never every id', () => {
    assert.deepEqual(proposed({ 'a.json': response({ id: 48213, created_at: NOW }) }), [
      'fresh $ within 10m',
      'fresh created_at within 1h with id',
    ]);
  });

  it("do not read a table's column titles as HTTP headers", () => {
    const files = { 'a.json': { reply: response(null) }, 'b.json': { table: { headers: ['name', 'size'] } } };
    assert.deepEqual(proposed(files), ['headers $..reply.headers']);
  });

  it('keep a pattern away from a number that only looks like its time', () => {
    const urls = response(Object.fromEntries([...'abcde'].map((name) => [name, `/tmp-1714558640/${name}`])));
    const rules = rulesIn(propose({ 'a.json': urls, 'b.json': { phone: 'tel:1555010042' } }), 'b.json');
    assert.ok(rules.patterns?.length);
    assert.notEqual(hash({ phone: 'tel:1555010042' }, rules), hash({ phone: 'tel:1555010043' }, rules));
  });

  it('leave a kept field guarded', () => {
    const files = { 'a.json': { a: { fetchedAt: NOW }, b: { fetchedAt: NOW } } };
    const [{ rule }] = propose(files, [{ rule: { kind: 'keep', selector: '$.b' }, reason: '', requires: [] }]);
    assert.equal(rule.selector, '$..a.fetchedAt');
  });

  it('cover a generated name once, wherever it stands, unless an old one stands somewhere', () => {
    const urls = (stamp: string) =>
      response(Object.fromEntries([...'abcde'].map((name) => [name, `/tmp-${stamp}/${name}`])));
    const pattern = String.raw`pattern /(?<![\d.])20\d{12}\b/ at $`;
    assert.deepEqual(proposed({ 'a.json': urls('20240501101720') }), [pattern]);
    assert.deepEqual(proposed({ 'a.json': urls('20240501101720'), 'b.json': urls('20190304081245') }), [
      `${pattern} in a.json`,
    ]);
  });

  it('write one pattern for a generated name whose ending sometimes reads like a word', () => {
    const named = (ending: string) => response({ name: `tmp-20240501101720-${ending}` });
    assert.deepEqual(proposed({ 'a.json': named('x7k2p'), 'b.json': named('fable') }), [
      String.raw`pattern /(?<![\d.])20\d{12}(?:-[a-z\d]{5})?\b/ at $..body.name`,
    ]);
  });

  it("mask every etag header at once, except an object store's hash of the content", () => {
    const tagged = (ETag: string, more = {}) => response(null, { ETag, ...more });
    const files = {
      'a.json': tagged('W/"9f2c41d7e8b3a605"'),
      'b.json': tagged('W/"77c1d0e29f2c41d7"', { 'Last-Modified': 'Mon, 04 Mar 2019 08:12:45 GMT' }),
    };
    assert.deepEqual(proposed(files), ['mask etag']);
    const stored = tagged(`"${'9f2c41d7'.repeat(4)}"`, { 'x-goog-hash': 'md5=AAAA' });
    assert.deepEqual(proposed({ ...files, 'c.json': stored }), ['mask etag in a.json']);
  });
});

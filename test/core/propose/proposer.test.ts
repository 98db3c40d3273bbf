import assert from 'node:assert/strict';
import { describeRule } from '../../../src/core/rules/rule';
import { NOW, OLD, propose, response } from '../scan/scanning';

/** Each proposal in a line, less those for the Date header that most samples have for a clock. */
function proposed(files: Record<string, unknown>) {
  const proposals = propose(files);
  assert.deepEqual(propose(files, proposals), [], 'a second run adds nothing');
  const lines = proposals.map(({ rule, files: scope }) => describeRule(rule) + (scope ? ` in ${scope.join()}` : ''));
  return lines.filter((line) => !['headers headers', 'mask $..headers.date'].includes(line));
}

describe('proposals for a project', () => {
  it('merge one name at many paths into one rule, with a reason', () => {
    const files = { 'a.json': { meta: { requestId: 'req_8f3a2b1c' } }, 'b.json': [{ requestId: 'req_77c1d0e2' }] };
    assert.deepEqual(propose(files), [
      { rule: { kind: 'mask', selector: 'requestId' }, reason: 'new for each request' },
    ]);
  });

  it('go by path where the name is data elsewhere', () => {
    const files = { 'a.json': response({ order: { created_at: NOW } }), 'b.json': { user: { created_at: OLD } } };
    assert.deepEqual(proposed(files), ['mask $..order.created_at']);
  });

  it('count an object of that name as data, since a mask reaches into it', () => {
    const files = {
      'a.json': { meta: { timestamp: NOW } },
      'b.json': { properties: { timestamp: { type: 'string' } } },
    };
    assert.deepEqual(proposed(files), ['mask $..meta.timestamp']);
  });

  it('go by file or folder where the path is data elsewhere', () => {
    const [fresh, old] = [response({ created_at: NOW }), response({ created_at: OLD })];
    const files = { 'f/new/a.json': fresh, 'f/new/b.json': fresh, 'f/c.json': fresh, 'f/d.json': old };
    assert.deepEqual(proposed(files), ['mask created_at in f/c.json,f/new/']);
  });

  it('go by index where one list holds both', () => {
    const files = { 'a.json': response([{ seen: NOW }, { seen: OLD }, { seen: NOW }]) };
    assert.deepEqual(proposed(files), ['mask $.body[0,2].seen in a.json']);
  });

  it('know that [*] takes the members of an object too', () => {
    const files = { 'a.json': response([{ seen: NOW }]), 'b.json': response({ first: { seen: OLD } }) };
    assert.deepEqual(proposed(files), ['mask $..body[:].seen']);
  });

  it('never number every id of fixtures yet to come', () => {
    assert.deepEqual(proposed({ 'a.json': response({ id: 48213, created_at: NOW }) }), [
      'mask created_at',
      'ids $..body.id',
    ]);
  });

  it("do not read a table's column titles as HTTP headers", () => {
    const files = { 'a.json': { reply: response(null) }, 'b.json': { table: { headers: ['name', 'size'] } } };
    assert.deepEqual(proposed(files), ['headers $..reply.headers']);
  });

  it('keep a pattern away from a number that only looks like its time', () => {
    const urls = response(Object.fromEntries([...'abcde'].map((name) => [name, `/tmp-1714558640/${name}`])));
    const [pattern] = proposed({ 'a.json': urls, 'b.json': { phone: 'tel:1555010042' } });
    assert.match(pattern, / in a\.json$/);
  });

  it('leave a kept field guarded', () => {
    const files = { 'a.json': { a: { fetchedAt: NOW }, b: { fetchedAt: NOW } } };
    const [{ rule }] = propose(files, [{ rule: { kind: 'keep', selector: '$.b' }, reason: '' }]);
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

  it('share one list of files where that hides no data', () => {
    const files = {
      'a.json': response({ created_at: NOW, closed_at: NOW, seen_at: NOW }),
      'b.json': response({ created_at: NOW, seen_at: OLD }),
      'c.json': response({ created_at: OLD, closed_at: OLD }),
    };
    assert.deepEqual(proposed(files), [
      'mask seen_at in a.json',
      'mask closed_at in a.json,b.json',
      'mask created_at in a.json,b.json',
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

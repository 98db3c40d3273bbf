import assert from 'node:assert/strict';
import { fixesFor, touches } from '../../src/service/fixes';
import { ruleNotes } from '../../src/service/hover';
import { inspect } from '../../src/service/inspect';
import { quotedName } from '../../src/service/marks';
import { tasks } from '../../src/service/tasks/tasks';
import { DENY_LIST, Sandbox } from '../support/sandbox';
import { accepted, jobIn, opened, planFixIn, REQUEST_ID, take } from './open';

// The first two are named so that an unescaped glob for one would match the other.
const PATHS = ['fixtures/a/[x].json', 'fixtures/a/x.json', 'fixtures/b/x.json'];
const offersIn = (sandbox, path) => inspect(opened(sandbox), sandbox.path(path)).fixables;

const apply = (sandbox, path, title) => take(sandbox, planFixIn(sandbox, path, title));

describe('quick fixes', () => {
  const reach = {
    'Mask "requestId" in this file': 1,
    'Mask "requestId" in this folder': 2,
    'Mask "requestId" everywhere': 3,
    'This is data: keep "requestId" in this file': 1,
    'This is data: keep "requestId" everywhere': 3,
  };
  for (const [title, count] of Object.entries(reach)) {
    it(`${title}: ends the warning in ${count} of 3 fixtures`, () => {
      const sandbox = new Sandbox(Object.fromEntries(PATHS.map((path) => [path, { requestId: REQUEST_ID }])));
      apply(sandbox, PATHS[0], title);
      assert.deepEqual(
        PATHS.filter((path) => offersIn(sandbox, path).length === 0),
        PATHS.slice(0, count),
      );
    });
  }

  it('cover a field "everywhere" at any depth, and leave a first check passing', () => {
    const sandbox = new Sandbox({
      [PATHS[1]]: { requestId: REQUEST_ID },
      [PATHS[2]]: [{ meta: { requestId: REQUEST_ID } }],
    });
    apply(sandbox, PATHS[1], 'Mask "requestId" everywhere');
    sandbox.expect(0, 'check', '--strict');
  });

  it("never hide another fixture's data of the same name", () => {
    const invoice = (date) => ({ invoice: { date } });
    const sandbox = new Sandbox({
      [PATHS[1]]: { headers: { Date: 'Wed, 01 May 2024 10:17:23 GMT' } },
      [PATHS[2]]: invoice('2019-03-04T08:12:45Z'),
    });
    apply(sandbox, PATHS[1], 'Cover "date" everywhere');
    assert.equal(sandbox.write({ [PATHS[2]]: invoice('2019-04-04T08:12:45Z') }).statuses(1)[PATHS[2]], 'changed');
  });

  it('write a keep that is not faded, in a header or inside a body', () => {
    const sandbox = new Sandbox({
      [PATHS[1]]: { rawHeaders: ['X-Request-Id', REQUEST_ID], body: '{"traceId":"4bf92f3577b34da6a3ce929d0e0e4736"}' },
    });
    apply(sandbox, PATHS[1], 'This is data: keep "x-request-id" in this file');
    apply(sandbox, PATHS[1], 'This is data: keep "traceId" everywhere');
    assert.deepEqual(offersIn(sandbox, PATHS[1]), []);
    assert.deepEqual(
      ruleNotes(opened(sandbox), sandbox.path('fixture-guard.jsonc')).map(({ isDead }) => isDead),
      [false, false],
    );
  });

  it('do not ask where they add just the rule that their title names', () => {
    const sandbox = accepted({ [PATHS[1]]: { requestId: REQUEST_ID } });
    const planned = planFixIn(sandbox, PATHS[1], 'Mask "requestId" everywhere');
    assert.equal(planned.asks, false);
    assert.match(take(sandbox, planned), /added 1 rule\. Rewrote the lock's entries for 1 fixture\.$/);
  });

  it('ask, and list each rule, where they add more', () => {
    const sandbox = accepted({ [PATHS[1]]: { rawHeaders: ['X-Request-Id', REQUEST_ID] } });
    const { asks, lines } = planFixIn(sandbox, PATHS[1], 'Mask "x-request-id" everywhere');
    assert.equal(asks, true);
    assert.match(
      lines.join('\n'),
      /Adds headers .*\nAdds mask .*x-request-id[^]*Rewrites the lock's entries for 1 fixture/,
    );
    assert.doesNotMatch(sandbox.read(DENY_LIST), /x-request-id/);
  });

  for (const [where, left] of Object.entries({ 'in this file': 2, 'in this folder': 1, everywhere: 0 })) {
    it(`cover a clock that other times go by, ${where}`, () => {
      const entry = (at) => ({
        request: { method: 'GET', url: 'https://a.test/', headers: [] },
        response: { status: 200, headers: [], content: { text: `{"created_at":"2024-05-01T10:1${at}:23Z"}` } },
        startedDateTime: `2024-05-01T10:1${at}:23.120Z`,
      });
      const sandbox = new Sandbox(
        Object.fromEntries(PATHS.map((path, at) => [path, { log: { entries: [entry(at)] } }])),
      );
      apply(sandbox, PATHS[0], `Cover "startedDateTime" ${where}`);
      const warned = PATHS.filter((path) => offersIn(sandbox, path).some(({ name }) => name === 'startedDateTime'));
      assert.equal(warned.length, left);
    });
  }

  it("give the reason where a fixture's own data stands in the way of a rule", () => {
    const sandbox = new Sandbox({ [PATHS[1]]: [{ requestId: REQUEST_ID }, { requestId: 'Request ID' }] });
    assert.match(tasks.whyNoRules(jobIn(sandbox), sandbox.path(PATHS[1])).get('$[*].requestId'), /holds data/);
    const { additions, uncovered } = tasks.propose(jobIn(sandbox), sandbox.path(DENY_LIST));
    assert.deepEqual(additions, []);
    assert.match(uncovered.join('\n'), /^"requestId" in fixtures\/a\/x\.json: .*holds data/);
  });

  it('take a doubtful rule, since a person asks for it', () => {
    const sandbox = new Sandbox({ [PATHS[1]]: { name: 'Fern', reading: { timestamp: 1_657_271_411 } } });
    apply(sandbox, PATHS[1], fixesFor(offersIn(sandbox, PATHS[1])[0])[0].title);
    assert.deepEqual(offersIn(sandbox, PATHS[1]), []);
  });

  it('never cut a character of a long name in half', () =>
    assert.equal(quotedName([`${'a'.repeat(46)}😀😀😀`]), `"${'a'.repeat(46)}😀…"`));

  it('are the same for an id and all that repeats it', () => {
    const body = { id: 48213977, created_at: '2024-05-01T10:17:20Z', url: '/a/48213977', html_url: '/b/48213977' };
    const sandbox = new Sandbox({ [PATHS[1]]: { headers: { Date: 'Wed, 01 May 2024 10:17:23 GMT' }, body } });
    assert.deepEqual(
      offersIn(sandbox, PATHS[1]).map(({ field, selectors }) => [field, selectors.length]),
      [
        ['"date"', 1],
        ['"id"', 3],
        ['"created_at"', 1],
        ['"id"', 3],
        ['"id"', 3],
      ],
    );
  });

  it('are offered at every place of a warning, and nowhere else', () => {
    const sandbox = new Sandbox({
      [PATHS[1]]: ['1', '2'].map((digit) => ({ requestId: digit + REQUEST_ID.slice(1) })),
    });
    const [offer] = offersIn(sandbox, PATHS[1]);
    const isOffered = (line) => touches(offer, { start: { line, column: 20 }, end: { line, column: 20 } });
    assert.deepEqual([1, 2, 3, 4, 5, 6, 7].filter(isOffered), [3, 6]);
  });
});

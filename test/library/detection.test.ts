import assert from 'node:assert/strict';
import { assertFixture, detectChange, detectChangeJson, loadRules, summarize } from '../../src';
import { DENY_LIST, Sandbox } from '../support/sandbox';

const stored = (record) => JSON.parse(JSON.stringify(record));

describe('change detection', () => {
  it('honours rules in text and bytes, or throws', () => {
    const rules = { mask: ['at'] };
    const { hash } = detectChange({ at: 1 }, undefined, rules);
    for (const json of ['{"at":2}', Buffer.from('{"at":2}')]) {
      assert.equal(detectChangeJson(json, hash, rules).changed, false);
      assert.throws(() => detectChange(json, hash, rules), /detectChangeJson/);
    }
  });

  it('honours a tolerance with a record, without letting drift add up, and throws with a hash', () => {
    const rules = { tolerance: { n: 0.1 } };
    assert.throws(() => detectChange({ n: 100 }, undefined, rules), /tolerance/);
    let record = {};
    const changes = [100, 109, 118].map((n) => (record = stored(detectChange({ n }, record, rules))).changed);
    assert.deepEqual(changes, [false, false, true]);
  });

  it('tells a rule edit from a change of data', () => {
    const first = [1, 2, 3].map((v) => stored(detectChange({ v, at: 1 }, {})));
    const second = [1, 2, 4].map((v, at) => detectChange({ v, at: 1 }, first[at], { mask: ['at'] }));
    assert.equal(summarize(second), '3 refreshed, 1 changed, 3 under new rules');
    assert.equal(detectChange({ v: 1, at: 2 }, stored(second[0]), { mask: ['at'] }).changed, false);
  });

  it("takes a project's rules, with the overrides of a path", () => {
    const sandbox = new Sandbox({
      [DENY_LIST]: { fixtures: ['*.json'], mask: ['at'], overrides: [{ files: ['feeds/*'], deny: ['rank'] }] },
    });
    assert.deepEqual(
      [loadRules(sandbox.folder), loadRules(sandbox.path('feeds/a'))],
      [{ mask: ['at'] }, { mask: ['at'], deny: ['rank'] }],
    );
    assert.throws(() => loadRules(new Sandbox().folder), /no fixture-guard\.jsonc/);
  });
});

describe('assertFixture on request', () => {
  const { env } = process;
  afterEach(() => void (process.env = env));

  it('creates and updates a fixture, and leaves it alone where only noise moved', () => {
    process.env = {};
    const sandbox = new Sandbox({ [DENY_LIST]: { mask: ['at'] } });
    const file = sandbox.path('fixtures/a.json');
    const after = (value) => (
      assertFixture(file, value, { update: true }),
      JSON.parse(sandbox.read('fixtures/a.json'))
    );
    assert.throws(() => assertFixture(file, {}), /no such file/);
    assert.deepEqual(
      [after({ at: 1, v: 1 }), after({ at: 2, v: 1 }), after({ at: 3, v: 2 })],
      [
        { at: 1, v: 1 },
        { at: 1, v: 1 },
        { at: 3, v: 2 },
      ],
    );
  });

  it('takes the request from the environment, and never in CI', () => {
    const sandbox = new Sandbox({ 'a.json': '1' });
    process.env = { FIXTURE_GUARD_UPDATE: '1', CI: 'true' };
    assert.throws(() => assertFixture(sandbox.path('a.json'), 2, { update: true }), /never updated in CI/);
    process.env = { FIXTURE_GUARD_UPDATE: '1' };
    assertFixture(sandbox.path('a.json'), 2);
    assert.equal(sandbox.read('a.json'), '2\n');
  });
});

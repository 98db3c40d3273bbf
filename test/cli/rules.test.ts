import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { DENY_LIST, LOCK, Sandbox } from '../support/sandbox';
import { describeWithShared, sharedPath } from '../support/shared-data';

const [A, B, C] = ['a', 'b', 'c'].map((name) => `fixtures/${name}.json`);
const recorded = (second: number, rest = {}) => ({ fetchedAt: `2030-01-01T10:11:${second}Z`, v: 1, ...rest });

function coverEachWarning(sandbox: Sandbox) {
  const overrides = sandbox.json(0, 'scan').warnings.map(({ file, rules }) => ({ files: [file], ...rules }));
  sandbox.write({ [DENY_LIST]: { overrides } }).expect(0, 'accept');
}

describe('init', () => {
  it('takes every proposed rule under --yes, so that only a real change fails', () => {
    const sandbox = new Sandbox({ [A]: recorded(10) });
    sandbox.expect(0, 'init', '--yes');
    assert.deepEqual(sandbox.write({ [A]: recorded(20) }).statuses(0, '--strict'), { [A]: 'noise' });
    assert.deepEqual(sandbox.write({ [A]: recorded(20, { v: 2 }) }).statuses(1), { [A]: 'changed' });
  });

  it("guards an owner's id where the same field is elsewhere a list of new things", () => {
    const calls = (created, owner) => ({
      [A]: [[{ id: created, created_at: '2030-01-01T10:11:12Z' }], { owner: { id: owner } }].map((response) => ({
        method: 'GET',
        status: 200,
        response,
        rawHeaders: ['Date', 'Tue, 01 Jan 2030 10:11:12 GMT', 'Content-Type', 'application/json'],
      })),
    });
    for (const cover of [(sandbox) => sandbox.expect(0, 'init', '--yes'), coverEachWarning]) {
      const sandbox = new Sandbox(calls(4815162, 2342108));
      cover(sandbox);
      assert.deepEqual(sandbox.write(calls(5926273, 2342108)).statuses(0), { [A]: 'noise' });
      assert.deepEqual(sandbox.write(calls(5926273, 3453219)).statuses(1), { [A]: 'changed' });
    }
  });

  it('takes no rule with no terminal to ask on', () => {
    const sandbox = new Sandbox({ [A]: recorded(10) });
    sandbox.expect(0, 'init');
    assert.deepEqual(sandbox.json(0, 'rules').rules, []);
    assert.deepEqual(sandbox.statuses(0), { [A]: 'unchanged' });
  });

  it('overwrites neither the deny-list nor an entry', () => {
    const sandbox = Sandbox.guarded({ [DENY_LIST]: '{} // ours', [A]: recorded(10) }).write({
      [A]: recorded(20),
      [B]: '1',
    });
    sandbox.expect(0, 'init', '--yes');
    assert.equal(sandbox.read(DENY_LIST), '{} // ours');
    assert.deepEqual(sandbox.statuses(1), { [A]: 'changed', [B]: 'unchanged' });
  });

  it('takes globs for fixtures that live elsewhere', () => {
    const sandbox = new Sandbox({ 'data/a.json': recorded(10) });
    sandbox.expect(0, 'init', '--yes', '--fixtures', 'data/*.json');
    assert.deepEqual(sandbox.statuses(0, '--strict'), { 'data/a.json': 'unchanged' });
  });
});

describe('scan', () => {
  it('gives each warning its places and proposed rules, even in a file that is no fixture', () => {
    const [{ file, rules, places }] = new Sandbox({ 'x.json': [recorded(10), recorded(11)] }).json(
      0,
      'scan',
      'x.json',
    ).warnings;
    assert.deepEqual([file, Object.keys(rules)], ['x.json', ['clock']]);
    assert.deepEqual(places, [
      { path: [0, 'fetchedAt'], line: 3, column: 18 },
      { path: [1, 'fetchedAt'], line: 7, column: 18 },
    ]);
  });

  it('shortens a token that is a member name, and still proposes a rule that works', () => {
    const token = `ghp_${'Ab12Cd34Ef56'.repeat(3)}`;
    const sandbox = new Sandbox({ [A]: { grants: { [token]: recorded(10) } } });
    const scanned = sandbox.expect(0, 'scan').stdout + JSON.stringify(sandbox.json(0, 'scan'));
    coverEachWarning(sandbox);
    assert.deepEqual(sandbox.json(0, 'scan').warnings, []);
    assert.ok(!(scanned + sandbox.expect(0, 'rules').stdout).includes(token));
  });

  it('--apply refreshes what passed or moved only in the new rule, and never accepts a real change', () => {
    const sandbox = Sandbox.guarded({ [A]: recorded(10), [B]: recorded(10), [C]: recorded(10) });
    const before = sandbox.entries();
    sandbox
      .write({ [B]: recorded(20), [C]: recorded(20, { v: 2 }), 'fixtures/d.json': recorded(30) })
      .expect(0, 'scan', '--apply');
    assert.deepEqual(Object.values(sandbox.statuses(1)), ['unchanged', 'noise', 'changed', 'new']);
    assert.equal(sandbox.entries()[C].raw, before[C].raw);
  });

  it('--apply does not move the mark that a tolerance is measured from', () => {
    const sandbox = Sandbox.guarded({ [DENY_LIST]: { tolerance: { v: 0.1 } }, [A]: recorded(10, { v: 100 }) });
    sandbox.write({ [A]: recorded(10, { v: 109 }) }).expect(0, 'scan', '--apply');
    assert.deepEqual(sandbox.commit().statuses(0), { [A]: 'noise' });
    assert.deepEqual(sandbox.write({ [A]: recorded(10, { v: 118 }) }).statuses(1), { [A]: 'changed' });
  });

  it('--apply on some files writes rules for those alone, whatever their names', () => {
    const odd = 'fixtures/!a [1] (x) {y,z} +(q).json';
    const sandbox = new Sandbox({ [odd]: recorded(10), [B]: recorded(10) });
    sandbox.expect(0, 'scan', '--apply', odd);
    assert.deepEqual(
      sandbox.json(0, 'scan').warnings.map(({ file }) => file),
      [B],
    );
  });
});

describe('rules', () => {
  it('says what each rule hides, and which match nothing', () => {
    const denyList = '{\n"mask": ["v", "gone"],\n"overrides": [{ "files": ["other/**"], "mask": ["v"] }]}';
    const { stdout } = new Sandbox({ [DENY_LIST]: denyList, [A]: [{ v: 1 }, { v: 2 }] }).expect(0, 'rules');
    assert.match(
      stdout,
      /:2:10: mask v: 2 places in 1 file\n {4}\$\[\*\]\.v\n.*:2:15: mask gone: matches nothing\n.*:3:49: mask v: matches nothing\n3 rules, 2 unused/,
    );
  });
});

describe('learn', () => {
  it('writes nothing unasked, and with --apply lets a re-recording pass', () => {
    const sandbox = Sandbox.guarded({ [A]: [recorded(10), recorded(11)] }).write({ [A]: [recorded(20), recorded(21)] });
    assert.match(sandbox.expect(0, 'learn', '--against', 'HEAD').stdout, /^clock fetchedAt/);
    assert.equal(sandbox.git('status', '--short', DENY_LIST, LOCK), '');
    sandbox.expect(0, 'learn', '--against', 'HEAD', '--apply');
    sandbox.expect(0, 'check');
  });
});

describeWithShared('on real recordings', 'corpus', () => {
  const copy = (sandbox: Sandbox, from: string) => {
    for (const name of readdirSync(sharedPath(from)))
      sandbox.write({ [`fixtures/${name}`]: readFileSync(sharedPath(from, name)) });
    return sandbox;
  };

  it('init and check pass, and the next recording fails with the real change in view', () => {
    const sandbox = copy(new Sandbox(), 'corpus/history/1');
    sandbox.git('init');
    sandbox.expect(0, 'init', '--yes');
    assert.match(sandbox.expect(0, 'check', '--strict').stdout, /^Passed: 21 fixtures, 0 changed$/m);
    const { stdout } = copy(sandbox.commit(), 'corpus/history/2').expect(1, 'check');
    assert.match(stdout, /^Added\n[^]*^ {2}required_approving_review_count added/m);
  });

  for (const project of readdirSync(sharedPath('corpus/old'))) {
    it(`init --yes leaves only warnings with no sure rule in ${project}, and scan --apply then adds nothing`, () => {
      const sandbox = copy(new Sandbox(), `corpus/old/${project}`);
      sandbox.expect(0, 'init', '--yes');
      const denyList = sandbox.read(DENY_LIST);
      assert.deepEqual(
        sandbox.json(0, 'scan', '--apply').warnings.filter(({ whyNoRule, doubtful }) => !whyNoRule && !doubtful),
        [],
      );
      assert.equal(sandbox.read(DENY_LIST), denyList);
    });
  }
});

import assert from 'node:assert/strict';
import { symlinkSync } from 'node:fs';
import { DENY_LIST, LOCK, Sandbox } from '../support/sandbox';

const A = 'fixtures/a.json';
const B = 'fixtures/b.json';

describe('check', () => {
  it('passes on a first run, writes nothing, and points to init', () => {
    const sandbox = new Sandbox({ [A]: { v: 1 } });
    assert.match(sandbox.expect(0, 'check').stdout, /fixture-guard init/);
    assert.ok(!sandbox.has(LOCK) && !sandbox.has(DENY_LIST));
  });

  it('fails with a deny-list and no lock', () =>
    assert.deepEqual(new Sandbox({ [A]: [], [DENY_LIST]: {} }).statuses(1), { [A]: 'new' }));

  it('gives every status, and checks the others beside a broken fixture', () => {
    const names = ['unchanged', 'noise', 'changed', 'stale', 'missing', 'invalid'];
    const sandbox = Sandbox.guarded({
      ...Object.fromEntries(names.map((name) => [`fixtures/${name}.json`, { [name]: 1, at: 1 }])),
      [DENY_LIST]: { mask: ['at'] },
    });
    sandbox.remove('fixtures/missing.json').write({
      [DENY_LIST]: { mask: ['at', 'stale'] },
      'fixtures/unchanged.json': '\ufeff// re-saved\r\n{"at":1.0,"unchanged":1,}',
      'fixtures/noise.json': { noise: 1, at: 2 },
      'fixtures/changed.json': { changed: 2, at: 2 },
      'fixtures/invalid.json': '{\n  "a": }',
      'fixtures/new.json': [],
    });
    assert.deepEqual(
      sandbox.statuses(2),
      Object.fromEntries([...names, 'new'].map((name) => [`fixtures/${name}.json`, name])),
    );
    const { stdout, stderr } = sandbox.expect(2, 'check');
    assert.match(stderr, /^fixtures\/invalid\.json:2:8: expected a value/m);
    assert.match(
      stdout,
      /^Could not tell: 7 fixtures, 1 changed, 1 stale, 1 new, 1 missing, 1 invalid\n[^]*\$\.changed {2}1 → 2\n/,
    );
    assert.ok(!stdout.includes('\x1b'));
  });

  it('tells a rename', () => {
    const sandbox = Sandbox.guarded({ [A]: { v: 1 } })
      .remove(A)
      .write({ [B]: { v: 1 } });
    assert.equal(sandbox.json(1, 'check').fixtures.find(({ status }) => status === 'new').movedFrom, A);
  });

  it('tells stale from changed by the accepted version, and says when git lacks it', () => {
    const sandbox = Sandbox.guarded({ [A]: { v: 1, at: 1 } })
      .write({ [A]: { v: 1, at: 2 }, [DENY_LIST]: { mask: ['at'] } })
      .commit()
      .commit();
    assert.deepEqual(sandbox.statuses(1), { [A]: 'stale' });
    assert.match(sandbox.remove('.git').expect(1, 'check').stdout, /^ +changed .*not in a git repository/m);
  });

  it('explains a change from a committed version that has the accepted content', () => {
    const sandbox = Sandbox.guarded({ [B]: [], [DENY_LIST]: { mask: ['at'] } }).write({ [A]: { v: 1, at: 1 } });
    sandbox.expect(0, 'accept');
    sandbox
      .write({ [A]: { v: 1, at: 2 } })
      .commit()
      .write({ [A]: { v: 2, at: 3 } });
    assert.match(sandbox.expect(1, 'check').stdout, /\$\.v {2}1 → 2/);
  });

  it('fails on warnings only under --strict', () => {
    const sandbox = Sandbox.guarded({ [A]: { fetchedAt: '2030-01-01T10:11:12Z' } });
    assert.match(sandbox.expect(0, 'check').stdout, /a\.json:2:16: warning/);
    sandbox.expect(1, 'check', '--strict');
  });

  describe('with a tolerance', () => {
    const start = () => Sandbox.guarded({ [A]: { score: 100 }, [DENY_LIST]: { tolerance: { score: 0.01 } } });

    it('does not let drift add up', () => {
      const sandbox = start().write({ [A]: { score: 100.9 } });
      assert.deepEqual(sandbox.statuses(0), { [A]: 'noise' });
      sandbox.expect(0, 'accept');
      assert.deepEqual(
        sandbox
          .commit()
          .write({ [A]: { score: 101.8 } })
          .statuses(1),
        { [A]: 'changed' },
      );
    });

    it('cannot tell in a shallow clone, and says to fetch history', () => {
      const origin = start()
        .write({ [A]: { score: 100.9 } })
        .commit();
      const clone = new Sandbox();
      clone.git('clone', '--depth=1', `file://${origin.folder}`, '.');
      assert.match(clone.expect(2, 'check').stderr, /fetch history/);
    });
  });
});

describe('finding fixtures', () => {
  it('takes the usual folders and extensions, and nothing that git ignores', () => {
    const found = ['a/__fixtures__/x.JSON', 'cassettes/deep/x.har', 'fixtures/kept.tmp.json', 'testdata/x.ndjson'];
    const passedOver = [
      'src/x.json',
      'fixtures/x.txt',
      'fixtures/x.tmp.json',
      'build/fixtures/x.json',
      'node_modules/p/fixtures/x.json',
    ];
    const files = Object.fromEntries([...found, ...passedOver].map((path) => [path, '{}']));
    const sandbox = new Sandbox({
      ...files,
      '.gitignore': '\ufeffbuild/\r\n*.tmp.json\r\n',
      'fixtures/.gitignore': '!kept.tmp.json',
    });
    assert.deepEqual(Object.keys(sandbox.statuses(0)), found);
  });

  it('takes globs of any extension, less what "!" excludes', () => {
    const sandbox = new Sandbox({
      [DENY_LIST]: { fixtures: ['./data/**/*.snap', '!data/old'] },
      'data/a.SNAP': '1',
      'data/old/b.snap': '1',
      [A]: '1',
    });
    assert.deepEqual(sandbox.statuses(1), { 'data/a.SNAP': 'new' });
  });

  it('gives a nested project its own rules and lock', () => {
    const sandbox = Sandbox.guarded({
      [DENY_LIST]: { deny: ['v'] },
      [A]: { v: 1 },
      [`pkg/${DENY_LIST}`]: {},
      [`pkg/${A}`]: { v: 1 },
    });
    assert.deepEqual(Object.keys(JSON.parse(sandbox.read(`pkg/${LOCK}`)).fixtures), [A]);
    sandbox.write({ [A]: { v: 2 }, [`pkg/${A}`]: { v: 2 } });
    assert.deepEqual(sandbox.statuses(1), { [A]: 'noise', [`pkg/${A}`]: 'changed' });
    assert.deepEqual(sandbox.statuses(0, 'fixtures'), { [A]: 'noise' });
    assert.match(sandbox.run(['check'], { cwd: 'pkg/fixtures' }).stdout, /^ +changed {2}a\.json {2}1 changed/m);
  });

  it('applies an override to its files alone', () => {
    const sandbox = Sandbox.guarded({
      [DENY_LIST]: { overrides: [{ files: [A], mask: ['v'] }] },
      [A]: { v: 1 },
      [B]: { v: 1 },
    });
    assert.deepEqual(sandbox.write({ [A]: { v: 2 }, [B]: { v: 2 } }).statuses(1), { [A]: 'noise', [B]: 'changed' });
  });

  it('does not pass when it checks nothing', () => {
    assert.match(new Sandbox({ 'x.json': '1' }).expect(2, 'check').stderr, /no fixture found/);
    const sandbox = Sandbox.guarded({ [A]: '1', 'x.json': '1' });
    assert.match(sandbox.expect(2, 'check', 'nowhere').stderr, /^nowhere:1:1: no such file/);
    assert.match(sandbox.expect(2, 'check', 'x.json').stderr, /not a fixture/);
    assert.match(sandbox.expect(2, 'check', '--config', 'absent.jsonc').stderr, /no such deny-list/);
  });

  it('reports an unreadable fixture', () => {
    const sandbox = new Sandbox({ [A]: '1' });
    symlinkSync('nowhere', sandbox.path(B));
    assert.deepEqual(sandbox.statuses(2), { [A]: 'new', [B]: 'invalid' });
  });

  it('places a misspelt rule, and names the nearest key', () => {
    const sandbox = new Sandbox({ [A]: '1', [DENY_LIST]: '\ufeff{\r\n  // note\r\n  "denny": []\r\n}' });
    for (const command of ['check', 'accept', 'scan', 'init', 'rules', 'diff']) {
      assert.equal(sandbox.expect(2, command).stderr, `${DENY_LIST}:3:3: unknown key "denny"; did you mean "deny"?\n`);
    }
    assert.ok(!sandbox.has(LOCK));
  });
});

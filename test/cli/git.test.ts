import assert from 'node:assert/strict';
import { itWith } from '../support/programs';
import { chmodSync, mkdirSync, symlinkSync } from 'node:fs';
import { CLI, DENY_LIST, LOCK, Sandbox } from '../support/sandbox';

const [A, B] = ['fixtures/a.json', 'fixtures/b.json'];
const onPosix = process.platform === 'win32' ? it.skip : it;

function repository(files) {
  const sandbox = new Sandbox(files);
  sandbox.git('init', '--initial-branch=main');
  return sandbox;
}

/** A clean tree has no change, and an edit is explained, even once it is committed. */
function assertFollowed(sandbox: Sandbox, edited: string, commit = () => void sandbox.commit()) {
  sandbox.expect(0, 'accept');
  sandbox.commit().expect(0, 'diff', '--against', 'HEAD');
  sandbox.expect(0, 'check', '--staged');
  assert.match(sandbox.write({ [edited]: { v: 2 } }).expect(1, 'check').stdout, /1 → 2/);
  commit();
  assert.match(sandbox.expect(1, 'check').stdout, /1 → 2/);
}

describe('what git knows', () => {
  it('finds a tracked fixture that .gitignore matches', () => {
    const sandbox = repository({ [A]: '1', [B]: '2', '.gitignore': '*.json' });
    sandbox.git('add', '--force', A);
    assert.deepEqual(sandbox.statuses(0), { [A]: 'new' });
  });

  it('passes over what an excludes file names, in a second work tree too', () => {
    const sandbox = repository({ [A]: '1', excludes: 'b.json\n' }).commit();
    sandbox.git('config', 'core.excludesFile', sandbox.path('excludes'));
    sandbox.git('worktree', 'add', 'second');
    sandbox.write({ '.git/info/exclude': 'c.json\n', [`second/${B}`]: '2', 'second/fixtures/c.json': '3' });
    assert.match(sandbox.run(['check'], { cwd: 'second' }).stdout, /^Passed: 1 fixture,/);
  });

  it('keeps the entries that a sparse checkout leaves out, and says so', () => {
    const sandbox = Sandbox.guarded({ 'one/fixtures/a.json': '1', 'two/fixtures/b.json': '2' });
    sandbox.git('sparse-checkout', 'set', 'one');
    assert.match(sandbox.expect(0, 'check').stderr, /sparse checkout leaves out 1 fixture/);
    sandbox.expect(0, 'diff', '--against', 'HEAD');
    sandbox.write({ 'one/fixtures/a.json': '3' }).expect(0, 'accept');
    assert.equal(Object.keys(sandbox.entries()).length, 2);
  });

  onPosix('follows a link to a file', () => {
    const sandbox = repository({ 'shared/a.json': { v: 1 } });
    mkdirSync(sandbox.path('fixtures'));
    symlinkSync('../shared/a.json', sandbox.path(A));
    assertFollowed(sandbox, 'shared/a.json');
  });

  onPosix('says so where a linked folder is passed over', () => {
    const sandbox = repository({ [A]: '1', 'shared/b.json': '2' });
    symlinkSync('../shared', sandbox.path('fixtures/more'));
    assert.match(sandbox.expect(0, 'check').stderr, /fixtures\/more: this link to a folder was not followed/);
  });

  it('goes into a submodule', () => {
    const inner = repository({ 'a.json': { v: 1 } }).commit();
    const sandbox = repository({});
    sandbox.git('-c', 'protocol.file.allow=always', 'submodule', 'add', inner.folder, 'fixtures');
    assertFollowed(sandbox, A, () => {
      sandbox.git('-C', 'fixtures', 'commit', '--all', '--message', 'Record');
      sandbox.commit();
    });
  });

  itWith(['git', 'lfs', 'version'], 'reads a fixture that LFS stores', () => {
    const sandbox = repository({ [A]: { v: 1 }, '.gitattributes': 'fixtures/** filter=lfs -text\n' });
    sandbox.git('lfs', 'install', '--local');
    assertFollowed(sandbox, A);
  });

  onPosix('reads a fixture that a filter stores in another form', () => {
    const sandbox = repository({ [A]: { v: 1 }, '.gitattributes': 'fixtures/** filter=packed\n' });
    sandbox.git('config', 'filter.packed.clean', 'base64');
    sandbox.git('config', 'filter.packed.smudge', 'base64 --decode');
    assertFollowed(sandbox, A);
  });
});

describe('a guard that is not there', () => {
  it('cannot tell where a lock has lost its deny-list, in a nested project too', () => {
    const sandbox = Sandbox.guarded({ [A]: '1', [`pkg/${DENY_LIST}`]: {}, [`pkg/${A}`]: '1' });
    assert.match(sandbox.remove(`pkg/${DENY_LIST}`).expect(2, 'check').stderr, /pkg.fixture-guard.jsonc:1:1: this deny-list is gone/);
    sandbox.remove('pkg').remove(DENY_LIST).expect(2, 'check');
  });

  it('fails --strict', () => void new Sandbox({ [A]: '1' }).expect(1, 'check', '--strict'));
});

describe('check --staged', () => {
  it('checks the fixtures, the deny-list and the lock as they would be committed', () => {
    const sandbox = Sandbox.guarded({ [A]: { v: 1 } }).write({ [A]: { v: 2 }, [B]: '[' });
    sandbox.expect(0, 'check', '--staged');
    sandbox.remove(B).expect(0, 'accept');
    sandbox.git('add', A);
    assert.match(sandbox.expect(1, 'check', '--staged').stdout, /1 → 2/);
    sandbox.git('add', LOCK);
    sandbox.write({ [DENY_LIST]: '{' }).expect(0, 'check', '--staged');
  });

  onPosix('stops a commit of some paths that leaves the lock behind', () => {
    const sandbox = Sandbox.guarded({ [A]: { v: 1 } }).write({
      [A]: { v: 2 },
      '.git/hooks/pre-commit': `#!/bin/sh\nexec "${process.execPath}" "${CLI}" check --staged\n`,
    });
    chmodSync(sandbox.path('.git/hooks/pre-commit'), 0o755);
    sandbox.expect(0, 'accept');
    assert.deepEqual(
      [[A], ['--all']].map((words) => sandbox.tryGit('commit', '--message', 'Record', ...words).status),
      [1, 0],
    );
  });
});

describe('git-diff', () => {
  const driven = (sandbox: Sandbox, ...words: string[]) =>
    sandbox.git('-c', `diff.fixture.command="${process.execPath}" "${CLI}" git-diff`, ...words);
  const [ONE, TWO] = ['pkg/fixtures/one/recording.json', 'pkg/fixtures/two/recording.json'];
  const project = () =>
    Sandbox.guarded({
      '.gitattributes': 'pkg/fixtures/** diff=fixture\n',
      [`pkg/${DENY_LIST}`]: { overrides: [{ files: ['fixtures/one/*'], mask: ['at'] }] },
      [ONE]: { at: 1, v: 1 },
      [TWO]: { at: 1, v: 1 },
    });

  it("goes by each file's real path, in a nested project", () => {
    const output = driven(project().write({ [ONE]: { at: 2, v: 1 }, [TWO]: { at: 2, v: 1 } }), 'diff');
    assert.match(output, /one\/recording\.json\nNo change\n[^]*two\/recording\.json\n1 change in 1 file/);
  });

  it('lets git log go on past a version that cannot be read', () => {
    const sandbox = project()
      .write({ [ONE]: '{' })
      .commit()
      .write({ [ONE]: { at: 1, v: 2 } })
      .commit();
    assert.match(
      driven(sandbox, 'log', '--patch', '--ext-diff', '--', ONE),
      /Not compared[^]*Not compared[^]*fixture added/,
    );
  });
});

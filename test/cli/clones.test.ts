import assert from 'node:assert/strict';
import { pathToFileURL } from 'node:url';
import { DENY_LIST, LOCK, Sandbox } from '../support/sandbox';

const [A, B] = ['fixtures/a.json', 'fixtures/b.json'];

function cloneOf(origin: Sandbox, ...options: string[]) {
  origin.git('config', 'uploadpack.allowFilter', 'true');
  const clone = new Sandbox();
  clone.git('clone', ...options, pathToFileURL(origin.folder).href, '.');
  return clone;
}

describe('check --staged', () => {
  const [HERE, AWAY] = ['a/fixtures/x.json', 'b/fixtures/x.json'];
  const sparse = (...options: string[]) => {
    const origin = Sandbox.guarded({
      [HERE]: { v: 1 },
      [AWAY]: { v: 2 },
      'c/fixtures/x.json': { v: 1 },
      [`c/${DENY_LIST}`]: {},
    });
    const clone = cloneOf(origin, '--sparse', ...options);
    clone.git('sparse-checkout', 'set', 'a');
    return clone;
  };

  it('checks what a partial, sparse clone has, and says what it leaves out', () => {
    const clone = sparse('--filter=blob:none');
    assert.match(clone.expect(0, 'check', '--staged').stderr, /the sparse checkout leaves out/);
    clone.write({ [HERE]: { v: 3 } }).git('add', HERE);
    assert.match(clone.expect(1, 'check', '--staged').stdout, /1 → 3/);
    assert.match(clone.expect(1, 'diff', '--against', 'origin/main').stdout, /1 → 3/);
  });

  it('checks everything in a sparse clone that has everything', () =>
    assert.equal(sparse().statuses(0, '--staged')[AWAY], 'unchanged'));

  for (const hash of ['sha1', 'sha256'])
    it(`passes over a file that is only meant to be added, but not an empty one, under ${hash}`, () => {
      const sandbox = new Sandbox({ [A]: { v: 1 } });
      sandbox.git('init', `--object-format=${hash}`);
      sandbox.expect(0, 'accept');
      sandbox
        .commit()
        .write({ [B]: { v: 2 } })
        .git('add', '-N', B);
      assert.deepEqual(sandbox.statuses(0, '--staged'), { [A]: 'unchanged' });
      sandbox.expect(0, 'accept');
      sandbox.git('add', LOCK);
      assert.equal(sandbox.statuses(1, '--staged')[B], 'missing');
      sandbox.write({ [B]: '' }).git('add', B);
      assert.match(sandbox.run(['check', '--staged'], { cwd: 'fixtures' }).stderr, /^b\.json:1:1: /);
    });
});

describe('diff --against in a shallow clone', () => {
  let origin: Sandbox;
  const shallow = (depth: number, branch = 'topic') =>
    cloneOf(origin, `--depth=${depth}`, '--no-single-branch', `--branch=${branch}`);
  const changedIn = (clone: Sandbox) =>
    [A, B].filter((path) => clone.expect(1, 'diff', '--against', 'origin/main').stdout.includes(path));
  before(() => {
    origin = Sandbox.guarded({ [A]: { a: 1 }, [B]: { b: 1 } }).commit();
    origin.git('branch', 'topic');
    origin
      .write({ [B]: { b: 2 } })
      .commit()
      .git('checkout', 'topic');
    origin
      .write({ [A]: { a: 2 } })
      .commit()
      .git('checkout', '-b', 'merged', 'main');
    origin.git('merge', '--no-edit', 'topic');
  });

  it('says that history is missing, where the base is cut off', () => {
    const { stdout, stderr } = shallow(1).expect(2, 'diff', '--against', 'origin/main');
    assert.match(stderr, /history is missing.*git fetch --unshallow/);
    assert.doesNotMatch(stdout, /b\.json/);
  });

  it("shows the branch's own changes, where the clone reaches the base", () =>
    assert.deepEqual(changedIn(shallow(2)), [A]));

  it("needs no history for a pull request's merge commit", () =>
    assert.deepEqual(changedIn(shallow(1, 'merged')), [A]));
});

describe('git-diff', () => {
  it("takes Windows' name for an absent file", () => {
    const sandbox = new Sandbox({ [A]: { v: 1 } });
    const added = (absent) => sandbox.expect(0, 'git-diff', A, absent, '.', '.', A, '0'.repeat(40), '100644').stdout;
    assert.equal(added('nul'), added('/dev/null'));
    assert.doesNotMatch(added('nul'), /Not compared/);
  });
});

import assert from 'node:assert/strict';
import { DENY_LIST, LOCK, Sandbox } from '../support/sandbox';

const [A, B] = ['fixtures/a.json', 'fixtures/b.json'];

function onBranch(files, edit: (sandbox: Sandbox) => unknown) {
  const sandbox = Sandbox.guarded({ [A]: { price: 1 }, [B]: { n: 1 }, ...files });
  sandbox.git('switch', '--create', 'work');
  edit(sandbox);
  sandbox.expect(0, 'accept');
  return sandbox.commit();
}

describe('a review against a branch', () => {
  const denyLists = {
    'mask price': { mask: ['price'] },
    'tolerance price {"relative":1000}': { tolerance: { price: 1000 } },
    'fixtures !fixtures/a.json': { fixtures: ['!fixtures/a.json'] },
    'failOn breaking': { failOn: ['breaking'] },
  };
  for (const [rule, denyList] of Object.entries(denyLists)) {
    it(`shows a change that the branch hides with ${rule}, and names the rule`, () => {
      const sandbox = onBranch({}, (branch) => branch.write({ [A]: { price: 200 }, [DENY_LIST]: denyList }));
      const { stdout } = sandbox.expect(1, 'diff', '--against', 'main');
      assert.match(stdout, /1 → 200/);
      assert.ok(stdout.includes(`${DENY_LIST}: added ${rule}`), stdout);
      if (/^(?:mask|tolerance)/.test(rule)) assert.ok(stdout.includes(`hidden by ${rule}`), stdout);
    });
  }

  it('covers the fixtures of a nested project that the branch deleted', () => {
    const nested = { [`pkg/${DENY_LIST}`]: { fixtures: ['data/*.json'] }, 'pkg/data/c.json': { price: 1 } };
    const sandbox = onBranch(nested, (branch) =>
      branch
        .remove(`pkg/${DENY_LIST}`)
        .remove(`pkg/${LOCK}`)
        .write({ 'pkg/data/c.json': { price: 200 } }),
    );
    assert.match(
      sandbox.expect(1, 'diff', '--against', 'main').stdout,
      /removed fixtures data[^]*pkg\/data\/c\.json.*1 → 200/,
    );
  });

  it("starts at the merge base, so main's own change is not shown", () => {
    const sandbox = onBranch({}, () => undefined);
    sandbox.git('switch', 'main');
    sandbox
      .write({ [B]: { n: 2 } })
      .commit()
      .git('switch', 'work');
    sandbox.expect(0, 'diff', '--against', 'main');
  });
});

describe('a stale fixture', () => {
  it('shows what the new rules hide where the file moved too', () => {
    const sandbox = Sandbox.guarded({ [DENY_LIST]: { mask: ['at'] }, [A]: { price: 1, at: 1 } });
    const { stdout } = sandbox
      .write({ [A]: { price: 200, at: 2 }, [DENY_LIST]: { mask: ['at', 'price'] } })
      .expect(1, 'check');
    assert.match(stdout, /hidden by mask price[^]*1 → 200[^]*stale .*hide 1 change/);
    assert.doesNotMatch(stdout, /the data did not/);
  });
});

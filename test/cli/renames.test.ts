import assert from 'node:assert/strict';
import { runHere } from '../support/in-process';
import { DENY_LIST, Sandbox } from '../support/sandbox';

const [OLD, NEW, OTHER] = ['fixtures/feed/a.json', 'fixtures/feed/b.json', 'fixtures/other.json'];
const denyList = (files: string[], rules = '"mask": ["at"]') =>
  `{\n  // Ours.\n  "overrides": [{ "files": ${JSON.stringify(files)}, ${rules} }]\n}\n`;
const run = (sandbox: Sandbox, ...words: string[]) => runHere(sandbox, ...words).output;
const guarded = (files: string[]) =>
  Sandbox.guarded({ [DENY_LIST]: denyList(files), [OLD]: { at: 1, v: 1 }, [OTHER]: { w: 1 } });

describe("a renamed fixture's overrides", () => {
  const cases = {
    'that name it': [[OLD], NEW, [NEW]],
    'that name its folder': [['fixtures/feed/**'], 'fixtures/news/a.json', ['fixtures/news/**']],
  } as Record<string, [string[], string, string[]]>;
  for (const [title, [before, path, after]] of Object.entries(cases))
    for (const at of [1, 2])
      it(`${title} judge it, and follow it at accept${at === 1 ? '' : ', though it was recorded again'}`, () => {
        const sandbox = guarded(before)
          .remove(OLD)
          .write({ [path]: { at, v: 1 } });
        const { stdout } = run(sandbox, 'check', '--verbose');
        assert.match(stdout, /moved from fixtures\/feed\/a\.json/);
        assert.doesNotMatch(stdout, /→|stale/);
        assert.match(stdout, /0 breaking, 0 added, 1 value, 0 transport, 0 noise/);
        assert.match(run(sandbox, 'accept').stderr, /now name the new paths/);
        assert.equal(sandbox.read(DENY_LIST), denyList(after));
        assert.equal(run(sandbox.write({ [path]: { at: 3, v: 1 } }), 'check').code, 0);
        assert.equal(run(sandbox.write({ [path]: { at: 3, v: 2 } }), 'check').code, 1);
      });

  it('follow it without git', () => {
    const sandbox = guarded([OLD])
      .remove('.git')
      .remove(OLD)
      .write({ [NEW]: { at: 2, v: 1 } });
    run(sandbox, 'accept');
    assert.equal(sandbox.read(DENY_LIST), denyList([NEW]));
  });

  it('stay until it is itself accepted', () => {
    const sandbox = guarded([OLD])
      .remove(OLD)
      .write({ [NEW]: { at: 1, v: 1 }, [OTHER]: { w: 2 } });
    run(sandbox, 'accept', OTHER);
    assert.equal(sandbox.read(DENY_LIST), denyList([OLD]));
  });

  it('never spread to the fixtures of a folder that it joins', () => {
    const sandbox = guarded(['fixtures/feed/**'])
      .remove(OLD)
      .write({ 'fixtures/a.json': { at: 1, v: 1 } });
    run(sandbox, 'accept');
    assert.equal(sandbox.read(DENY_LIST), denyList(['fixtures/feed/**']));
    assert.equal(run(sandbox, 'check').code, 0);
  });

  it('keep its side files a part of it', () => {
    const rules = '"sideFiles": [{ "at": "body", "in": "." }]';
    const sandbox = Sandbox.guarded({
      [DENY_LIST]: denyList([OLD], rules),
      [OLD]: { body: 'x.json' },
      'fixtures/feed/x.json': [1],
    });
    sandbox.git('mv', OLD, NEW);
    run(sandbox, 'accept');
    assert.deepEqual([Object.keys(sandbox.entries()), run(sandbox, 'check').code], [[NEW], 0]);
  });
});

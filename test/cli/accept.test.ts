import assert from 'node:assert/strict';
import { execFile } from 'node:child_process';
import { createHash } from 'node:crypto';
import { mkdirSync, readdirSync, utimesSync } from 'node:fs';
import { promisify } from 'node:util';
import { CLI, DENY_LIST, LOCK, Sandbox } from '../support/sandbox';

const [A, B, C] = ['a', 'b', 'c'].map((name) => `fixtures/${name}.json`);

describe('accept', () => {
  it('writes the lock in its stated form, and an empty deny-list', () => {
    const sandbox = new Sandbox({ [B]: '[ ]', [A]: '[]' });
    sandbox.expect(0, 'accept');
    const hash = createHash('sha256').update('[]').digest('hex');
    const entry = { content: hash, raw: hash };
    assert.equal(
      sandbox.read(LOCK),
      `${JSON.stringify({ version: 3, fixtures: { [A]: entry, [B]: entry } }, null, 2)}\n`,
    );
    assert.deepEqual(readdirSync(sandbox.folder).sort(), [DENY_LIST, LOCK, 'fixtures']);
  });

  it('leaves passing and invalid entries alone, and drops missing ones', () => {
    const sandbox = Sandbox.guarded({ [DENY_LIST]: { mask: ['at'] }, [A]: { at: 1 }, [B]: '1', [C]: '2' });
    const { [C]: _, ...kept } = sandbox.entries();
    sandbox
      .write({ [A]: { at: 2 }, [B]: '{' })
      .remove(C)
      .expect(2, 'accept');
    assert.deepEqual(sandbox.entries(), kept);
  });

  it('takes only the paths that it is given, deleted ones too', () => {
    const sandbox = Sandbox.guarded({ [A]: '1', [B]: '2', [C]: '3' })
      .write({ [A]: '4', [B]: '5' })
      .remove(C);
    sandbox.expect(0, 'accept', A, C);
    assert.deepEqual(sandbox.statuses(1), { [A]: 'unchanged', [B]: 'changed' });
  });

  it('loses no entry to a glob that finds nothing, or to a folder that is gone', () => {
    const sandbox = Sandbox.guarded({ [A]: '1' });
    const before = sandbox.read(LOCK);
    assert.match(
      sandbox.write({ [DENY_LIST]: '{\n"fixtures": ["fixtrues/*"]}' }).expect(2, 'accept').stderr,
      /:2:14: the glob "fixtrues\/\*" finds no fixture/,
    );
    sandbox
      .write({ [DENY_LIST]: {} })
      .remove('fixtures')
      .expect(2, 'accept');
    assert.equal(sandbox.read(LOCK), before);
  });

  for (const [what, lock, message] of [
    ['newer', '{\n"version": 4, "entries": []}', /lock\.json:2:12: lock version 4 is newer/],
    ['damaged', '{"version": 1, "fixtures": {"a": {"content": "x"}}}', /lock\.json:1:46: the lock is damaged/],
  ] as const) {
    it(`leaves a ${what} lock untouched`, () => {
      const sandbox = new Sandbox({ [A]: { fetchedAt: '2030-01-01T10:11:12Z' }, [DENY_LIST]: '{}', [LOCK]: lock });
      for (const words of [['check'], ['accept'], ['init', '--yes'], ['scan', '--apply']])
        assert.match(sandbox.expect(2, ...words).stderr, message);
      assert.deepEqual([sandbox.read(LOCK), sandbox.read(DENY_LIST)], [lock, '{}']);
    });
  }

  describe('across branches', () => {
    function merged(ours, theirs) {
      const sandbox = Sandbox.guarded({ [A]: '1', [B]: '1', [C]: '1' });
      for (const [branch, files] of [
        ['theirs', theirs],
        ['ours', ours],
      ]) {
        sandbox.git('switch', '--create', branch, 'main');
        sandbox.write(files).expect(0, 'accept');
        sandbox.commit();
      }
      return {
        sandbox,
        clean: sandbox.tryGit('-c', 'merge.conflictStyle=diff3', 'merge', '--no-edit', 'theirs').status === 0,
      };
    }

    it('merges cleanly where neighbours were accepted', () => {
      const { sandbox, clean } = merged({ [A]: '2' }, { [B]: '3' });
      assert.ok(clean);
      sandbox.expect(0, 'check');
    });

    it('repairs a conflict, and only picks a side for what it was not asked to accept', () => {
      const { sandbox } = merged(
        { [A]: '2', [B]: '2', [C]: '2', 'fixtures/d.json': '2' },
        { [A]: '3', [B]: '3', [C]: '3', 'fixtures/e.json': '3' },
      );
      assert.match(
        sandbox.write({ [A]: '4', [B]: '3', [C]: '4' }).expect(2, 'check').stderr,
        /lock\.json:5:1: .*conflict markers/,
      );
      sandbox.expect(0, 'accept', A);
      assert.deepEqual(Object.values(sandbox.statuses(1)), [
        'unchanged',
        'unchanged',
        'changed',
        'unchanged',
        'unchanged',
      ]);
    });
  });

  it('loses nothing when several run at once', async () => {
    const paths = Array.from({ length: 8 }, (_, index) => `fixtures/${index}.json`);
    const sandbox = new Sandbox(Object.fromEntries(paths.map((path) => [path, '1'])));
    await Promise.all(
      paths.map((path) => promisify(execFile)(process.execPath, [CLI, 'accept', path], { cwd: sandbox.folder })),
    );
    assert.deepEqual(Object.keys(sandbox.entries()), paths);
  });

  it('leaves the old lock whole when killed in mid-write, and works again afterwards', async () => {
    const kill = `const fs = require('node:fs'); const { writeSync } = fs;
      fs.writeSync = (descriptor, data, ...rest) => {
        if (!String(data).includes('"version"')) return writeSync(descriptor, data, ...rest);
        writeSync(descriptor, String(data).slice(0, 20));
        process.kill(process.pid, 'SIGKILL');
      };`;
    const sandbox = Sandbox.guarded({ [A]: '1' }).write({ [A]: '2', 'kill.cjs': kill });
    const before = sandbox.read(LOCK);
    await assert.rejects(
      promisify(execFile)(process.execPath, ['--require', './kill.cjs', CLI, 'accept'], { cwd: sandbox.folder }),
      { signal: 'SIGKILL' },
    );
    assert.equal(sandbox.read(LOCK), before);
    mkdirSync(sandbox.path(`${LOCK}.lock`), { recursive: true });
    utimesSync(sandbox.path(`${LOCK}.lock`), 0, 0);
    sandbox.expect(0, 'accept');
    sandbox.expect(0, 'check');
  });
});

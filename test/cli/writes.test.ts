import assert from 'node:assert/strict';
import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { linkSync, readdirSync, symlinkSync } from 'node:fs';
import { resolve } from 'node:path';
import { CLI, DENY_LIST, LOCK, Sandbox } from '../support/sandbox';

const A = 'fixtures/a.json';
const onPosix = process.platform === 'win32' ? describe.skip : describe;

onPosix('on a full disk', () => {
  const many = Object.fromEntries(Array.from({ length: 80 }, (_, at) => [`fixtures/${at}.json`, `${at}`]));
  const project = () =>
    Sandbox.guarded({
      ...many,
      [A]: { z: 'x'.repeat(20_000), fetchedAt: '2030-01-01T10:11:12Z' },
      [DENY_LIST]: `// ${'x'.repeat(20_000)}\n{}`,
    });
  for (const words of [['canonicalize', '--write', A], ['accept'], ['scan', '--apply']]) {
    it(`${words.join(' ')} exits 2 and leaves every file whole`, () => {
      const sandbox = project().write({ 'fixtures/1.json': '"other"' }).commit();
      const script = `trap '' XFSZ; ulimit -f 8; exec "$@"`;
      const { status, stderr } = spawnSync('sh', ['-c', script, 'sh', process.execPath, CLI, ...words], {
        cwd: sandbox.folder,
        encoding: 'utf8',
      });
      assert.deepEqual([status, sandbox.git('status', '--short')], [2, ''], stderr);
    });
  }
});

onPosix('--log', () => {
  it('refuses a fixture, a file that would be one, and our own files, under any name', () => {
    const sandbox = Sandbox.guarded({ [A]: '1', 'data.json': '{"a":1}' });
    symlinkSync(A, sandbox.path('link.log'));
    linkSync(sandbox.path(LOCK), sandbox.path('hard.json'));
    sandbox.commit();
    for (const file of [A, 'fixtures/run.jsonl', DENY_LIST, LOCK, 'link.log', 'hard.json', 'data.json'])
      assert.match(sandbox.expect(2, 'check', '--log', file).stderr, /--log will not write here/, file);
    assert.equal(sandbox.git('status', '--short'), '');
  });
});

onPosix('a signal', () => {
  for (const signal of ['SIGINT', 'SIGTERM'] as const) {
    it(`${signal} ends a busy program that imports the library`, async () => {
      const library = JSON.stringify(resolve(CLI, '../index.js'));
      const child = spawn(process.execPath, [
        '-e',
        `require(${library}); require('fs').writeSync(1, 'up'); for (const end = Date.now() + 20000; Date.now() < end; );`,
      ]);
      await once(child.stdout, 'data');
      child.kill(signal);
      assert.deepEqual(await once(child, 'exit'), [null, signal]);
    });
  }
});

describe('a failed init', () => {
  it('writes nothing, so that --fixtures still works', () => {
    const sandbox = new Sandbox({ 'data/a.json': '1' });
    sandbox.expect(2, 'init', '--yes');
    assert.deepEqual(readdirSync(sandbox.folder), ['data']);
    sandbox.expect(0, 'init', '--yes', '--fixtures', 'data/*.json');
  });
});

import assert from 'node:assert/strict';
import { on } from 'node:events';
import { chmodSync } from 'node:fs';
import { resolve } from 'node:path';
import { Worker } from 'node:worker_threads';
import { buildSync } from 'esbuild';
import { DENY_LIST, LOCK, Sandbox } from '../support/sandbox';

describe("the extension's worker", () => {
  let worker: Worker;
  before(() => {
    const outfile = new Sandbox().path('worker.js');
    const entryPoints = [resolve(__dirname, '../../src/extension/worker.ts')];
    buildSync({ entryPoints, outfile, bundle: true, platform: 'node', mainFields: ['module', 'main'] });
    worker = new Worker(outfile);
  });
  after(() => worker.terminate());

  async function ask(sandbox: Sandbox, name: string, input: unknown = {}, cancel = 0, gitPaths: string[] = []) {
    const request = { id: 1, name, input, folders: [sandbox.folder], trusted: true, gitPaths, drafts: new Map() };
    worker.postMessage({ ...request, cancelled: Int32Array.of(cancel) });
    for await (const [reply] of on(worker, 'message')) if (reply.kind !== 'progress') return reply;
  }

  it("runs the first git of VS Code's git.path that is there, and the usual one once that is unset", async function () {
    if (process.platform === 'win32') this.skip();
    const sandbox = new Sandbox({ 'fixtures/a.json': 1, 'own-git': '#!/bin/sh\ntouch "$0.ran"\nexec git "$@"\n' });
    chmodSync(sandbox.path('own-git'), 0o755);
    await ask(
      sandbox,
      'accept',
      {},
      0,
      ['absent', 'fixtures', 'own-git'].map((name) => sandbox.path(name)),
    );
    sandbox.remove('own-git.ran');
    assert.equal((await ask(sandbox, 'accept')).kind, 'done');
    assert.equal(sandbox.has('own-git.ran'), false);
  });

  it('writes nothing for a task that was cancelled, and goes on to the next', async () => {
    const sandbox = new Sandbox({ 'fixtures/a.json': 1 });
    assert.equal((await ask(sandbox, 'accept', undefined, 1)).kind, 'cancelled');
    assert.equal(sandbox.has(LOCK), false);
    assert.equal((await ask(sandbox, 'accept')).output.files.length, 1);
  });

  it('drops the missing entries with Accept All, though no fixture is left', async () => {
    const sandbox = new Sandbox({ 'fixtures/a.json': 1 });
    await ask(sandbox, 'accept');
    await ask(sandbox.remove('fixtures'), 'accept');
    assert.deepEqual(Object.keys(sandbox.entries()), []);
  });

  it('refuses bad input with its place', async () => {
    const sandbox = new Sandbox({ [DENY_LIST]: '{\n "maks": [] }', 'fixtures/a.json': 1 });
    const { kind, problems } = await ask(sandbox, 'propose', sandbox.path(DENY_LIST));
    assert.deepEqual([kind, problems[0].line, problems[0].column], ['refused', 2, 2]);
  });

  it('learns from an older copy of a folder', async () => {
    const take = (digit) => ({ name: 'Fern', requestId: `${digit}d1f0c2e-3b4a-4c5d-8e6f-7a8b9c0d1e2${digit}` });
    const sandbox = new Sandbox({ 'fixtures/a.json': take(1), 'old/a.json': take(2) });
    const copy = [sandbox.path('old'), sandbox.path('fixtures')];
    const { output } = await ask(sandbox, 'learn', { denyListFile: sandbox.path(DENY_LIST), copy });
    assert.match(output.additions[0].rule.selector, /requestId/);
  });
});

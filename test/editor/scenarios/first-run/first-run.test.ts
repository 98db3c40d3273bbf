import assert from 'node:assert/strict';
import { existsSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import * as vscode from 'vscode';
import * as editor from '../../support/editor';
import { cli, writeFiles } from '../../support/files';
import { exchange } from '../../support/recordings';

const { root } = editor;
const PLANT = 'test/fixtures/plant.json';
const statuses = () =>
  JSON.parse(cli(root, 'check', '--format', 'json').stdout).fixtures.map(({ status }: any) => status);

describe('a workspace with no set-up', () => {
  it('lists the warnings of a fixture that nobody opened, and does not list it as new', async () => {
    await editor.problem('test/fixtures/unopened.json', /x-request-id/);
    assert.ok(editor.problems('test/fixtures/unopened.json').every(({ code }) => code !== 'new'));
    assert.deepEqual(editor.problems('test/fixtures/calm.json'), []);
    assert.equal((await editor.row('New')).description, '3');
    assert.equal((await editor.extension()).view.badge, 0);
  });

  it('leaves JSON that is no fixture alone', async () => {
    await editor.show('config/plant.json');
    assert.deepEqual(await editor.lenses('config/plant.json'), []);
    assert.deepEqual(editor.problems('config/plant.json'), []);
    await editor.statusSays(/^$/);
  });

  it('copies the fingerprint that the command line prints, and writes nothing', async () => {
    await editor.show(PLANT);
    const [hash] = cli(root, 'fingerprint', PLANT).stdout.split(' ');
    await editor.lensSays(PLANT, new RegExp(`^○ New · nothing stored, now ${hash.slice(0, 8)} \\| Accept \\| Set Up`));
    await editor.run('fingerprint');
    assert.equal(await vscode.env.clipboard.readText(), hash);
    assert.ok(!existsSync(join(root, 'fixture-guard.jsonc')));
  });

  it('takes a request id in a flat header list from squiggle to quick fix to quiet', async () => {
    const { document } = await editor.show(PLANT);
    const { range } = await editor.problem(PLANT, /x-request-id/);
    assert.match(document.getText(range), /^"?1f3c9a7e-[\da-f-]+"?$/);
    await editor.quickFix(PLANT, /x-request-id/, /x-request-id" everywhere/);
    assert.ok(!existsSync(join(root, 'fixture-guard.lock.json')));
    await editor.confirmPreview(/x-request-id/);
    await editor.noProblem(PLANT, /x-request-id/);
    await editor.noProblem('test/fixtures/unopened.json', /x-request-id/);
    assert.match(
      await editor.hoverText(document, '1f3c9a7e'),
      /`mask .*x-request-id.*` in \[fixture-guard\.jsonc:\d+\]/,
    );
  });

  it('leaves check passing, since the first rule brings the lock along', async () => {
    assert.deepEqual(statuses(), ['unchanged', 'unchanged', 'unchanged']);
    await editor.noProblem('test/fixtures/calm.json');
  });

  it('takes a timestamp in an escaped body from squiggle to quick fix to quiet, in this file only', async () => {
    const { document } = await editor.show(PLANT);
    const { range } = await editor.problem(PLANT, /fetchedAt/);
    assert.match(document.getText(range), /^(?:\\")?2025-03-05T10:15:30.000Z(?:\\")?$/);
    await editor.quickFix(PLANT, /fetchedAt/, /^(?!This is data).* in this file/);
    await editor.confirmPreview(/fetchedAt/);
    await editor.noProblem(PLANT, /fetchedAt/);
    await editor.problem('test/fixtures/unopened.json', /fetchedAt/);
  });

  it('accepts from the lens, and the command line agrees', async () => {
    rmSync(join(root, 'fixture-guard.lock.json'));
    await editor.problem('fixture-guard.jsonc', /No fixture has been accepted/);
    const [, accept] = await editor.lensSays(PLANT, /New.*\| Accept$/);
    await editor.click(accept);
    const { content } = JSON.parse(readFileSync(join(root, 'fixture-guard.lock.json'), 'utf8')).fixtures[PLANT];
    await editor.lensSays(PLANT, new RegExp(`^✓ Unchanged · ${content.slice(0, 8)}$`));
    assert.deepEqual(statuses(), ['new', 'unchanged', 'new']);
    await editor.problem('test/fixtures/calm.json', /not been accepted/);
  });

  it('keeps an accepted fixture passing through a quick fix, and then calls a new recording noise', async () => {
    await editor.run('acceptAll');
    await editor.quickFix(PLANT, /"date"/, /in this folder/);
    assert.equal(cli(root, 'check').status, 0);
    writeFiles(root, { [PLANT]: exchange(5) });
    await editor.lensSays(PLANT, /^✓ Same content, only noise moved · [\da-f]{8}$/);
    await editor.noProblem(PLANT);
    assert.deepEqual(statuses(), ['unchanged', 'noise', 'unchanged']);
  });

  it('ends a warning with "this is data", and leaves the fingerprint as it was', async () => {
    const path = 'test/fixtures/unopened.json';
    await editor.show(path);
    const [before] = await editor.lensSays(path, /Unchanged/);
    await editor.quickFix(path, /fetchedAt/, /^This is data.* in this file/);
    await editor.confirmPreview(/"keep":/);
    await editor.noProblem(path);
    assert.equal((await editor.lenses(path))[0].title, before.title);
  });

  for (const [name, command] of Object.entries({ 'a first Accept': 'accept', 'Open Deny-List': 'openDenyList' })) {
    it(`sets the whole project up at ${name}`, async () => {
      await editor.closeAll();
      for (const own of ['fixture-guard.jsonc', 'fixture-guard.lock.json']) rmSync(join(root, own));
      await editor.run(command, editor.uriOf(PLANT));
      assert.deepEqual(statuses(), ['unchanged', 'unchanged', 'unchanged']);
    });
  }

  it('sets a project up without waiting, and adds the sure rules only once they are confirmed', async () => {
    await editor.closeAll();
    for (const name of ['fixture-guard.jsonc', 'fixture-guard.lock.json']) rmSync(join(root, name));
    await editor.problem(PLANT, /fetchedAt/);
    await editor.run('init');
    assert.equal(cli(root, 'check').status, 0);
    await editor.confirmPreview(/x-request-id/);
    await editor.noProblem(PLANT);
    assert.equal(cli(root, 'check', '--strict').status, 0);
  });
});

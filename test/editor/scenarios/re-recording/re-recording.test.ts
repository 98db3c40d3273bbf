import assert from 'node:assert/strict';
import { readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import * as vscode from 'vscode';
import * as editor from '../../support/editor';
import { cli, writeFiles } from '../../support/files';

const { root } = editor;
const LOCK = 'fixture-guard.lock.json';
const statuses = () =>
  JSON.parse(cli(root, 'check', '--format', 'json').stdout).fixtures.map(({ status }: any) => status);

describe('a whole re-recording', () => {
  it('shows the breaking group first, and Explain opens at its change', async () => {
    const [change] = await editor.below(await editor.row('Breaking', 'GET /plants/fern', 'stock removed'));
    const { view } = await editor.extension();
    assert.deepEqual(
      view
        .getChildren()
        .slice(0, 3)
        .map(({ label }) => label),
      ['Breaking', 'Added', 'Values'],
    );
    assert.deepEqual([change.label, change.description], ['− 3', 'fern/response.json · stock']);
    await editor.clickRow(await editor.row('Values', 'GET /plants/ivy', 'price changed'));
    await editor.activeDiff();
    await editor.cursorIsOn(/"price": 14/);
    assert.equal(vscode.window.tabGroups.activeTabGroup.activeTab?.label, 'ivy/response.json (accepted ↔ current)');
  });

  it('takes no breaking change that was not looked at without asking', async () => {
    await editor.run('acceptAll');
    await editor.run('accept', await editor.row('Changed', 'fern/response.json'));
    assert.deepEqual(statuses(), ['changed', 'changed', 'changed', 'noise']);
    await editor.confirmPick(() => assert.match(vscode.window.activeTextEditor!.document.getText(), /stock removed/));
    await editor.cursorIsOn(/stock removed/);
    assert.equal(statuses()[0], 'changed');
  });

  it('ticks no group by a key while another fixture is shown', async () => {
    await editor.run('explain', editor.uriOf('fixtures/moss/response.json'));
    await editor.run('toggleReviewed');
    await editor.cursorIsOn(/stock removed/);
    assert.equal((await editor.row('Breaking', 'GET /plants/fern', 'stock removed')).isTicked, false);
  });

  it('accepts what is ticked, takes that back, then accepts the harmless rest, and the command line agrees', async () => {
    await editor.run('toggleReviewed', await editor.row('Values', 'GET /plants/ivy', 'price changed'));
    await editor.run('acceptReviewed');
    assert.deepEqual(statuses(), ['changed', 'unchanged', 'changed', 'noise']);
    await editor.run('undoAccept');
    assert.deepEqual(statuses(), ['changed', 'changed', 'changed', 'noise']);
    assert.equal((await editor.row('Values', 'GET /plants/ivy', 'price changed')).isTicked, true);
    await editor.run('acceptHarmless');
    assert.deepEqual(statuses(), ['changed', 'unchanged', 'unchanged', 'noise']);
  });

  it('restores what only noise moved, and undoes that', async () => {
    await editor.run('restore', await editor.row('Only noise moved'));
    assert.deepEqual(statuses(), ['changed', 'unchanged', 'unchanged', 'unchanged']);
    await editor.run('undoRestore');
    assert.equal(statuses()[3], 'noise');
  });

  it('has a row and a quick fix for a conflict in the lock, which accepts nothing', async () => {
    const lock = readFileSync(join(root, LOCK), 'utf8');
    writeFiles(root, {
      [LOCK]: lock.replace(/.*"raw".*\n/, (line) => `<<<<<<< ours\n${line}=======\n${line}>>>>>>> theirs\n`),
    });
    await editor.row('The lock has a merge conflict');
    await editor.show(LOCK);
    await editor.quickFix(LOCK, /merge conflict/, /^Repair/);
    assert.equal(readFileSync(join(root, LOCK), 'utf8'), lock);
  });

  it('has a row and a quick fix for a missing entry', async () => {
    rmSync(join(root, 'fixtures/palm'), { recursive: true });
    await editor.row('Missing', 'palm/response.json');
    await editor.quickFix(LOCK, /palm.* is missing/, /^Drop/);
    assert.deepEqual(statuses(), ['changed', 'unchanged', 'unchanged']);
  });
});

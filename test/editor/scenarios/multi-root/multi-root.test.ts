import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import * as vscode from 'vscode';
import * as editor from '../../support/editor';
import { cli, writeFiles } from '../../support/files';

const { root } = editor;

describe('several folders and nested projects', () => {
  it('go by the nearest deny-list', async () => {
    await editor.problem('plugin/fixtures/a.json', /requestId/);
    await editor.problem('../garden/fixtures/a.json', /requestId/);
    assert.deepEqual(editor.problems('fixtures/a.json'), []);
  });

  it("each get their own lock, with paths that do not hold the folder's name", async () => {
    await editor.run('acceptAll');
    for (const folder of ['.', 'plugin', '../garden']) {
      const { fixtures } = JSON.parse(readFileSync(join(root, folder, 'fixture-guard.lock.json'), 'utf8'));
      assert.deepEqual(Object.keys(fixtures), ['fixtures/a.json']);
      assert.equal(cli(join(root, folder), 'check').status, 0);
    }
    await editor.eventually(async () => assert.equal((await editor.row('Unchanged')).description, '3'));
  });

  it("open the active fixture's own deny-list", async () => {
    await editor.show('plugin/fixtures/a.json');
    await editor.run('openDenyList');
    assert.equal(vscode.window.activeTextEditor?.document.uri.fsPath, join(root, 'plugin/fixture-guard.jsonc'));
  });

  it('do not keep a fixture outside them from being guarded', async () => {
    const path = '../outside/fixtures/a.json';
    await editor.show(path);
    await editor.quickFix(path, /requestId/, /everywhere/);
    await editor.confirmPreview(/requestId/, '../outside/fixtures/fixture-guard.jsonc');
    await editor.lensSays(path, /^✓ Unchanged/);
    writeFiles(root, { [path]: { name: 'Ivy' } });
    await editor.lensSays(path, /^● Changed/);
  });
});

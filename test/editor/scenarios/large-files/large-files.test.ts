import assert from 'node:assert/strict';
import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import * as vscode from 'vscode';
import * as editor from '../../support/editor';
import { cli, writeFiles } from '../../support/files';

const { root } = editor;
const hashOf = (path: string) => cli(root, 'fingerprint', path).stdout.slice(0, 64);

describe('large files', () => {
  it('have the same fingerprint unsaved, when they are copied in pieces, as saved', async () => {
    const { document } = await editor.show('fixtures/large.json');
    await editor.replace(document, '12', '12.0');
    await editor.lensSays(
      'fixtures/large.json',
      new RegExp(`now ${hashOf('fixtures/large.json').slice(0, 8)} · unsaved`),
    );
    await editor.closeAll();
  });

  it('past 4 MB, are explained in sides that follow the file and can be accepted', async () => {
    const path = 'fixtures/long.json';
    const text = readFileSync(editor.uriOf(path).fsPath, 'utf8');
    await editor.run('explain', editor.uriOf(path));
    const [, after] = await editor.activeDiff();
    assert.ok(after.uri.scheme === 'file' && (await editor.extension()).explanations.isAcceptable(after.uri));
    writeFiles(root, { [path]: text.replace('12', '14') });
    await editor.eventually(() => assert.match(after.lineAt(1).text, /"price": 14/));
    await editor.closeAll();
  });

  it('say that they are being checked, and not what they were before an edit', async () => {
    const { document } = await editor.show('fixtures/slow.json');
    await editor.statusSays(/^○ New/);
    await editor.replace(document, '12', '13');
    await editor.statusSays(/Checking…/);
    await editor.statusSays(/^○ New · unsaved/);
    await editor.closeAll();
  });

  it('past the size for which there is a document, still get a status, a fingerprint and Accept', async () => {
    await vscode.commands.executeCommand('vscode.open', editor.uriOf('fixtures/huge.json'));
    await editor.statusSays(/^○ New/);
    assert.equal(vscode.window.activeTextEditor, undefined);
    await editor.run('fingerprint');
    assert.equal(await vscode.env.clipboard.readText(), hashOf('fixtures/huge.json'));
    await editor.run('accept');
    await editor.statusSays(/^✓ Unchanged/);
  });

  it('past that size, are canonicalized on disk, and their hashed text opens', async () => {
    await editor.run('canonicalize');
    assert.match(readFileSync(editor.uriOf('fixtures/huge.json').fsPath).toString('utf8', 0, 20), /^\{\n {2}"items"/);
    assert.equal(cli(root, 'check', 'fixtures/huge.json').status, 0);
    await editor.run('canonicalizeCompact');
    const { uri } = await editor.eventually(() => {
      const input = vscode.window.tabGroups.activeTabGroup.activeTab?.input as vscode.TabInputText;
      assert.match(input.uri.path, /canonical\.json$/);
      return input;
    });
    assert.equal(createHash('sha256').update(readFileSync(uri.fsPath)).digest('hex'), hashOf('fixtures/huge.json'));
  });
});

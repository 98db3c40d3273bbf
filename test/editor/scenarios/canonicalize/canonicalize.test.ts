import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import * as vscode from 'vscode';
import * as editor from '../../support/editor';
import { cli } from '../../support/files';

const { root } = editor;

describe('Canonicalize JSON', () => {
  afterEach(editor.closeAll);

  it('is undone in one step', async () => {
    const { document } = await editor.show('messy.json');
    const before = document.getText();
    await editor.run('canonicalize');
    assert.equal(document.getText(), '{\r\n\t"a": [\r\n\t\t9007199254740993\r\n\t],\r\n\t"b": 1.0 // a float\r\n}\r\n');
    await vscode.commands.executeCommand('undo');
    await editor.eventually(() => assert.equal(document.getText(), before));
  });

  it('saves the bytes that the command line prints, BOM included', async () => {
    const { document } = await editor.show('messy.json');
    const expected = cli(root, 'canonicalize', '--pretty', 'messy.json').stdout;
    await editor.run('canonicalize', document.uri);
    await document.save();
    assert.equal(readFileSync(document.uri.fsPath, 'utf8'), expected);
  });

  it('lays out only what is selected', async () => {
    const shown = await editor.show('nested.json');
    shown.selection = new vscode.Selection(1, 0, 2, 0);
    await editor.run('canonicalize');
    assert.equal(shown.document.getText(), '{\n  "z": {\n    "x": 2,\n    "y": 1\n  },\n  "a": 0\n}\n');
  });

  it('works on an untitled document, which has a fingerprint too', async () => {
    const document = await vscode.workspace.openTextDocument({ content: '{"b":1,"a":2}' });
    await vscode.window.showTextDocument(document);
    await editor.run('canonicalize');
    assert.equal(document.getText(), '{\n  "a": 2,\n  "b": 1\n}');
    await editor.run('fingerprint');
    assert.equal(await vscode.env.clipboard.readText(), cli(root, 'fingerprint', 'other.json').stdout.slice(0, 64));
  });

  it('keeps JSON Lines at one value a line, in a file that is not open', async () => {
    await editor.run('canonicalize', editor.uriOf('events.ndjson'));
    assert.equal(vscode.window.activeTextEditor?.document.getText(), '{"a":2,"b":1}\n{"c":2,"d":1}\n');
  });

  for (const [path, what] of [
    ['twice.json', 'a duplicate key'],
    ['latin.json', 'bytes that are not UTF-8'],
  ]) {
    it(`leaves a file with ${what} as it is`, async () => {
      const { document } = await editor.show(path);
      await editor.run('canonicalize');
      assert.equal(document.isDirty, false);
    });
  }

  it('opens the exact hashed text in a new tab', async () => {
    const { document } = await editor.show('messy.json');
    await editor.run('canonicalizeCompact');
    assert.equal(vscode.window.activeTextEditor?.document.getText(), '{"a":[9007199254740993],"b":1}');
    assert.equal(document.isDirty, false);
  });

  it('runs on save where that is asked for, on fixtures only', async () => {
    const expected = { 'fixtures/saved.json': '{\n  "a": 2,\n  "b": 3\n}\n', 'other.json': '{"b": 3, "a": 2}\n' };
    for (const [path, text] of Object.entries(expected)) {
      const { document } = await editor.show(path);
      await editor.replace(document, '1', '3');
      await vscode.commands.executeCommand('workbench.action.files.save');
      await editor.eventually(() => assert.equal(readFileSync(document.uri.fsPath, 'utf8'), text));
    }
  });
});

import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import * as vscode from 'vscode';
import * as editor from '../../support/editor';
import { cli, writeFiles } from '../../support/files';
import { exchange } from '../../support/recordings';

const { root } = editor;
const [PLANT, CASSETTE] = ['fixtures/plant.json', 'fixtures/plant.yaml'];
const denyList = () => readFileSync(join(root, 'fixture-guard.jsonc'), 'utf8');

async function pointAt(path: string, text: string): Promise<vscode.Range> {
  const shown = await editor.show(path);
  const { end } = editor.rangeOf(shown.document, text);
  return (shown.selection = new vscode.Selection(end, end));
}

async function rename(from: string, to: string): Promise<void> {
  const edit = new vscode.WorkspaceEdit();
  edit.renameFile(editor.uriOf(from), editor.uriOf(to));
  assert.ok(await vscode.workspace.applyEdit(edit));
}

describe('a word on a field', () => {
  it('writes nothing if its preview is closed', async () => {
    const before = denyList();
    await pointAt(CASSETTE, 'price');
    await editor.run('markNoise');
    await vscode.commands.executeCommand('workbench.action.closeQuickOpen');
    await editor.lensSays(CASSETTE, /^● Changed/);
    assert.equal(denyList(), before);
  });

  it('calls a value in a YAML body noise, from the palette', async () => {
    await pointAt(CASSETTE, 'price');
    await editor.run('markNoise');
    await editor.confirmPreview(/price/);
    await editor.lensSays(CASSETTE, /^✓ Same content/);
  });

  it('calls a group of the Fixtures view noise', async () => {
    const { children } = await editor.eventually(async () => {
      const [impact] = await editor.below(await editor.row('Values'));
      assert.deepEqual(
        impact.children?.map(({ label }) => label),
        ['stock changed'],
      );
      return impact;
    });
    await editor.run('markNoise', children![0]);
    await editor.confirmPreview(/stock/);
    assert.equal(cli(root, 'check').status, 0);
  });

  it('calls a masked header data, from a code action', async () => {
    const cursor = await pointAt(PLANT, '1f3c9a7e');
    const actions = await vscode.commands.executeCommand<vscode.CodeAction[]>(
      'vscode.executeCodeActionProvider',
      editor.uriOf(PLANT),
      cursor,
    );
    await editor.click(actions.find(({ title }) => title === 'This is data: "x-request-id"…')!.command!);
    await editor.confirmPreview(/"keep":/);
    writeFiles(root, { [PLANT]: exchange(2) });
    await editor.lensSays(PLANT, /^● Changed.* 1 changed/);
  });
});

describe('a warning for which no rule is safe', () => {
  it('has the reason among its quick fixes, and no rule', async () => {
    const path = 'fixtures/mixed.json';
    const cursor = await pointAt(path, '8d1f0c2e');
    const actions = await vscode.commands.executeCommand<vscode.CodeAction[]>(
      'vscode.executeCodeActionProvider',
      editor.uriOf(path),
      cursor,
    );
    const titles = actions.map(({ title }) => title).join('\n');
    assert.match(titles, /^No rule is safe for "requestId": .*holds data/m);
    assert.doesNotMatch(titles, /^(?:Mask|Cover)/m);
  });
});

describe('an override', () => {
  it('follows its fixture, and then its folder', async () => {
    await rename('fixtures/old/count.json', 'fixtures/old/total.json');
    await editor.eventually(() => assert.match(denyList(), /"fixtures\/old\/total\.json"/));
    await rename('fixtures/old', 'fixtures/new');
    await editor.eventually(() => assert.match(denyList(), /"fixtures\/new\/total\.json"/));
  });
});

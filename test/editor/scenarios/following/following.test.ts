import assert from 'node:assert/strict';
import { readFileSync, renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import * as vscode from 'vscode';
import * as editor from '../../support/editor';
import { cli, git, writeFiles } from '../../support/files';

const { root } = editor;
const SHOP = 'data/shop.json';
const DENY_LIST = 'fixture-guard.jsonc';
const LOCK = 'fixture-guard.lock.json';
const read = (path: string) => readFileSync(join(root, path), 'utf8');

describe('the verdict follows', () => {
  afterEach(async () => {
    await editor.closeAll();
    git(root, 'restore', '.');
    git(root, 'clean', '--force', '-d');
    await editor.eventually(async () => {
      assert.equal((await editor.row('Unchanged')).description, '4');
      for (const document of vscode.workspace.textDocuments.filter(({ uri }) => uri.scheme === 'file')) {
        assert.equal(document.getText(), readFileSync(document.uri.fsPath, 'utf8').replace('\ufeff', ''));
      }
    });
  });

  it('typing, and says that it is unsaved', async () => {
    const { document } = await editor.show(SHOP);
    await editor.replace(document, '31', '32');
    await editor.lensSays(SHOP, /^✓ Same content, only noise moved · [\da-f]{8} · unsaved$/);
    await editor.replace(document, '12', '13');
    await editor.statusSays(/^● Changed · unsaved$/);
    await editor.replace(document, '13', '13,');
    await editor.lensSays(SHOP, /^✗ Invalid · stored [\da-f]{8} · cannot be read at line 3/);
    assert.equal((await editor.problem(SHOP, /expected/)).range.start.line, 2);
    await editor.closeAll();
    await editor.noProblem(SHOP);
  });

  it('Accept on an unsaved fixture, which saves it first', async () => {
    const { document } = await editor.show(SHOP);
    await editor.replace(document, '12', '15');
    await editor.run('accept');
    assert.match(read(SHOP), /15/);
    await editor.lensSays(SHOP, /^✓ Unchanged · [\da-f]{8}$/);
    assert.equal(cli(root, 'check').status, 0);
  });

  it('a fixture in any language mode', async () => {
    assert.equal((await editor.show('data/plain.snap')).document.languageId === 'json', false);
    await editor.lensSays('data/plain.snap', /^✓ Unchanged/);
  });

  it('a file with a BOM, CRLF and an emoji, to the column', async () => {
    const { document } = await editor.show('data/windows.json');
    const { range } = await editor.problem('data/windows.json', /requestId/);
    assert.equal(document.getText(range), '"8d1f0c2e-3b4a-4c5d-8e6f-7a8b9c0d1e2f"');
  });

  it('a change of rules', async () => {
    await editor.show(SHOP);
    writeFiles(root, { [DENY_LIST]: read(DENY_LIST).replace('"took"', '"took", "price"') });
    await editor.lensSays(SHOP, /^○ Stale · .* \| Accept$/);
  });

  it('a misspelt rule, to its place', async () => {
    await editor.show(SHOP);
    writeFiles(root, { [DENY_LIST]: read(DENY_LIST).replace('"mask"', '"maks"') });
    assert.deepEqual((await editor.problem(DENY_LIST, /maks.*mask/)).range.start, new vscode.Position(3, 2));
    const [, show] = await editor.lensSays(SHOP, /^✗ Not checked · fixture-guard.jsonc has an error \| Show Problem$/);
    await editor.click(show);
    await editor.eventually(() => assert.equal(vscode.window.activeTextEditor?.selection.start.line, 3));
  });

  it('a newer lock, which Accept leaves as it is', async () => {
    await editor.show(SHOP);
    const newer = read(LOCK).replace('"version": 3', '"version": 4');
    writeFiles(root, { [LOCK]: newer });
    assert.equal((await editor.problem(LOCK, /newer/)).range.start.line, 1);
    await editor.lensSays(SHOP, /^✗ Not checked/);
    await editor.run('acceptAll');
    assert.equal(read(LOCK), newer);
  });

  it('a deleted fixture, and its return', async () => {
    rmSync(join(root, 'data/old/ivy.json'));
    const { range } = await editor.problem(LOCK, /ivy.json.*missing/);
    assert.match(read(LOCK).split('\n')[range.start.line], /ivy\.json/);
    git(root, 'restore', '.');
    await editor.noProblem(LOCK);
  });

  it('a moved folder', async () => {
    renameSync(join(root, 'data/old'), join(root, 'data/new'));
    await editor.problem('data/new/ivy.json', /moved from data\/old\/ivy.json/);
    await editor.show(LOCK);
    await editor.quickFix(LOCK, /old.ivy.* is missing/, /^Accept it under its new name/);
    assert.deepEqual(read(LOCK).match(/\w+\/ivy/g), ['new/ivy']);
  });

  it('the deny-list: a dead rule fades, and a living one says what it reaches', async () => {
    const { document } = await editor.show(DENY_LIST);
    const { range, tags } = await editor.problem(DENY_LIST, /matches nothing/);
    assert.equal(document.getText(range), '"neverThere"');
    assert.deepEqual(tags, [vscode.DiagnosticTag.Unnecessary]);
    assert.match(await editor.hoverText(document, '"took"'), /1 place in 1 fixture/);
  });

  it('the deny-list: its keys are completed from the schema', async () => {
    const { document } = await editor.show(DENY_LIST);
    await editor.eventually(async () => {
      const command = 'vscode.executeCompletionItemProvider';
      const { items } = await vscode.commands.executeCommand<vscode.CompletionList>(
        command,
        document.uri,
        new vscode.Position(0, 1),
      );
      assert.ok(items.some(({ label }) => JSON.stringify(label).includes('signedUrls')));
    });
  });

  it('an unsaved deny-list, which a quick fix edits and does not save', async () => {
    const saved = read(DENY_LIST);
    const { document } = await editor.show(DENY_LIST);
    await editor.replace(document, 'the team', 'all of us');
    await editor.show('data/windows.json');
    await editor.quickFix('data/windows.json', /requestId/, /everywhere/);
    assert.match(document.getText(), /all of us[^]*requestId/);
    await editor.lensSays('data/windows.json', /^○ Stale.*unsaved rules/);
    const lock = read(LOCK);
    await editor.run('accept');
    assert.deepEqual([read(DENY_LIST), read(LOCK)], [saved, lock]);
  });
});

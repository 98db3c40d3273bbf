import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { setTimeout as pause } from 'node:timers/promises';
import * as vscode from 'vscode';
import * as editor from '../../support/editor';
import { cli, writeFiles } from '../../support/files';
import { gzipped } from '../../support/recordings';

const { root } = editor;
const ORDERS = 'fixtures/orders.json';
const provided = <Result>(provider: string, ...given: unknown[]) =>
  vscode.commands.executeCommand<Result>(`vscode.execute${provider}Provider`, ...given);

describe('a recording with packed bodies', () => {
  let readable: vscode.TextDocument;

  it('has one summary on each, which opens the readable form beside the file, at that body', async () => {
    await editor.show(ORDERS);
    await editor.problem(ORDERS, /^1 warning in this packed body: "requestId"/);
    assert.deepEqual(
      editor.problems(ORDERS).map(({ code }) => code),
      ['packed-body', 'packed-body'],
    );
    await editor.quickFix(ORDERS, /packed body/, /^Open this body/);
    const opened = await editor.cursorIsOn(/"requestId": "0f3c/);
    readable = opened.document;
    assert.deepEqual([opened.viewColumn, readable.languageId], [2, 'fixture-recording']);
    assert.equal(readable.getText(), cli(root, 'show', ORDERS).stdout);
    assert.equal((await editor.lenses(ORDERS)).at(-1)?.title, 'Open Recording');
  });

  it('has an outline and folds, and leads back to the line in the file', async () => {
    const symbols = await provided<vscode.DocumentSymbol[]>('DocumentSymbol', readable.uri);
    assert.deepEqual(
      symbols.map(({ name }) => name),
      ['1. POST /orders → 201', '2. POST /carts → 201'],
    );
    const folds = await provided<vscode.FoldingRange[]>('FoldingRange', readable.uri);
    assert.deepEqual(
      folds.slice(0, 2).map(({ start, end }) => [start, end]),
      [
        [0, 8],
        [5, 8],
      ],
    );
    const [{ uri, range }] = await provided<vscode.Location[]>(
      'Definition',
      readable.uri,
      editor.rangeOf(readable, '1f3c9a7e').start,
    );
    const source = await vscode.workspace.openTextDocument(uri);
    assert.ok(source.lineAt(range.start.line).text.includes('"response"') && range.start.line > 10);
  });

  it('has its warning fixed inside the gzip body, and then names the rule on hover', async () => {
    const { range } = await editor.problem(readable.uri, /"requestId" in the response's body, now 0f3c9a7e/);
    assert.match(readable.getText(range), /^"0f3c9a7e-[\da-f-]+"$/);
    await editor.quickFix(readable.uri, /requestId/, /^Mask .* everywhere/);
    await editor.confirmPick(() =>
      assert.match(readFileSync(editor.uriOf('fixture-guard.jsonc').fsPath, 'utf8'), /requestId/),
    );
    await editor.noProblem(readable.uri);
    await editor.noProblem(ORDERS);
    assert.match(await editor.hoverText(readable, '1f3c9a7e'), /`mask .*requestId`/);
    assert.equal(cli(root, 'check', '--strict', ORDERS).status, 0);
  });

  it('follows edits, saved or not', async () => {
    writeFiles(root, { [ORDERS]: gzipped(14) });
    await editor.eventually(() => assert.match(readable.getText(), /"price": 14/));
    await editor.replace((await editor.show(ORDERS)).document, '/carts', '/baskets');
    await editor.eventually(() => assert.match(readable.getText(), /POST .baskets/));
    await editor.closeAll();
  });
});

describe('a project', () => {
  it("names a side file's fixture in its lens", async () => {
    await editor.lensSays('__files/a.json', /^Guarded as part of mappings.a\.json$/);
  });

  it('has a mistyped key listed once, and an override that names no file too', async () => {
    const DENY_LIST = 'fixture-guard.jsonc';
    const all = () => vscode.languages.getDiagnostics(editor.uriOf(DENY_LIST)).map(({ message }) => message);
    writeFiles(root, { [DENY_LIST]: { overrides: [{ files: ['fixture/a.json'] }] } });
    const { document } = await editor.show(DENY_LIST);
    await editor.problem(DENY_LIST, /"fixture.a.json" finds no fixture/);
    // The editor's own JSON support has read the schema once it describes a key.
    await editor.eventually(async () => assert.match(await editor.hoverText(document, 'overrides'), /Adds rules/));
    await editor.replace(document, 'overrides', 'overides');
    await editor.problem(DENY_LIST, /did you mean "overrides"/);
    await pause(2000);
    assert.equal(all().length, 1, all().join('\n'));
    await editor.closeAll();
  });
});

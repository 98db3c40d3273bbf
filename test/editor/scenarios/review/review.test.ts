import assert from 'node:assert/strict';
import { readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import * as vscode from 'vscode';
import * as editor from '../../support/editor';
import { cli, commitAll, git, writeFiles } from '../../support/files';
import { exchange } from '../../support/recordings';

const { root } = editor;
const FERN = 'fixtures/fern.json';

describe('reviewing a new recording', () => {
  it('groups the fixtures by status, and counts those that fail', async () => {
    await editor.row('Changed', 'fern.json');
    await editor.row('Only noise moved', 'moss.json');
    await editor.problem('fixtures/ivy.json', /The data changed.*1 added/);
    await editor.eventually(async () => assert.equal((await editor.extension()).view.badge, 2));
  });

  it('groups a change across files, and each place leads to Explain and to its line', async () => {
    const group = await editor.row('Added', 'GET /v1/plants/{id}', 'inStock added');
    assert.equal(group.description, '2 fixtures');
    const [first] = await editor.below(group);
    await editor.clickRow(first);
    await editor.activeDiff();
    await editor.cursorIsOn(/^ {2}\+ "inStock": true/);
    await editor.run('goToSource', first);
    await editor.eventually(() => {
      const { document, selection } = vscode.window.activeTextEditor!;
      assert.match(document.lineAt(selection.start.line).text.slice(selection.start.character), /^true/);
    });
  });

  it('goes from a changed fixture through Explain to Accept', async () => {
    await editor.show(FERN);
    const pattern = /^● Changed · stored [\da-f]{8}, now [\da-f]{8} · 2 added, 1 changed \| Explain \| Accept$/;
    await editor.click((await editor.lensSays(FERN, pattern))[1]);
    const [before, after] = await editor.activeDiff();
    const linesOf = (document: vscode.TextDocument) =>
      document
        .getText()
        .split('\n')
        .map((line) => line.replace(/^ +|,$/g, ''));
    assert.deepEqual(
      linesOf(before).filter((line) => !linesOf(after).includes(line)),
      ['"price": 12'],
    );
    assert.ok(linesOf(after).includes('"fetchedAt": "<masked string>"'));
    const { range } = await editor.problem(after.uri, /traceId/);
    assert.equal(after.getText(range), '"4bf92f3577b34da6a3ce929d0e0e4736"');
    await editor.statusSays(/^● Changed/);

    await editor.run('accept');
    await editor.lensSays(FERN, /^✓ Unchanged/);
    assert.equal(cli(root, 'check', FERN).status, 0);
    assert.equal(cli(root, 'check').status, 1);
  });

  it('keeps an open explanation up with the fixture', async () => {
    await editor.run('explain', await editor.row('Changed', 'ivy.json'));
    const [, after] = await editor.activeDiff();
    writeFiles(root, { 'fixtures/ivy.json': exchange(5, { inStock: 'soon' }) });
    await editor.eventually(() => assert.match(after.getText(), /"inStock": "soon"/));
  });

  it('accepts one fixture from the view', async () => {
    await editor.run('accept', await editor.row('Changed', 'ivy.json'));
    await editor.eventually(async () => assert.equal((await editor.extension()).view.badge, 0));
    assert.equal(cli(root, 'check').status, 0);
  });

  it('shows what a branch changed, although it is all accepted', async () => {
    commitAll(root);
    await editor.run('review', 'main');
    const children = await editor.below(await editor.row('Values', 'GET /v1/plants/{id}', 'price changed'));
    assert.equal(children![0].label, '12 → 14');
    await editor.run('explain', children![0]);
    const [before] = await editor.activeDiff();
    assert.match(before.getText(), /"price": 12/);
    assert.equal((await editor.extension()).explanations.isAcceptable(before.uri), false);
  });

  it('writes no lock in a review of a branch', async () => {
    const path = 'fixtures/palm.json';
    writeFiles(root, { [path]: exchange(8) });
    await editor.run('accept', editor.uriOf(path));
    await editor.run('acceptAll');
    assert.doesNotMatch(readFileSync(join(root, 'fixture-guard.lock.json'), 'utf8'), /palm/);
    rmSync(join(root, path));
  });

  it("sets the branch's contract beside today's", async () => {
    await editor.closeAll();
    await editor.run('showContract');
    const [before, after] = await editor.activeDiff();
    assert.doesNotMatch(before.getText(), /inStock/);
    assert.equal(after.getText(), cli(root, 'contract').stdout);
  });

  it('follows the branch when it moves', async () => {
    git(root, 'branch', '--force', 'main', 'HEAD');
    await editor.row('No change to show.');
    git(root, 'branch', '--force', 'main', 'HEAD~1');
  });

  it('says so where the branch does not exist', async () => {
    await editor.run('review', 'nowhere');
    await editor.row('git has no branch, tag or commit named "nowhere"');
    await editor.run('endReview');
  });

  it("warns on the current side of another extension's diff", async () => {
    const provideTextDocumentContent = ({ query }: vscode.Uri) =>
      JSON.stringify(exchange(1, { requestId: query }), null, 2);
    const provider = vscode.workspace.registerTextDocumentContentProvider('pull-request', {
      provideTextDocumentContent,
    });
    const ids = ['8d1f0c2e-3b4a-4c5d-8e6f-7a8b9c0d1e2f', 'c47a9e10-6f2b-4d83-b1a5-92e0d7c3f648'];
    const [before, after] = ids.map((query) => editor.uriOf(FERN).with({ scheme: 'pull-request', query }));
    await vscode.commands.executeCommand('vscode.diff', before, after);
    await editor.problem(after, /requestId/);
    assert.deepEqual(editor.problems(before), []);
    await editor.closeAll();
    await editor.eventually(() => assert.deepEqual(editor.problems(after), []));
    provider.dispose();
  });

  it('follows a switch of branch', async () => {
    await editor.show(FERN);
    const stored = () => JSON.parse(readFileSync(join(root, 'fixture-guard.lock.json'), 'utf8')).fixtures[FERN].content;
    const onBranch = stored();
    git(root, 'switch', 'main');
    assert.notEqual(stored(), onBranch);
    await editor.lensSays(FERN, new RegExp(`^✓ Unchanged · ${stored().slice(0, 8)}$`));
    git(root, 'switch', 'record-again');
    await editor.lensSays(FERN, new RegExp(`^✓ Unchanged · ${onBranch.slice(0, 8)}$`));
  });

  it('learns a rule from what moved, and adds it only when asked', async () => {
    const denyList = () => readFileSync(join(root, 'fixture-guard.jsonc'), 'utf8');
    writeFiles(root, {
      [FERN]: exchange(7, { price: 14, inStock: true, traceId: 'a1c07e5d93f24b6880de71f2c95b3e04' }),
    });
    await editor.lensSays(FERN, /^● Changed/);
    await editor.run('learn');
    assert.doesNotMatch(denyList(), /traceId/);
    await editor.confirmPick(() => assert.match(denyList(), /traceId/));
    await editor.lensSays(FERN, /^✓/);
  });
});

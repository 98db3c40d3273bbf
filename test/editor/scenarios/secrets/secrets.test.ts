import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import * as vscode from 'vscode';
import { cassetteOf, inventor } from '../../../support/credentials';
import * as editor from '../../support/editor';
import { cli, commitAll, writeFiles } from '../../support/files';

const { root } = editor;
const [ME, YOU] = ['fixtures/me.json', 'fixtures/you.json'];
const key = inventor().github();
const read = (path: string) => readFileSync(editor.uriOf(path).fsPath, 'utf8');

describe('a secret in the editor', () => {
  it('is an error while it is new, even in an accepted fixture, and is not printed', async () => {
    const leaking = cassetteOf({ sentHeaders: { Authorization: `Bearer ${key}` } });
    writeFiles(root, { [ME]: leaking, [YOU]: leaking });
    cli(root, 'accept');
    await editor.show(ME);
    const { severity, message } = await editor.problem(ME, /^New secret: a GitHub token.*filter_headers/);
    assert.equal(severity, vscode.DiagnosticSeverity.Error);
    assert.ok(!message.includes(key.slice(4)));
    await editor.lensSays(ME, /✗ 1 new secret \| Scrub/);
  });

  it('goes with Scrub, which keeps the fixture passing, and comes back with Undo Scrub', async () => {
    await editor.quickFix(ME, /New secret/, /^Scrub/);
    await editor.noProblem(ME);
    assert.match(read(ME), /Bearer REDACTED_GITHUB_TOKEN/);
    assert.equal(cli(root, 'check', ME).status, 0);
    await editor.run('undoScrub');
    await editor.problem(ME, /New secret/);
  });

  it('goes with Allow, in that fixture alone', async () => {
    await editor.quickFix(ME, /New secret/, /^Allow/);
    await editor.noProblem(ME);
    assert.match(read('fixture-guard.jsonc'), /allowSecrets/);
    await editor.problem(YOU, /New secret/);
  });

  it('is a warning once it is committed, and Scrub All takes out what is not allowed', async () => {
    commitAll(root);
    assert.equal((await editor.problem(YOU, /^Secret/)).severity, vscode.DiagnosticSeverity.Warning);
    await editor.run('scrubAll');
    await editor.noProblem(YOU);
    assert.deepEqual(
      [ME, YOU].map((path) => read(path).includes(key)),
      [true, false],
    );
  });
});

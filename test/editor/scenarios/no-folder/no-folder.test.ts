import assert from 'node:assert/strict';
import * as vscode from 'vscode';
import { WorkerThread } from '../../../../src/extension/worker-thread';
import * as editor from '../../support/editor';

const beside = (path: string) => vscode.Uri.joinPath(vscode.workspace.workspaceFile!, '..', path);

describe('with no folder open', () => {
  it('a fixture gets its warnings, and can be accepted', async () => {
    await vscode.window.showTextDocument(beside('fixtures/a.json'));
    await editor.problem(beside('fixtures/a.json'), /requestId/);
    await editor.statusSays(/^○ New · 1 warning$/);
    await editor.run('accept');
    await editor.statusSays(/^✓ Unchanged/);
  });

  it('with no editor either, no command throws or waits', async () => {
    await editor.closeAll();
    await editor.statusSays(/^$/);
    const names =
      'canonicalize canonicalizeCompact fingerprint accept acceptAll init openDenyList explain learn review';
    for (const name of names.split(' ')) assert.equal(await editor.run(name), undefined);
  });
});

describe('a worker that crashes', () => {
  it('fails its task, and is started again for the next', async () => {
    const worker = new WorkerThread(beside('mortal-worker.js').fsPath);
    await assert.rejects(worker.run('isGuarded', 'fatal'), /out of luck/);
    assert.equal(await worker.run('isGuarded', 'a.json'), true);
    worker.dispose();
  });
});

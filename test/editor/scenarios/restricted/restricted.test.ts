import assert from 'node:assert/strict';
import * as vscode from 'vscode';
import * as editor from '../../support/editor';

describe('Restricted Mode', () => {
  it('gives verdicts and warnings, and says that git is not run', async () => {
    assert.equal(vscode.workspace.isTrusted, false);
    await editor.show('fixtures/fern.json');
    await editor.lensSays('fixtures/fern.json', /^● Changed · stored [\da-f]{8}, now [\da-f]{8} \|/);
    await editor.problem('fixtures/fern.json', /x-request-id/);
    await editor.problem('fixtures/fern.json', /git is not run in an untrusted workspace/);
  });

  it('leads to trusting the folder where the changes would be', async () => {
    const row = await editor.row('Trust the folder to see changes');
    assert.equal((await editor.extension()).view.getTreeItem(row).command?.command, 'workbench.trust.manage');
  });
});

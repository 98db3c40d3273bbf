import assert from 'node:assert/strict';
import { setTimeout as pause } from 'node:timers/promises';
import * as vscode from 'vscode';
import * as editor from '../../test/editor/support/editor';
import { measured } from './stalls';

const KEYSTROKES = 30;
const IN_PAGE_NUMBER = new vscode.Position(0, '{"page":1'.length);

/** Types digits in bursts, with pauses in which a check starts, and then is overtaken. */
async function type(): Promise<void> {
  for (let count = 1; count <= KEYSTROKES; count++) {
    assert.ok(await vscode.window.activeTextEditor!.edit((edit) => edit.insert(IN_PAGE_NUMBER, '7')));
    await pause(count % 5 === 0 ? 1500 : 100);
  }
}

async function open(path: string): Promise<void> {
  await editor.show(path);
  await pause(5000);
}

// The editor's own search for links runs on the same thread after each edit, and would hide our part.
for (const [round, links] of Object.entries({ 'editor.links off': false, 'default settings': true })) {
  describe(`a 20 MB document, ${round}`, function () {
    this.timeout(0);
    before(() => vscode.workspace.getConfiguration('editor').update('links', links, true));
    before(() => editor.problem('fixtures/large.json', /requestId/));

    describe('that is no fixture', () => {
      measured(`${round}, 20 MB, no fixture: opening`, () => open('other/large.json'), true);
      measured(`${round}, 20 MB, no fixture: typing`, type, true);
      after(editor.closeAll);
    });

    describe('that is a fixture', () => {
      // The editor hands the extension host the whole text in one message, which the control above measures.
      before(() => open('fixtures/large.json'));
      measured(`${round}, 20 MB fixture: accepting and typing`, async () => {
        await editor.run('accept');
        await editor.statusSays(/^✓ Unchanged/);
        await type();
        await editor.statusSays(/^● Changed · unsaved/);
      });
      after(editor.closeAll);
    });
  });
}

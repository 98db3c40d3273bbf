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

describe('a 20 MB document', function () {
  this.timeout(0);
  before(() => editor.problem('fixtures/large.json', /requestId/));

  describe('that is no fixture', () => {
    measured('opening 20 MB that is no fixture', () => editor.show('other/large.json').then(() => pause(5000)), true);
    measured('typing in it', type, true);
    after(editor.closeAll);
  });

  describe('that is a fixture', () => {
    // The editor hands every extension host the whole text in one message, which the control above measures.
    before(() => editor.show('fixtures/large.json').then(() => pause(5000)));
    measured('accepting an open 20 MB fixture', async () => {
      await editor.run('accept');
      await editor.statusSays(/^✓ Unchanged/);
    });
    measured('typing in that fixture', async () => {
      await type();
      await editor.statusSays(/^● Changed · unsaved/);
    });
  });
});

import assert from 'node:assert/strict';
import { setTimeout as pause } from 'node:timers/promises';
import * as vscode from 'vscode';
import * as editor from '../../test/editor/support/editor';
import { measured } from './stalls';

/** Asks seldom, since asking takes the extension host's time too. */
async function allAre(status: string): Promise<void> {
  const { view } = await editor.extension();
  while (!view.getChildren().some(({ label, description }) => label === status && description === '5000'))
    await pause(1000);
}

describe('5,000 fixtures', function () {
  this.timeout(0);
  before(async () => {
    await editor.extension();
    await vscode.commands.executeCommand('fixtureGuard.fixtures.focus');
  });

  measured('checking 5,000 fixtures of 20 KB, each with a warning', () => allAre('New'));
  measured('accepting them all', async () => {
    await editor.run('acceptAll');
    await allAre('Unchanged');
  });
  measured('ending every warning with one quick fix', async () => {
    await editor.show('fixtures/0/0.json');
    await editor.quickFix('fixtures/0/0.json', /requestId/, /everywhere/);
    while (editor.problems('fixtures/9/959.json').length > 0) await pause(1000);
    assert.deepEqual(editor.problems('fixtures/0/0.json'), []);
  });
});

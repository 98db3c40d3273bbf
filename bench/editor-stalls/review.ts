import assert from 'node:assert/strict';
import { setTimeout as pause } from 'node:timers/promises';
import * as vscode from 'vscode';
import { groupRowsIn } from '../../src/service/review/rows';
import * as editor from '../../test/editor/support/editor';
import { measured } from './stalls';

const largest = editor.uriOf(process.env.FIXTURE_GUARD_LARGEST!);

async function groups() {
  return groupRowsIn((await editor.extension()).view.getChildren());
}

/** Waits until the view lists changes, and has worked out the rules on offer. */
function settled(): Promise<void> {
  return editor.eventually(async () => {
    assert.ok((await groups()).some(({ offer }) => offer));
    assert.doesNotMatch((await editor.extension()).view.message, /comparing/);
  });
}

describe('a review', () => {
  // The browser shares the cores, and goes on colouring a long text after a step has ended.
  const rest = () => it('rests', () => editor.closeAll().then(() => pause(2000)));

  measured('from the start until the changes are listed', async () => {
    await vscode.commands.executeCommand('fixtureGuard.fixtures.focus');
    await editor.eventually(async () => assert.ok((await groups()).length > 0));
  });
  measured('from then until the rules on offer are there', settled);
  rest();
  measured('Open Recording on that cassette', async () => {
    await editor.run('openRecording', largest);
    await editor.cursorIsOn(/^### 1/);
  });
  rest();
  measured('Explain on it', async () => {
    await editor.run('explain', largest);
    await editor.activeDiff();
  });
  rest();
  measured("Accept on it, until the view's groups no longer hold it", async () => {
    const holds = async () => (await groups()).some((row) => row.groups![0].digests.has(largest.fsPath));
    assert.ok(await holds());
    await editor.run('accept', largest);
    assert.ok(!(await holds()));
  });
  measured('from then until all else is compared again, in the background', settled);
});

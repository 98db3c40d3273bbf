import assert from 'node:assert/strict';
import { setTimeout as pause } from 'node:timers/promises';
import * as vscode from 'vscode';
import * as editor from '../../test/editor/support/editor';
import { measured } from './stalls';

const DEADLINE_MS = 120_000;

/** Asks seldom, since asking takes the extension host's time too. */
async function until(isDone: () => boolean): Promise<void> {
  for (const deadline = Date.now() + DEADLINE_MS; !isDone(); await pause(1000)) assert.ok(Date.now() < deadline);
}

async function allAre(status: string): Promise<void> {
  const { view } = await editor.extension();
  await until(() => view.getChildren().some(({ label, description }) => label === status && description === '5000'));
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
  measured('ending 5,000 warnings with one quick fix', async () => {
    await editor.show('fixtures/0/0.json');
    await editor.quickFix('fixtures/0/0.json', /requestId/, /everywhere/);
    await until(() => editor.problems('fixtures/9/959.json').every(({ code }) => code !== 'request-id'));
  });
});

import assert from 'node:assert/strict';
import { randomUUID } from 'node:crypto';
import { readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import type { Page } from 'playwright-core';
import type { Steps } from '../../host/steps';
import { cli, commitAll, writeFiles } from '../../support/files';
import { openView, runFromPalette, viewRow } from '../../support/page';
import { gzipped, shop } from '../../support/recordings';

const statuses = (folder: string) =>
  JSON.parse(cli(folder, 'check', '--format', 'json').stdout)
    .fixtures.map(({ status }: any) => status)
    .join(' ');
const toast = (page: Page, text: string | RegExp) => page.locator('.notification-toast', { hasText: text }).first();
const reviewed = (page: Page, count: string) =>
  page.locator('.sidebar').getByText(`${count} reviewed`).first().waitFor();
const isFocusIn = (page: Page, selector: string) =>
  page.evaluate((within) => !!document.activeElement?.closest(within), selector);
const selected = (page: Page, label: string) =>
  page.locator('.sidebar .monaco-list-row.selected', { hasText: label }).waitFor();

async function explains(page: Page, fixture: string, line: RegExp): Promise<void> {
  await page.locator('.tab.active', { hasText: `${fixture} (accepted ↔ current)` }).waitFor();
  await page.locator('.monaco-diff-editor .editor.modified .view-line', { hasText: line }).first().waitFor();
}

/** An answer with a long list in which all is new, so that learning from it takes seconds. */
const longList = (take: number) =>
  shop(take, 'list', { items: Array.from({ length: 60_000 }, (_, n) => ({ n, requestId: randomUUID() })) });

const steps: Steps = {
  async 'a click on a change opens Explain at it, and the focus stays in the view'(page) {
    await openView(page);
    await viewRow(page, 'stock removed').locator('.monaco-tl-twistie').click();
    await viewRow(page, '− 3').click();
    await explains(page, 'fern.json', /stock\sremoved/);
    assert.ok(await isFocusIn(page, '.sidebar'));
  },

  async 'Accept All asks before it takes a breaking change that was not looked at'(page, folder) {
    await runFromPalette(page, 'Fixture Guard: Accept All');
    await page.getByText('This accepts 1 breaking change that you have not looked at').waitFor();
    await page.getByText('stock: number → string, in palm.json').waitFor();
    await page.keyboard.press('Escape');
    assert.equal(statuses(folder), 'changed changed changed changed');
  },

  async 'one key ticks a group and shows the next, from the view and from Explain'(page) {
    await viewRow(page, '− 3').click();
    await page.keyboard.press('Alt+X');
    await explains(page, 'palm.json', /"stock":\s"many"/);
    await selected(page, 'stock: number → string');
    assert.ok(await isFocusIn(page, '.sidebar'));
    await page.keyboard.press('Alt+N');
    await explains(page, 'moss.json', /"inStock":\strue/);
    await page.locator('.editor.modified .view-lines').first().click();
    await page.keyboard.press('Alt+X');
    await explains(page, 'ivy.json', /"price":\s14/);
    await page.keyboard.press('Alt+N');
    await explains(page, 'moss.json', /"price":\s15/);
    await page.keyboard.press('Alt+P');
    await explains(page, 'ivy.json', /"price":\s14/);
    await page.keyboard.press('Alt+X');
    await explains(page, 'palm.json', /"stock":\s"many"/);
    await reviewed(page, '3 of 4');
    assert.ok(await isFocusIn(page, '.monaco-diff-editor'));
  },

  async 'ticks survive a reload'(page) {
    await runFromPalette(page, 'Developer: Reload Window');
    await page.waitForEvent('load');
    await reviewed(page, '3 of 4');
  },

  async 'Accept Reviewed names what it took and what holds the rest back, and Undo takes it back'(page, folder) {
    await viewRow(page, 'stock: number → string').click();
    await page.keyboard.press('Alt+A');
    const told = toast(
      page,
      'Accepted 3 fixtures: fern.json, ivy.json, moss.json. 1 fixture still waits; not ticked: "stock: number → string" (1).',
    );
    await told.waitFor();
    assert.equal(statuses(folder), 'unchanged unchanged unchanged changed');
    await reviewed(page, '0 of 1');
    await told.getByText('Undo').click();
    await reviewed(page, '3 of 4');
    assert.equal(statuses(folder), 'changed changed changed changed');
  },

  async 'a box ticks its group too'(page, folder) {
    await viewRow(page, 'stock: number → string').getByRole('checkbox').click();
    await toast(page, 'Every group is reviewed').getByText('Accept Reviewed').click();
    await toast(page, 'Accepted 4 fixtures').waitFor();
    assert.equal(statuses(folder), 'unchanged unchanged unchanged unchanged');
  },

  async 'a warning inside a gzip body is fixed from its hover, and the key opens the same list'(page, folder) {
    writeFiles(folder, { 'fixtures/orders (1).json': gzipped(12) });
    await viewRow(page, 'orders (1).json').click();
    await page.locator('.editor-actions').getByLabel('Open Recording').click();
    const value = page.locator('.view-line').getByText('0f3c9a7e');
    await value.click();
    await page.keyboard.press('Control+.');
    await page.getByText('This is noise: "requestId"').waitFor();
    await page.keyboard.press('Escape');
    await value.hover({ position: { x: 20, y: 8 } });
    await page.getByText('Quick Fix…').click();
    await page.getByText('Mask "requestId" in this file').click();
    await page.getByText('Adds mask').first().waitFor();
    await page.keyboard.press('Enter');
    await page.locator('.squiggly-warning').first().waitFor({ state: 'detached' });
    assert.match(readFileSync(join(folder, 'fixture-guard.jsonc'), 'utf8'), /"decode"[^]*requestId/);
    await runFromPalette(page, 'View: Close All Editors');
  },

  async 'a cancel in the last seconds of Learn opens no picker'(page, folder) {
    rmSync(join(folder, 'fixtures'), { recursive: true });
    writeFiles(folder, { 'fixtures/list.json': longList(1) });
    cli(folder, 'accept');
    commitAll(folder);
    writeFiles(folder, { 'fixtures/list.json': longList(2) });
    await viewRow(page, 'Likely noise').waitFor();
    const denyList = () => readFileSync(join(folder, 'fixture-guard.jsonc'), 'utf8');
    const before = denyList();
    await runFromPalette(page, 'Notifications: Clear All Notifications');
    await runFromPalette(page, 'Fixture Guard: Learn');
    // With only one fixture, the worker looks for a cancel only in its first moments.
    await toast(page, 'Learning').waitFor();
    await page.waitForTimeout(1000);
    await toast(page, 'Learning').getByText('Cancel').click();
    // This waits in line behind Learn, so once it answers, the picker would have opened.
    await runFromPalette(page, 'Fixture Guard: Scrub All');
    await toast(page, 'There is no secret to scrub').waitFor();
    assert.equal(await page.getByText(/rules? learned from/).count(), 0);
    await page.keyboard.press('Enter');
    assert.equal(denyList(), before);
  },
};

export default steps;

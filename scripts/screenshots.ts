// Retakes the README's pictures in a real VS Code, on a copy of examples/: `npx tsx scripts/screenshots.ts`.
import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import type { Page } from 'playwright-core';
import { runCommand } from '../test/editor/host/command';
import { openEditor } from '../test/editor/host/open-editor';
import { projectRoot } from '../test/editor/host/paths';
import { temporaryFolder } from '../test/editor/host/temporary-folder';
import { cli, commitAll, writeFiles } from '../test/editor/support/files';
import { openView, viewRow } from '../test/editor/support/page';

const SETTINGS = {
  'breadcrumbs.enabled': false,
  'diffEditor.renderOverviewRuler': false,
  'diffEditor.useInlineViewWhenSpaceIsLimited': false,
  'editor.links': false,
  'editor.minimap.enabled': false,
  'editor.occurrencesHighlight': 'off',
  'editor.stickyScroll.enabled': false,
  'git.enabled': false,
  'window.commandCenter': false,
  'workbench.colorTheme': 'Default Dark Modern',
  'workbench.layoutControl.enabled': false,
};

function copyOfExamples(): string {
  const folder = join(temporaryFolder(), 'bakery');
  cpSync(join(projectRoot, 'examples'), folder, { recursive: true });
  return folder;
}

function edit(file: string, replacements: Record<string, string>): void {
  const text = readFileSync(file, 'utf8');
  const absent = Object.keys(replacements).find((old) => !text.includes(old));
  if (absent !== undefined) throw new Error(`${file} no longer holds ${absent}`);
  writeFileSync(
    file,
    Object.entries(replacements).reduce((result, [old, fresh]) => result.replaceAll(old, fresh), text),
  );
}

async function shoot(
  name: string,
  folder: string,
  file: string,
  height: number,
  arrange: (page: Page) => Promise<void>,
) {
  const screen = { viewport: { width: 1280, height }, deviceScaleFactor: 1.5 };
  const { page, close } = await openEditor(folder, { file: join(folder, file), settings: SETTINGS, screen });
  try {
    page.setDefaultTimeout(90_000);
    await page.locator('.codelens-decoration a').first().waitFor();
    await arrange(page);
    // Nothing signals that the last animation has ended.
    await page.waitForTimeout(2500);
    await page.screenshot({ path: join(projectRoot, 'media', name) });
  } finally {
    await close();
  }
}

async function shootRecording(): Promise<void> {
  const folder = join(temporaryFolder(), 'bakery');
  const body = {
    id: 'ord_4Kq81xTz07Lm',
    status: 'paid',
    total: 9.8,
    currency: 'EUR',
    lines: [{ sku: 'rye', quantity: 2 }],
  };
  const response = [
    gzipSync(JSON.stringify({ ...body, requestId: '7f3c9a7e-52d1-4b8a-9c64-0e7d21b5a8f1' })).toString('hex'),
  ];
  const rawHeaders = { 'content-type': 'application/json', 'content-encoding': 'gzip' };
  const call = {
    scope: 'https://api.bakery.example',
    method: 'POST',
    path: '/v1/orders',
    status: 201,
    response,
    rawHeaders,
  };
  writeFiles(folder, {
    'fixture-guard.jsonc': { decode: ['$[*].response'], ids: ['id'] },
    'fixtures/pay.json': [call],
  });
  cli(folder, 'accept');
  await shoot('screenshot.png', folder, 'fixtures/pay.json', 520, async (page) => {
    await page.keyboard.press('Control+B');
    await page.locator('.sidebar').waitFor({ state: 'hidden' });
    await page.locator('.editor-actions').getByLabel('Open Recording').click();
    await page.locator('.view-line').getByText('7f3c9a7e').hover();
    await page.getByText('Quick Fix…').waitFor();
  });
}

async function shootReview(): Promise<void> {
  const folder = copyOfExamples();
  commitAll(folder);
  const later = { '08:15:0': '11:42:1' };
  edit(join(folder, 'fixtures/profile.json'), { ...later, req_7f3c: 'req_02be' });
  edit(join(folder, 'fixtures/create-order.json'), {
    ...later,
    '4Kq81xTz07Lm': '9Wd35pRb62Hs',
    '9.8,': '10.4,',
    '"currency": "EUR",': '"inStock": true,',
  });
  edit(join(folder, 'fixtures/search.json'), {
    ...later,
    '4.9}': '5.2,\\"inStock\\":true}',
    '0.95}': '0.95,\\"inStock\\":false}',
  });
  await shoot('review.png', folder, 'fixtures/search.json', 600, async (page) => {
    await openView(page);
    await viewRow(page, 'currency removed').getByRole('checkbox').click();
    await viewRow(page, 'inStock added').locator('.monaco-tl-twistie').click();
    await page.locator('.monaco-diff-editor .line-insert').first().waitFor();
    await page.mouse.move(200, 560);
  });
}

async function main(): Promise<void> {
  await runCommand(process.execPath, ['scripts/build.mjs', 'cli'], projectRoot);
  await shootRecording();
  await shootReview();
}

void main();

import type { Page } from 'playwright-core';

/** Runs one of the editor's commands by its title, from the palette. */
export async function runFromPalette(page: Page, title: string): Promise<void> {
  await page.keyboard.press('F1');
  await page.locator('.quick-input-box input').fill(`>${title}`);
  await page.locator('.quick-input-list .focused', { hasText: title }).waitFor();
  await page.keyboard.press('Enter');
}

/** A row of the Fixtures view, by its label. */
export function viewRow(page: Page, label: string) {
  return page.locator('.sidebar .monaco-list-row', { has: page.getByText(label, { exact: true }) }).first();
}

/** Opens the Fixtures view. */
export async function openView(page: Page): Promise<void> {
  await page.locator('.activitybar [aria-label^="Fixture Guard"]').first().click();
}

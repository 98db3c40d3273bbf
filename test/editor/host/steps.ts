import type { Page } from 'playwright-core';
import { openEditor } from './open-editor';
import type { Tally } from './suite';

/** The default export of a scenario's steps.ts: tests that use the editor as a person does, with keys and clicks. */
export type Steps = Record<string, (page: Page, folder: string) => Promise<void>>;

/** Takes some steps in turn in the served editor, which Windows does not have. */
export async function runSteps(
  steps: Steps,
  folder: string,
  settings: Record<string, unknown> | undefined,
): Promise<Tally> {
  const tally = { passed: 0, failed: 0, skipped: 0 };
  if (process.platform === 'win32') {
    console.log('  - skipped: real keys need the served editor, which runs on Linux and macOS only');
    return { ...tally, skipped: Object.keys(steps).length };
  }
  const { page, logs, close } = await openEditor(folder, { settings });
  page.setDefaultTimeout(60_000);
  for (const [title, step] of Object.entries(steps)) {
    // Each step starts where the one before it ended.
    if (tally.failed > 0) {
      tally.skipped++;
      continue;
    }
    const error = await step(page, folder).catch((thrown: unknown) => thrown);
    tally[error === undefined ? 'passed' : 'failed']++;
    console.log(error === undefined ? `  ✔ ${title}` : `  ✗ ${title}\n${String((error as Error).stack)}`);
  }
  if (tally.failed > 0) console.log(logs());
  await close();
  return tally;
}

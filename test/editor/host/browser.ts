import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { type Browser, chromium } from 'playwright-core';

const NAMES = ['chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable'];
const MAC_CHROME = '/Applications/Google Chrome.app/Contents/MacOS/Google Chrome';

/** The browser that FIXTURE_GUARD_CHROMIUM names, or else the first Chromium or Chrome on this machine. */
export function findChromium(): string {
  const chosen = process.env.FIXTURE_GUARD_CHROMIUM;
  const folders = (process.env.PATH ?? '').split(delimiter);
  const usual = [...NAMES.flatMap((name) => folders.map((folder) => join(folder, name))), MAC_CHROME];
  const found = (chosen ? [chosen] : usual).find((path) => existsSync(path));
  if (found !== undefined) return found;
  throw new Error(`No Chromium at ${chosen || 'any usual place'}. Install it, or name it in FIXTURE_GUARD_CHROMIUM.`);
}

/** Starts a headless browser that can reach nothing but this machine. */
export function launchBrowser(): Promise<Browser> {
  return chromium.launch({
    executablePath: findChromium(),
    args: ['--disable-background-networking', '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1'],
  });
}

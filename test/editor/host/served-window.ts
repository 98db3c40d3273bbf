import { pathToFileURL } from 'node:url';
import type { BrowserContextOptions, Page } from 'playwright-core';
import { launchBrowser } from './browser';
import { type ServerOptions, startServer } from './server';

const LOAD_TIMEOUT_MS = 120_000;

/** A blank browser page and the VS Code server behind it. */
export interface ServedWindow {
  page: Page;
  /** Loads the workbench. `paths` are its start-up options that name a file or folder, such as `openFile`. */
  load(paths: Record<string, string>): Promise<void>;
  close(): Promise<void>;
}

/** Starts a server with the VSIX installed, and a browser to show it. */
export async function serveWindow(options: ServerOptions, screen: BrowserContextOptions = {}): Promise<ServedWindow> {
  const server = await startServer(options);
  const browser = await launchBrowser().catch((error: unknown) => {
    server.stop();
    throw error;
  });
  const page = await browser.newPage({
    viewport: { width: 1280, height: 800 },
    permissions: ['clipboard-read', 'clipboard-write'],
    ...screen,
  });
  return {
    page,
    async load(paths) {
      await page.goto(workbenchUrl(server.authority, options.workspace.path, paths), { timeout: LOAD_TIMEOUT_MS });
      await page.locator('.monaco-workbench .statusbar').waitFor({ timeout: LOAD_TIMEOUT_MS });
    },
    async close() {
      await browser.close();
      server.stop();
    },
  };
}

function workbenchUrl(authority: string, workspace: string, paths: Record<string, string>): string {
  const remote = (path: string): string => `vscode-remote://${authority}${pathToFileURL(path).pathname}`;
  const payload = [['skipWelcome', 'true'], ...Object.entries(paths).map(([key, path]) => [key, remote(path)])];
  const kind = workspace.endsWith('.code-workspace') ? 'workspace' : 'folder';
  return `http://${authority}/?${new URLSearchParams({ [kind]: workspace, payload: JSON.stringify(payload) })}`;
}

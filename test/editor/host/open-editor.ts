import { resolve } from 'node:path';
import type { BrowserContextOptions, Page } from 'playwright-core';
import { Profile } from './profile';
import { serveWindow } from './served-window';
import { obtainVsix } from './vsix';

/** How `openEditor` starts the editor. */
export interface OpenEditorOptions {
  /** A file to start with. */
  file?: string;
  /** `false` opens the workspace in Restricted Mode. */
  trusted?: boolean;
  /** User settings. */
  settings?: Record<string, unknown>;
  /** The browser's `viewport`, `deviceScaleFactor` and the like. */
  screen?: BrowserContextOptions;
}

/** A served editor to drive by hand or take screenshots of. */
export interface OpenEditor {
  page: Page;
  /** The last lines of the extension's log and of the extension host's. */
  logs(): string;
  close(): Promise<void>;
}

/** Opens a folder or a .code-workspace file in the served editor, with the packaged extension installed. */
export async function openEditor(path: string, options: OpenEditorOptions = {}): Promise<OpenEditor> {
  const { file, trusted = true, settings, screen } = options;
  const profile = new Profile(settings);
  const vsix = await obtainVsix(profile.folder);
  const workspace = { path: resolve(path), trusted };
  const { page, load, close } = await serveWindow({ vsix, workspace, profile, env: process.env }, screen);
  await load(file === undefined ? {} : { openFile: resolve(file) }).catch(async (error: unknown) => {
    await close();
    throw error;
  });
  return { page, logs: () => profile.logs(), close };
}

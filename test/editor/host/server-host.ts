import { format } from 'node:util';
import { findChromium } from './browser';
import { type EditorHost, type SuiteRun, VSCODE_VERSION } from './editor-host';
import { serveWindow } from './served-window';
import { installServer } from './server-install';

// What the workbench says at every start, between the lines of the report.
const CHATTER = /connection token|Creating a socket|additional builtin extensions|\[Service Worker\]|ChatSessionStore/;

/** VS Code's own server, shown in headless Chromium. It throws if either cannot be had. */
export async function serverHost(): Promise<EditorHost> {
  if (process.platform === 'win32') throw new Error('It runs on Linux and macOS only.');
  const browser = findChromium();
  await installServer();
  return { description: `VS Code ${VSCODE_VERSION}, server, shown in ${browser}`, run };
}

async function run(suiteRun: SuiteRun): Promise<void> {
  const { page, load, close } = await serveWindow(suiteRun);
  try {
    await new Promise<unknown>((resolve, reject) => {
      suiteRun.signal.throwIfAborted();
      suiteRun.signal.addEventListener('abort', () => reject(suiteRun.signal.reason));
      page.once('crash', () => reject(new Error('The browser crashed.')));
      page.once('close', () => reject(new Error('The browser closed.')));
      Promise.all([
        page.exposeFunction('codeAutomationLog', relayLog),
        page.exposeFunction('codeAutomationExit', resolve),
      ])
        .then(() => load({ extensionDevelopmentPath: suiteRun.driverFolder, extensionTestsPath: suiteRun.suiteFile }))
        .catch(reject);
    });
  } finally {
    await close();
  }
}

function relayLog(_level: string, args: unknown[]): void {
  const line = format(...args);
  if (!CHATTER.test(line)) console.log(line);
}

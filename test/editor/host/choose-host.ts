import { desktopHost } from './desktop-host';
import type { EditorHost } from './editor-host';
import { serverHost } from './server-host';

const HOSTS = { desktop: desktopHost, server: serverHost };

/** The host that FIXTURE_GUARD_EDITOR names, or else the first that this machine can run. */
export async function chooseHost(): Promise<EditorHost> {
  const forced = process.env.FIXTURE_GUARD_EDITOR;
  const candidates = Object.entries(HOSTS).filter(([name]) => !forced || name === forced);
  if (candidates.length === 0) throw new Error(`FIXTURE_GUARD_EDITOR is "${forced}". Use "desktop" or "server".`);
  for (const [name, host] of candidates) {
    try {
      return await host();
    } catch (error) {
      console.log(`Not using the ${name} editor: ${error instanceof Error ? error.message : String(error)}`);
    }
  }
  throw new Error('There is no VS Code to run the editor tests in.');
}

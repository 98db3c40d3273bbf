import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { downloadAndUnzipVSCode, runVSCodeCommand } from '@vscode/test-electron';
import { type EditorHost, type SuiteRun, VSCODE_VERSION } from './editor-host';
import { cacheFolder } from './paths';

const DOWNLOAD = { version: VSCODE_VERSION, cachePath: join(cacheFolder, 'desktop'), timeout: 5_000 };
const FLAGS = ['--no-sandbox', '--disable-gpu-sandbox', '--disable-updates', '--skip-welcome', '--skip-release-notes'];

/** Desktop VS Code, downloaded on first use. It throws if there is no display or no download. */
export async function desktopHost(): Promise<EditorHost> {
  if (process.platform === 'linux' && !process.env.DISPLAY) throw new Error('There is no display.');
  const executable = await downloadAndUnzipVSCode(DOWNLOAD);
  return { description: `VS Code ${VSCODE_VERSION}, desktop`, run: (suiteRun) => run(executable, suiteRun) };
}

// Not test-electron's `runTests`: it always turns workspace trust off, and has no deadline.
async function run(executable: string, suiteRun: SuiteRun): Promise<void> {
  const { vsix, workspace, profile, driverFolder, suiteFile, signal } = suiteRun;
  await runVSCodeCommand([...profile.args, '--install-extension', vsix], DOWNLOAD);
  const args = [
    workspace.path,
    ...profile.args,
    ...FLAGS,
    ...(workspace.trusted ? ['--disable-workspace-trust'] : []),
    `--extensionDevelopmentPath=${driverFolder}`,
    `--extensionTestsPath=${suiteFile}`,
  ];
  // A task started from inside VS Code inherits this variable, and it would turn the editor into plain Node.
  const env = { ...suiteRun.env, ELECTRON_RUN_AS_NODE: undefined };
  await once(spawn(executable, args, { env, signal, stdio: ['ignore', 'inherit', 'inherit'] }), 'exit');
}

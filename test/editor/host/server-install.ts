import { copyFileSync, existsSync, mkdirSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { lock } from 'proper-lockfile';
import { runCommand } from './command';
import { cacheFolder } from './paths';

// The code-server package holds VS Code's own server and workbench, and needs nothing but an npm registry.
const CODE_SERVER_VERSION = '4.100.3';
const RIPGREP_VERSION = '1.18.0';
const PLATFORM = `${process.platform}-${process.arch}`;
const VSCODE_FOLDER = 'node_modules/code-server/lib/vscode';

/** Installs the VS Code server into the cache unless it is there, and returns the script that starts it. */
export async function installServer(): Promise<string> {
  // Two native modules are compiled, so each Node ABI needs its own copy.
  const folder = join(cacheFolder, `server-${CODE_SERVER_VERSION}-${PLATFORM}-abi${process.versions.modules}`);
  const marker = join(folder, 'complete');
  if (!existsSync(marker)) {
    mkdirSync(cacheFolder, { recursive: true });
    const release = await lock(folder, { realpath: false, stale: 30_000, retries: { retries: 900, factor: 1 } });
    try {
      if (!existsSync(marker)) await installAfresh(folder);
      writeFileSync(marker, '');
    } finally {
      await release();
    }
  }
  return join(folder, VSCODE_FOLDER, 'out/server-main.js');
}

async function installAfresh(folder: string): Promise<void> {
  console.log(`Installing the VS Code server into ${folder}. This takes a minute or two, once.`);
  rmSync(folder, { recursive: true, force: true });
  mkdirSync(folder);
  writeFileSync(join(folder, 'package.json'), '{ "private": true }\n');

  // The packages' install scripts download binaries; the steps below do their work without that.
  const install = ['install', '--omit=dev', '--ignore-scripts', '--no-audit', '--no-fund'];
  const packages = [`code-server@${CODE_SERVER_VERSION}`, `@vscode/ripgrep@${RIPGREP_VERSION}`];
  const vscode = join(folder, VSCODE_FOLDER);
  await runCommand('npm', [...install, ...packages], folder);
  await runCommand('npm', install, vscode);
  await runCommand('npm', install, join(vscode, 'extensions'));
  await runCommand('npm', ['rebuild', '--ignore-scripts=false', '@vscode/spdlog', 'native-watchdog'], vscode);

  // The workbench asks for its modules under this name.
  symlinkSync('node_modules', join(vscode, 'node_modules.asar'));
  const ripgrepFolder = join(vscode, 'node_modules/@vscode/ripgrep/bin');
  mkdirSync(ripgrepFolder, { recursive: true });
  copyFileSync(join(folder, `node_modules/@vscode/ripgrep-${PLATFORM}/bin/rg`), join(ripgrepFolder, 'rg'));
}

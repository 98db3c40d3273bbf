import { type ChildProcessByStdio, spawn } from 'node:child_process';
import type { Readable } from 'node:stream';
import { runCommand } from './command';
import type { SuiteRun } from './editor-host';
import { installServer } from './server-install';

const START_TIMEOUT_MS = 60_000;

/** A VS Code server on a free loopback port. */
export interface RunningServer {
  /** `127.0.0.1:PORT`. */
  authority: string;
  stop(): void;
}

/** What a server is started with. */
export type ServerOptions = Pick<SuiteRun, 'vsix' | 'workspace' | 'profile' | 'env'>;

/** Installs the VSIX into the profile and starts a server on it. */
export async function startServer({ vsix, workspace, profile, env }: ServerOptions): Promise<RunningServer> {
  const base = [await installServer(), '--server-data-dir', profile.folder, ...profile.args];
  await runCommand(process.execPath, [...base, '--install-extension', vsix]);

  const args = [...base, '--host', '127.0.0.1', '--port', '0', '--without-connection-token', '--telemetry-level=off'];
  if (workspace.trusted) args.push('--disable-workspace-trust');
  // Its own process group, so that the extension host and the file watcher end with it.
  const child = spawn(process.execPath, args, {
    detached: true,
    stdio: ['ignore', 'pipe', 'pipe'],
    env: { ...env, EXTENSIONS_GALLERY: '{}' },
  });
  const stop = (): void => {
    process.off('exit', stop);
    if (child.pid !== undefined && child.exitCode === null && child.signalCode === null) {
      process.kill(-child.pid, 'SIGKILL');
    }
  };
  // First in line, so the server has gone before its folders are removed.
  process.prependListener('exit', stop);
  try {
    return { authority: `127.0.0.1:${await announcedPort(child)}`, stop };
  } catch (error) {
    stop();
    throw error;
  }
}

function announcedPort(child: ChildProcessByStdio<null, Readable, Readable>): Promise<string> {
  return new Promise((resolve, reject) => {
    let output = '';
    const fail = (): void => reject(new Error(`The VS Code server did not start.\n${output}`));
    setTimeout(fail, START_TIMEOUT_MS).unref();
    child.once('close', fail).once('error', reject);
    for (const stream of [child.stdout, child.stderr]) {
      stream.on('data', (chunk) => {
        output += chunk;
        const port = /listening on (\d+)\s/.exec(output)?.[1];
        if (port !== undefined) resolve(port);
      });
    }
  });
}

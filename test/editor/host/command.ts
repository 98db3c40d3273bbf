import { execFile } from 'node:child_process';
import { promisify } from 'node:util';

/** Runs a set-up command quietly; if it fails, the error holds what it wrote to stderr. */
export async function runCommand(file: string, args: string[], cwd?: string): Promise<void> {
  await promisify(execFile)(file, args, { cwd, maxBuffer: Infinity });
}

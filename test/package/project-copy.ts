import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { cpSync, mkdtempSync, realpathSync, symlinkSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, relative, resolve } from 'node:path';

/** The checkout under test. Packaging happens in copies, so its dist/ is never touched. */
export const projectRoot = resolve(__dirname, '../..');

/** Long enough for npm to install and build on a slow machine. */
export const PACKAGING_TIMEOUT_MS = 10 * 60_000;

const GENERATED = /^(?:\.git|\.cache|node_modules|dist|.*\.vsix|.*\.tgz)$/;

/** A new empty folder outside the checkout. */
export function scratchFolder(): string {
  return realpathSync(mkdtempSync(join(tmpdir(), 'fixture-guard-package-')));
}

/** Copies the project into `scratch` as a fresh clone would have it, and returns the copy. */
export function copyProject(scratch: string): string {
  const copy = join(scratch, 'project');
  cpSync(projectRoot, copy, { recursive: true, filter: (path) => !GENERATED.test(relative(projectRoot, path)) });
  return copy;
}

/** Lets a copy build with the checkout's installed packages. */
export function lendDependencies(copy: string): void {
  symlinkSync(join(projectRoot, 'node_modules'), join(copy, 'node_modules'), 'junction');
}

/** Runs a shell command that must succeed, and returns its stdout. */
export function run(command: string, cwd: string): string {
  const result = spawnSync(command, { cwd, shell: true, encoding: 'utf8', timeout: PACKAGING_TIMEOUT_MS });
  assert.equal(result.status, 0, `${command} failed:\n${result.stdout}${result.stderr}`);
  return result.stdout;
}

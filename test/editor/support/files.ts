import { execFileSync, spawnSync } from 'node:child_process';
import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { cliPath, nodePath } from '../host/paths';

/** Writes files below a folder. What is not text or bytes is written as indented JSON. */
export function writeFiles(folder: string, files: Record<string, unknown>): void {
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    const isRaw = typeof content === 'string' || Buffer.isBuffer(content);
    writeFileSync(join(folder, path), isRaw ? content : `${JSON.stringify(content, null, 2)}\n`);
  }
}

/** Runs the built command line. */
export function cli(folder: string, ...words: string[]): { status: number | null; stdout: string } {
  return spawnSync(nodePath, [cliPath, ...words], { cwd: folder, encoding: 'utf8' });
}

/** Runs git under a fixed identity. */
export function git(folder: string, ...words: string[]): void {
  const settings = ['user.name=Test', 'user.email=test@example.com', 'commit.gpgsign=false', 'core.autocrlf=false'];
  execFileSync('git', [...settings.flatMap((setting) => ['-c', setting]), ...words], { cwd: folder, stdio: 'pipe' });
}

/** Commits everything in a folder, making it a repository if it is none. */
export function commitAll(folder: string): void {
  git(folder, 'init', '--initial-branch=main');
  git(folder, 'add', '.');
  git(folder, 'commit', '--message=Record');
}

import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { existsSync, mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, resolve } from 'node:path';

export const CLI = resolve(__dirname, '../../dist/cli.js');
export const DENY_LIST = 'fixture-guard.jsonc';
export const LOCK = 'fixture-guard.lock.json';

const folders: string[] = [];
process.on('exit', () => folders.forEach((folder) => rmSync(folder, { recursive: true, force: true })));

/** A throwaway project in which the built command runs. Files are text, bytes, or values to write as JSON. */
export class Sandbox {
  readonly folder = realpathSync(mkdtempSync(join(tmpdir(), 'guard-')));

  constructor(files = {}) {
    folders.push(this.folder);
    this.write(files);
  }

  /** A git repository in which these files are accepted and committed. */
  static guarded(files) {
    const sandbox = new Sandbox(files);
    sandbox.git('init', '--initial-branch=main');
    sandbox.expect(0, 'accept');
    return sandbox.commit();
  }

  /** The same, set up with every proposed rule. */
  static adopted(files) {
    const sandbox = new Sandbox(files);
    sandbox.git('init', '--initial-branch=main');
    sandbox.expect(0, 'init', '--yes');
    return sandbox.commit();
  }

  path(path: string) {
    return join(this.folder, path);
  }

  write(files) {
    for (const [path, content] of Object.entries(files)) {
      mkdirSync(dirname(this.path(path)), { recursive: true });
      writeFileSync(
        this.path(path),
        typeof content === 'string' || Buffer.isBuffer(content) ? content : JSON.stringify(content, null, 2),
      );
    }
    return this;
  }

  read(path: string) {
    return readFileSync(this.path(path), 'utf8');
  }

  has(path: string) {
    return existsSync(this.path(path));
  }

  remove(path: string) {
    rmSync(this.path(path), { recursive: true });
    return this;
  }

  run(words: string[], { input = '', cwd = '.' } = {}) {
    const { status, stdout, stderr } = spawnSync(process.execPath, [CLI, ...words], {
      cwd: this.path(cwd),
      // Colour libraries take CI for a terminal; the command must not.
      env: { ...process.env, CI: 'true' },
      input,
      encoding: 'utf8',
      maxBuffer: Infinity,
    });
    assert.doesNotMatch(stderr, /^\s+at /m, 'a stack trace was printed');
    return { code: status, stdout, stderr };
  }

  expect(code: number, ...words: string[]) {
    const result = this.run(words);
    assert.equal(result.code, code, `${words.join(' ')} exited with ${result.code}:\n${result.stdout}${result.stderr}`);
    return result;
  }

  json(code: number, ...words: string[]) {
    return JSON.parse(this.expect(code, ...words, '--format', 'json').stdout);
  }

  statuses(code: number, ...words: string[]) {
    return Object.fromEntries(this.json(code, 'check', ...words).fixtures.map(({ path, status }) => [path, status]));
  }

  entries() {
    return JSON.parse(this.read(LOCK)).fixtures;
  }

  tryGit(...words: string[]) {
    const identity = [
      '-c',
      'user.name=Test',
      '-c',
      'user.email=test@example.com',
      '-c',
      'commit.gpgsign=false',
      '-c',
      'core.autocrlf=false',
    ];
    return spawnSync('git', [...identity, ...words], { cwd: this.folder, encoding: 'utf8' });
  }

  git(...words: string[]) {
    const { status, stdout, stderr } = this.tryGit(...words);
    assert.equal(status, 0, stderr);
    return stdout;
  }

  commit() {
    this.git('add', '--all');
    this.git('commit', '--allow-empty', '--message', 'Record');
    return this;
  }
}

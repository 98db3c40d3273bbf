import assert from 'node:assert/strict';
import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { copyFileSync, mkdirSync, readdirSync } from 'node:fs';
import { setTimeout } from 'node:timers/promises';
import { CLI, DENY_LIST, Sandbox } from '../support/sandbox';

const RECONCILE = ['reconcile', 'a.ndjson', 'b.JSONL', '--key', 'id'];

function withRows(left: string, right: string, others = {}) {
  return new Sandbox({ 'a.ndjson': left, 'b.JSONL': right, ...others });
}

describe('fixture-guard reconcile', () => {
  it('exits 0 for equal rows, with the summary that scripts read', () => {
    const { summary } = withRows('{"id":1}\n{"id":2}', '{"id":2}\n{"id":1}').json(0, ...RECONCILE);
    const fixed = { left: 2, right: 2, equal: 2, changed: 0, onlyLeft: 0, onlyRight: 0, quarantined: 0 };
    assert.deepEqual(summary, { ...fixed, mismatched: 0, cleared: 0 });
  });

  it('exits 1 for a changed row or a lone one, and shows it', () => {
    assert.match(
      withRows('{"id":1,"n":5}', '{"id":1,"n":6}').expect(1, ...RECONCILE).stdout,
      /^n changed, 1 row\n {2}id=1 {2}5 → 6$/m,
    );
    assert.match(withRows('{"id":1}', '').expect(1, ...RECONCILE).stdout, /id=1 {2}a\.ndjson:1$/m);
  });

  it('exits 2 for a quarantined row, and still reports the rest', () => {
    const { stdout } = withRows('{"id":1}\n{"id":x}\n{}', '{"id":1}').expect(2, ...RECONCILE, '--limit', '1');
    assert.match(stdout, /a\.ndjson:2:7: expected a value.*\n {2}… and 1 more/);
    assert.match(stdout, /1 equal, 0 changed, 0 left-only, 0 right-only, 2 quarantined\n$/);
  });

  it('exits 2 where there is nothing to compare, or the usage is bad', () => {
    const sandbox = withRows('', '\n');
    assert.match(sandbox.expect(2, ...RECONCILE).stderr, /both row sets are empty/);
    assert.match(sandbox.expect(2, ...RECONCILE.slice(0, 3)).stderr, /--key/);
    assert.match(sandbox.expect(2, ...RECONCILE, '--limit', '1; SELECT 1').stderr, /whole number/);
    assert.match(sandbox.expect(2, 'reconcile', '-', '-', '--key', 'id').stderr, /only one side/);
    assert.match(
      sandbox.expect(2, 'reconcile', 'a.ndjson', 'https://example.invalid/b.parquet', '--key', 'id').stderr,
      /no such file/,
    );
  });

  it('takes a composite key in one option or in several', () => {
    const rows = '{"id":1,"day":1}\n{"id":1,"day":2}';
    withRows(rows, rows).expect(0, ...RECONCILE, 'day');
    withRows(rows, rows).expect(0, ...RECONCILE, '--key', 'day');
  });

  it('reads a side from standard input', () => {
    assert.equal(
      withRows('', '{"id":1}').run(['reconcile', '-', 'b.JSONL', '--key', 'id'], { input: '{"id":1.0}' }).code,
      0,
    );
  });

  it("follows the right file's overrides, or the deny-list that --config names", () => {
    const sandbox = withRows('{"id":1,"at":1}', '{"id":1,"at":2}', {
      [DENY_LIST]: { overrides: [{ files: ['b.*'], mask: ['at'] }] },
      'strict.jsonc': {},
    });
    sandbox.expect(0, ...RECONCILE);
    sandbox.expect(1, ...RECONCILE, '--config', 'strict.jsonc');
  });

  it('logs a run for stats, with no key or value', () => {
    const sandbox = withRows('{"id":"alice","n":100,"v":"before"}', '{"id":"alice","n":100.5,"v":"after"}');
    sandbox.expect(1, ...RECONCILE, '--log', 'log');
    sandbox.write({ [DENY_LIST]: { deny: ['v'], tolerance: { n: 0.01 } } });
    assert.match(sandbox.expect(0, ...RECONCILE, '--log', 'log').stdout, /diff cleared: 1 of 1 \(100%\)/);
    assert.doesNotMatch(sandbox.read('log'), /alice|before|after/);
    assert.deepEqual(JSON.parse(sandbox.read('log').split('\n')[1]).fixtures[0].epsilon, [{ relative: 0.01 }]);
    const { runs, changed, withinTolerance, topPaths } = sandbox.json(0, 'stats', 'log');
    assert.deepEqual([runs, changed, withinTolerance, topPaths.map(({ path }) => path)], [2, 1, 1, ['$.n', '$.v']]);
  });

  it('lets no row move the cursor', () => {
    const { stdout } = withRows('{"id":"\u009b2J","\\u001b[2J":"\u202e"}', '{"id":"\u009b2J"}').expect(1, ...RECONCILE);
    assert.deepEqual(
      ['\u001b', '\u009b', '\u202e'].filter((character) => stdout.includes(character)),
      [],
    );
  });

  it('says what to install where DuckDB is absent, and other commands work without it', () => {
    const sandbox = withRows('{"id":1}', '{"id":1}');
    for (const bundle of ['cli.js', 'rows.js']) copyFileSync(CLI.replace(/cli\.js$/, bundle), sandbox.path(bundle));
    const run = (...words) =>
      spawnSync(process.execPath, ['cli.js', ...words], { cwd: sandbox.folder, encoding: 'utf8', env: {} });
    const { status, stderr } = run(...RECONCILE);
    assert.equal(status, 2);
    assert.match(stderr, /npm install .*@duckdb\/node-api/);
    assert.equal(run('fingerprint', 'a.ndjson').status, 0);
  });

  for (const ending of ['success', 'an error', 'SIGINT', 'SIGTERM'] as const) {
    it(`leaves no temporary file after ${ending}`, async function () {
      const isSignal = ending === 'SIGINT' || ending === 'SIGTERM';
      // Windows ends a process outright when another one signals it.
      if (isSignal && process.platform === 'win32') this.skip();
      const sandbox = withRows('', '{"id":1}');
      const temporary = sandbox.path('tmp');
      mkdirSync(temporary);
      const env = { ...process.env, TMPDIR: temporary, TEMP: temporary };
      const child = spawn(process.execPath, [CLI, 'reconcile', '-', 'b.JSONL', '--key', 'id'], {
        cwd: sandbox.folder,
        env,
      });
      const exit = once(child, 'exit');
      while (readdirSync(temporary, { recursive: true }).length < 2 && child.exitCode === null) await setTimeout(10);
      if (isSignal) child.kill(ending);
      else child.stdin.end(ending === 'success' ? '{"id":1}' : 'PAR1 and no more');
      assert.deepEqual(await exit, isSignal ? [null, ending] : [ending === 'success' ? 0 : 2, null]);
      assert.deepEqual(readdirSync(temporary), []);
    });
  }
});

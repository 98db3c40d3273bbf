import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { DuckDBInstance } from '@duckdb/node-api';

const CLI = join(__dirname, '..', 'dist', 'cli.js');
const CHANGED_EVERY = 1000;
/** A prime above any row count: multiplying by it, modulo the count, puts the same ids in another order. */
const SHUFFLE = 2_654_435_761;
const OFFLINE = { autoinstall_known_extensions: 'false', autoload_known_extensions: 'false' };

const RECORD_PEAK = `
  if (require('node:worker_threads').isMainThread) {
    process.on('exit', () => require('node:fs').writeFileSync('peak', String(process.resourceUsage().maxRSS)));
  }`;

const PLAIN_EXCEPT = `
  (async () => {
    const { DuckDBInstance } = require(${JSON.stringify(require.resolve('@duckdb/node-api'))});
    const connection = await (await DuckDBInstance.create(':memory:', ${JSON.stringify(OFFLINE)})).connect();
    const sql = "SELECT count(*) FROM (FROM 'left.ndjson' EXCEPT FROM '" + process.argv[1] + "')";
    console.log(String((await connection.runAndReadAll(sql)).getRows()[0][0]));
  })()`;

interface Run {
  readonly seconds: number;
  readonly megabytes: number;
  readonly output: string;
}

/** Times the built `reconcile` on generated rows, beside a plain DuckDB `EXCEPT` of the same files. */
export async function benchRows(rowCount: number): Promise<void> {
  const folder = mkdtempSync(join(tmpdir(), 'fixture-guard-bench-'));
  try {
    await generate(folder, rowCount);
    writeFileSync(join(folder, 'record-peak.cjs'), RECORD_PEAK);
    const rowBytes = Math.round(statSync(join(folder, 'left.ndjson')).size / rowCount);
    console.log(`Row sets: ${rowCount} rows a side of ${rowBytes} bytes, shuffled, 1 in ${CHANGED_EVERY} changed`);
    for (const right of ['right.ndjson', 'right.parquet']) {
      const ours = run(folder, [CLI, 'reconcile', 'left.ndjson', right, '--key', 'id', '--format', 'json'], 1);
      const { equal, changed } = JSON.parse(ours.output).summary;
      const expected = Math.ceil(rowCount / CHANGED_EVERY);
      assert.deepEqual({ equal, changed }, { equal: rowCount - expected, changed: expected });
      const plain = run(folder, ['-e', PLAIN_EXCEPT, right], 0);
      console.log(`  left.ndjson and ${right}`);
      console.log(`    reconcile      ${describe(ours)}, ${changed} rows differ`);
      console.log(`    DuckDB EXCEPT  ${describe(plain)}, ${plain.output.trim()} rows differ`);
      const [time, memory] = [ours.seconds / plain.seconds, ours.megabytes / plain.megabytes];
      console.log(`    ratio          ${time.toFixed(2)} times its time, ${memory.toFixed(2)} times its memory`);
    }
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

async function generate(folder: string, rowCount: number): Promise<void> {
  const rows = (id: string, raise: string): string => `
    SELECT id, 'c' || hash(id) % 1000000 AS customer, (hash(id, 1) % 100000 * 0.01 + ${raise})::DECIMAL(12, 2) AS total,
      make_timestamp((1700000000 + id) * 1000000) AS created, hash(id, 2) % 2 = 0 AS paid
    FROM (SELECT (${id})::BIGINT AS id FROM range(${rowCount}) AS numbers(n))`;
  const asText = (query: string): string =>
    `SELECT * REPLACE (strftime(created, '%Y-%m-%dT%H:%M:%S.%gZ') AS created) FROM (${query})`;
  const right = rows(`n * ${SHUFFLE} % ${rowCount}`, `(id % ${CHANGED_EVERY} = 0)::INTEGER`);

  const instance = await DuckDBInstance.create(':memory:', { ...OFFLINE, temp_directory: join(folder, 'spill') });
  const connection = await instance.connect();
  await connection.run(`COPY (${asText(rows('n', '0'))}) TO $1 (FORMAT json)`, [join(folder, 'left.ndjson')]);
  await connection.run(`COPY (${asText(right)}) TO $1 (FORMAT json)`, [join(folder, 'right.ndjson')]);
  await connection.run(`COPY (${right}) TO $1 (FORMAT parquet)`, [join(folder, 'right.parquet')]);
  connection.closeSync();
  instance.closeSync();
}

function run(folder: string, args: readonly string[], expectedStatus: number): Run {
  const started = performance.now();
  const { status, stdout, stderr } = spawnSync(process.execPath, ['--require', './record-peak.cjs', ...args], {
    cwd: folder,
    encoding: 'utf8',
  });
  const seconds = (performance.now() - started) / 1000;
  assert.equal(status, expectedStatus, stderr);
  return { seconds, megabytes: (Number(readFileSync(join(folder, 'peak'), 'utf8')) * 1024) / 1e6, output: stdout };
}

function describe({ seconds, megabytes }: Run): string {
  return `${seconds.toFixed(1)} s, peak ${Math.round(megabytes)} MB`;
}

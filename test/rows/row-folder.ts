import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { DuckDBInstance } from '@duckdb/node-api';
import { buildSync } from 'esbuild';
import { reconcile } from '../../src/rows/reconcile';

/** A throwaway folder for the suite that calls it, with ways to write row sets there and to compare them. */
export function rowFolder() {
  let folder;
  let files = 0;
  const path = (name) => join(folder, name);
  const place = (name) => {
    mkdirSync(dirname(path(name)), { recursive: true });
    return path(name);
  };

  before(() => {
    folder = mkdtempSync(join(tmpdir(), 'fixture-guard-test-'));
    const entryPoints = [join(__dirname, '../../src/rows/worker.ts')];
    buildSync({
      entryPoints,
      outfile: path('worker.js'),
      bundle: true,
      platform: 'node',
      mainFields: ['module', 'main'],
    });
  });
  after(() => rmSync(folder, { recursive: true }));

  return {
    path,

    /** Writes lines, or a file's exact text or bytes. */
    ndjson(content, name = `${++files}.ndjson`) {
      writeFileSync(place(name), Array.isArray(content) ? content.map((line) => `${line}\n`).join('') : content);
      return path(name);
    },

    async parquet(query, name = `${++files}.parquet`) {
      const options = { autoinstall_known_extensions: 'false', autoload_known_extensions: 'false' };
      const instance = await DuckDBInstance.create(':memory:', options);
      const connection = await instance.connect();
      await connection.run(`COPY (${query}) TO $1 (FORMAT parquet)`, [place(name)]);
      connection.closeSync();
      instance.closeSync();
      return path(name);
    },

    compare(left, right, { keys = ['id'], rules = {}, listLimit = 100, progress = (_activity) => {} } = {}) {
      const workerFile = path('worker.js');
      return reconcile({ names: { left, right }, keyFields: keys, rules: [rules], listLimit, workerFile, progress });
    },
  };
}

/** The outcomes that are not zero. */
export function outcomes({ summary: { left, right, mismatched, ...rest } }) {
  return Object.fromEntries(Object.entries(rest).filter(([, count]) => count !== 0));
}

import { mkdtempSync, rmSync } from 'node:fs';
import { availableParallelism, tmpdir, totalmem } from 'node:os';
import { join, resolve } from 'node:path';
import { type DuckDBConnection, DuckDBInstance } from '@duckdb/node-api';

/** How many threads work at once. More would each want memory, and would wait for the one that feeds DuckDB. */
export const THREADS = Math.min(availableParallelism(), 4);

/** Past this DuckDB works on disk. With the threads that read rows, the whole process stays within 1.5 GB. */
const MEMORY_LIMIT = '640MB';

/** Lends `work` an embedded DuckDB that writes only in `folder`, and never fetches or loads an extension. */
export async function withDatabase<Result>(
  folder: string,
  work: (connection: DuckDBConnection) => Promise<Result>,
): Promise<Result> {
  const instance = await DuckDBInstance.create(':memory:', {
    autoinstall_known_extensions: 'false',
    autoload_known_extensions: 'false',
    enable_external_file_cache: 'false',
    memory_limit: MEMORY_LIMIT,
    temp_directory: join(folder, 'spill'),
    threads: String(THREADS),
  });
  const connection = await instance.connect();
  try {
    return await work(connection);
  } finally {
    connection.closeSync();
    instance.closeSync();
  }
}

/**
 * Runs a scan, which cannot spill to disk. Threads hold whole row groups to keep rows in order, and even one holds
 * 2,048 rows; so where rows are too wide for the limit, it runs again on one thread with the memory that it needs.
 */
export async function runWithRoom(connection: DuckDBConnection, sql: string, parameters: string[]): Promise<void> {
  try {
    await connection.run(sql, parameters);
  } catch (error) {
    if (!(error as Error).message.startsWith('Out of Memory')) throw error;
    await connection.run(`SET threads = 1; SET memory_limit = '${totalmem()} bytes'`);
    await connection.run(sql, parameters);
    await connection.run(`SET threads = ${THREADS}; SET memory_limit = '${MEMORY_LIMIT}'`);
  }
}

const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP', 'SIGQUIT'] as const;

/** Lends `work` a private temporary folder, which goes when the work ends, the process exits or a signal stops it. */
export async function withScratchFolder<Result>(work: (folder: string) => Promise<Result>): Promise<Result> {
  let folder: string | undefined;
  const remove = (): void => {
    process.off('exit', remove);
    try {
      // DuckDB's threads may still be adding files, hence the retries.
      if (folder) rmSync(folder, { recursive: true, force: true, maxRetries: 10, retryDelay: 1 });
    } finally {
      for (const signal of SIGNALS) process.off(signal, stop);
    }
  };
  const stop = (signal: NodeJS.Signals): void => {
    remove();
    process.kill(process.pid, signal);
  };
  process.on('exit', remove);
  for (const signal of SIGNALS) process.on(signal, stop);
  try {
    folder = mkdtempSync(join(resolve(tmpdir()), 'fixture-guard-rows-'));
    return await work(folder);
  } finally {
    remove();
  }
}

import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';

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

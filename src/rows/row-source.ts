import { createReadStream, createWriteStream, statSync } from 'node:fs';
import { resolve } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { requireUtf8 } from '../core/json/syntax-errors';
import { STANDARD_INPUT } from '../project/host';
import type { RowFormat } from './reconciliation';
import { RowFile } from './row-file';

const PARQUET_MAGIC = /^PAR[1E]/;
/** How UTF-16 and gzip begin: no line of such a file is a row, so it is refused as a whole. */
const NOT_TEXT = /^(?:fffe|feff|1f8b)/;

/** A row set as a regular local file. */
export interface RowSource {
  /** Absolute, so that nothing can take it for a URL. */
  readonly path: string;
  readonly format: RowFormat;
}

/** Finds a row set and its format. Standard input (`-`) and pipes are copied to `copy`, since rows are read twice. */
export async function openSource(name: string, copy: string): Promise<RowSource> {
  const stats = name === STANDARD_INPUT ? undefined : statSync(name, { throwIfNoEntry: false });
  if (name !== STANDARD_INPUT && !stats) throw new Error('there is no such file');
  if (stats?.isDirectory()) throw new Error('this is a folder; name one NDJSON or Parquet file');
  if (!stats?.isFile()) await pipeline(stats ? createReadStream(name) : process.stdin, createWriteStream(copy));
  const path = stats?.isFile() ? resolve(name) : copy;

  const file = new RowFile(path);
  const head = file.read(0, 4);
  file.close();
  if (PARQUET_MAGIC.test(head.toString('latin1'))) return { path, format: 'parquet' };
  if (/\.(?:parquet|parq|pq)$/i.test(name)) throw new Error('this is not a Parquet file: it does not begin with PAR1');
  if (NOT_TEXT.test(head.toString('hex'))) requireUtf8(head);
  return { path, format: 'ndjson' };
}

/** Text that changes when a file is written or replaced. */
export function versionOf(path: string): string {
  const { ino, size, mtimeNs } = statSync(path, { bigint: true });
  return [ino, size, mtimeNs].join();
}

/** Where DuckDB's messages go on to quote a value, which may be a secret. */
const QUOTED_VALUE = /\. Input: ".*|(?<=: value) ".*"/;

/** Runs `work`, and names the file in whatever goes wrong. */
export async function namingFile<Result>(name: string, work: () => Promise<Result>): Promise<Result> {
  try {
    return await work();
  } catch (error) {
    const [reason] = (error as Error).message.split('\n', 1);
    throw new Error(`${name}: ${reason.replace(QUOTED_VALUE, '')}`, { cause: error });
  }
}

import { join } from 'node:path';
import { type DuckDBConnection, DuckDBInstance } from '@duckdb/node-api';

/** Past this DuckDB works on disk. With the threads that read rows, the whole process stays within 1.5 GB. */
const MEMORY_LIMIT = '640MB';

/** Lends `work` an embedded DuckDB that writes only in `folder`, and never fetches or loads an extension. */
export async function withDatabase<Result>(
  folder: string,
  threads: number,
  work: (connection: DuckDBConnection) => Promise<Result>,
): Promise<Result> {
  const instance = await DuckDBInstance.create(':memory:', {
    autoinstall_known_extensions: 'false',
    autoload_known_extensions: 'false',
    enable_external_file_cache: 'false',
    memory_limit: MEMORY_LIMIT,
    temp_directory: join(folder, 'spill'),
    threads: String(threads),
  });
  const connection = await instance.connect();
  try {
    return await work(connection);
  } finally {
    connection.closeSync();
    instance.closeSync();
  }
}

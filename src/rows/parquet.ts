import { rm } from 'node:fs/promises';
import { BLOB, DuckDBBlobValue, type DuckDBConnection, DuckDBScalarFunction, INTEGER, VARCHAR } from '@duckdb/node-api';
import type { ParquetLayout } from './conform';
import { runWithRoom } from './database';
import { type ParquetField, RowQuery, WIDE_DECIMAL_FUNCTION } from './parquet-query';
import { copyUnannotated, readSchema, wideDecimalsIn } from './parquet-schema';

// A table may have thousands of columns, and the message is one line.
const LISTED_COLUMNS = 50;
const AS_PLAIN_LINES = `FORMAT csv, HEADER false, QUOTE '', ESCAPE '', COMPRESSION none`;

/** Which columns of a Parquet file matter. */
export interface ColumnChoice {
  readonly keyFields: readonly string[];
  readonly isDenied: (column: string) => boolean;
}

/** Readies a connection for `writeParquetAsLines`. */
export async function prepareForParquet(connection: DuckDBConnection): Promise<void> {
  await connection.run('SET enable_geoparquet_conversion = false');
  connection.registerScalarFunction(
    DuckDBScalarFunction.create({
      name: WIDE_DECIMAL_FUNCTION,
      parameterTypes: [BLOB, INTEGER],
      returnType: VARCHAR,
      mainFunction: (_info, input, output) => {
        input.visitRows(([blob, scale], row) => {
          output.setItem(row, blob instanceof DuckDBBlobValue ? spellDecimal(blob.bytes, Number(scale)) : null);
        });
        output.flush();
      },
    }),
  );
}

/** Writes the Parquet file at an absolute path as JSON Lines, row N on line N, and gives the layout of its rows. */
export async function writeParquetAsLines(
  connection: DuckDBConnection,
  path: string,
  target: string,
  { keyFields, isDenied }: ColumnChoice,
): Promise<ParquetLayout> {
  const schema = await readSchema(connection, await patternFor(connection, path));
  const names = schema.children.map(({ name }) => name);
  const absent = keyFields.find((field) => !names.includes(field));
  if (absent !== undefined) {
    const listed = JSON.stringify(names.slice(0, LISTED_COLUMNS));
    throw new Error(`there is no column ${JSON.stringify(absent)}; the columns are ${listed}`);
  }

  const wideDecimals = new Set(wideDecimalsIn(schema));
  const copy = `${target}.parquet`;
  if (wideDecimals.size > 0) await copyUnannotated(path, copy, wideDecimals);
  const query = new RowQuery();
  const pattern = query.parameter(await patternFor(connection, wideDecimals.size > 0 ? copy : path));
  const aliases = names.map((_, index) => `column${index}`);
  const table = `read_parquet(${pattern}, hive_partitioning = false, int96_as = 'struct') AS file(${aliases.join()})`;

  const types = (await connection.run(`FROM ${table} LIMIT 0`, query.parameters)).columnTypes();
  const columns = schema.children
    .map((node, index): ParquetField => ({ name: node.name, value: aliases[index], type: types[index], node }))
    .filter(({ name }) => keyFields.includes(name) || !isDenied(name));
  const { sql, layout } = query.object(columns);
  const statement = `COPY (SELECT ${sql} FROM ${table}) TO ${query.parameter(target)} (${AS_PLAIN_LINES})`;
  await runWithRoom(connection, statement, query.parameters);
  await rm(copy, { force: true });
  return layout;
}

/** DuckDB takes every path as a glob. This one is proved to match the file and no other. */
async function patternFor(connection: DuckDBConnection, path: string): Promise<string> {
  const pattern = path.replace(/[*?[]/g, '[$&]');
  const matches = (await connection.runAndReadAll('FROM glob($1)', [pattern])).getRows().flat();
  if (matches.length !== 1 || matches[0] !== path) throw new Error('DuckDB cannot open a file of this name; rename it');
  return pattern;
}

function spellDecimal(bigEndian: Uint8Array, scale: number): string {
  const unsigned = BigInt(`0x0${Buffer.from(bigEndian).toString('hex')}`);
  return `${BigInt.asIntN(8 * bigEndian.length, unsigned)}e${-scale}`;
}

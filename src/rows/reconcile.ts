import { join } from 'node:path';
import type { DuckDBConnection } from '@duckdb/node-api';
import { compileRules } from '../core/rules/rule-set';
import { compareRows, type ProgressListener } from './compare-rows';
import { mergeLayouts, type ParquetLayout } from './conform';
import { THREADS, withDatabase, withScratchFolder } from './database';
import { Ledger } from './ledger';
import { prepareForParquet, writeParquetAsLines } from './parquet';
import type { Reconciliation } from './reconciliation';
import { type RowReading, RowSets, type RowSide, SIDES } from './row-sets';
import { namingFile, openSource, type RowSource, versionOf } from './row-source';
import { WorkerPool } from './worker-pool';

/** Two row sets, and how to compare them. */
export interface ReconcileRequest extends Pick<RowReading, 'keyFields' | 'rules' | 'listLimit'> {
  /** Paths of local files; one may be `-`. */
  readonly names: Readonly<Record<RowSide, string>>;
  /** The built form of worker.ts. */
  readonly workerFile: string;
  readonly progress: ProgressListener;
}

/** One side as a file of one row a line. */
interface Lines extends RowSource {
  readonly layout: ParquetLayout | undefined;
  readonly version: string;
}

type Sides = Readonly<Record<RowSide, Lines>>;

/** Compares two row sets by key in bounded memory. Throws, naming the file, for one that cannot be read at all. */
export function reconcile(request: ReconcileRequest): Promise<Reconciliation> {
  return withScratchFolder((folder) =>
    withDatabase(folder, async (connection) => {
      await prepareForParquet(connection);
      const left = await asLines(request, 'left', connection, folder);
      const right = await asLines(request, 'right', connection, folder);
      return compareLines(request, { left, right }, await Ledger.create(connection));
    }),
  );
}

function asLines(
  request: ReconcileRequest,
  side: RowSide,
  connection: DuckDBConnection,
  folder: string,
): Promise<Lines> {
  const { names, keyFields, rules, progress } = request;
  return namingFile(names[side], async () => {
    progress(`Reading ${names[side]}`);
    const { path, format } = await openSource(names[side], join(folder, `${side}.input`));
    if (format === 'ndjson') return { path, format, layout: undefined, version: versionOf(path) };
    const { start } = compileRules(...rules);
    const isDenied = (column: string): boolean => start.member(column).has('deny');
    const target = join(folder, `${side}.ndjson`);
    const layout = await writeParquetAsLines(connection, path, target, { keyFields, isDenied });
    return { path: target, format, layout, version: versionOf(target) };
  });
}

async function compareLines(request: ReconcileRequest, lines: Sides, ledger: Ledger): Promise<Reconciliation> {
  const { names, keyFields, rules, listLimit, workerFile, progress } = request;
  const { left, right } = lines;
  const paths = { left: left.path, right: right.path };
  const formats = { left: left.format, right: right.format };
  const sets = new RowSets({ paths, keyFields, rules, listLimit, layout: mergeLayouts(left.layout, right.layout) });
  const pool = new WorkerPool(workerFile, sets.reading, THREADS);
  try {
    return await compareRows({ names, formats, sets, pool, ledger, progress });
  } finally {
    await pool.close();
    sets.close();
    // This also explains whatever error a moving file has caused.
    requireUnchanged(names, lines);
  }
}

/** Rows are found again by their offsets, which hold only while a file stays as it was. */
function requireUnchanged(names: ReconcileRequest['names'], lines: Sides): void {
  const moved = SIDES.find((side) => versionOf(lines[side].path) !== lines[side].version);
  if (moved) throw new Error(`${names[moved]}: the file changed while it was read; run again once it is whole`);
}

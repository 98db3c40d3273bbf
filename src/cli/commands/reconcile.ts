import { createRequire } from 'node:module';
import { join } from 'node:path';
import { type Command, InvalidArgumentError } from 'commander';
import { pathToSelector } from '../../core/text/path-shapes';
import { counted } from '../../core/text/tokens';
import type { Status } from '../../project/check/verdict';
import { STANDARD_INPUT } from '../../project/host';
import type { LogRecord } from '../../project/log/run-log';
import { jsonText } from '../../report/json-report';
import type { Reconciliation } from '../../rows';
import { Exit, logWriter, UsageError, workspaceOf } from '../context';
import { formatOption, print, progressOf, showStatus, tell, wantsColour } from '../output';

const DUCKDB = '@duckdb/node-api';
// A person reads a screenful, and a script can take more.
const DEFAULT_LIMITS = { text: 20, json: 1000 };
// Each listed row is read again and held in memory, which must stay bounded.
const HIGHEST_LIMIT = 100_000;

interface Options {
  readonly key: readonly string[];
  readonly format: 'text' | 'json';
  readonly limit?: number;
  readonly log?: string;
}

/** `reconcile`: two large row sets, by key. */
export function addReconcile(program: Command): void {
  const { text, json } = DEFAULT_LIMITS;
  program
    .command('reconcile')
    .description('compare two large row sets by key, NDJSON or Parquet')
    .usage('LEFT RIGHT --key FIELD... [options]')
    .argument('<left>', 'one row set; - is stdin')
    .argument('<right>', 'the other, whose rules apply to both')
    .requiredOption('--key <fields...>', 'the top-level fields that identify a row')
    .option('--limit <count>', `how long each list may be (default: ${text}, or ${json} in JSON)`, parseLimit)
    .option('--log <file>', 'append this run to a log, for "stats"')
    .addOption(formatOption(['text', 'json']))
    .action(reconcileFiles);
}

async function reconcileFiles(left: string, right: string, options: Options, command: Command): Promise<void> {
  if (left === STANDARD_INPUT && right === STANDARD_INPUT) throw new UsageError('only one side can be standard input');
  const workspace = workspaceOf(command);
  const appendLog = logWriter(workspace, options.log, 'reconcile');
  const file = workspace.resolve(right);
  const project = workspace.projectOfStray(file);
  // They stay uncompiled, because they go to other threads.
  const rules = project.ruleSourcesFor(project.pathOf(file));
  const { reconcile, rowsReport } = loadRows();
  const started = performance.now();
  const result = await reconcile({
    names: { left, right },
    keyFields: [...new Set(options.key)],
    rules,
    listLimit: options.limit ?? DEFAULT_LIMITS[options.format],
    workerFile: join(__dirname, 'rows-worker.js'),
    progress: (doing, share) => (share === undefined ? showStatus(`${doing}…`) : progressOf(doing)(share, 1)),
  });
  print(options.format === 'json' ? jsonText(result) : rowsReport(result, { left, right }, wantsColour()));

  const status = statusOf(result);
  const { quarantined } = result.summary;
  if (quarantined > 0) tell(`fixture-guard: ${counted(quarantined, 'row')} could not be compared`);
  else if (status === 'invalid') tell('fixture-guard: both row sets are empty, so nothing was compared');
  process.exitCode = status === 'invalid' ? Exit.couldNotTell : status === 'changed' ? Exit.differs : Exit.fine;
  appendLog([logRecordOf(workspace.nameOf(file), result, performance.now() - started)]);
}

function parseLimit(text: string): number {
  if (/^[1-9]\d*$/.test(text) && Number(text) <= HIGHEST_LIMIT) return Number(text);
  throw new InvalidArgumentError(`It must be a whole number from 1 to ${HIGHEST_LIMIT}.`);
}

/** It is a bundle of its own, so that no other command has to parse it. */
function loadRows(): typeof import('../../rows') {
  try {
    return createRequire(__filename)('./rows.js') as ReturnType<typeof loadRows>;
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException;
    if (code !== 'MODULE_NOT_FOUND' || !message.includes('@duckdb/')) throw error;
    throw new UsageError(`reconcile needs DuckDB. Install it beside fixture-guard: npm install --save-dev ${DUCKDB}`);
  }
}

function statusOf({ summary }: Reconciliation): Status {
  if (summary.quarantined > 0 || summary.left + summary.right === 0) return 'invalid';
  if (summary.changed + summary.onlyLeft + summary.onlyRight > 0) return 'changed';
  return summary.cleared > 0 ? 'noise' : 'unchanged';
}

/** Counts and column names only: a key is a value. */
function logRecordOf(path: string, result: Reconciliation, durationMs: number): LogRecord & { readonly rows: unknown } {
  const { summary, columns, method, tolerances } = result;
  const status = statusOf(result);
  return {
    path,
    status,
    durationMs: Math.round(durationMs),
    decidedBy: status === 'noise' ? 'tolerance' : summary.mismatched > 0 ? 'diff' : 'hash',
    ...(tolerances.length > 0 && { epsilon: tolerances }),
    ...(summary.mismatched > 0 && { method }),
    changedPaths: columns.map(({ column }) => pathToSelector(column === null ? [] : [column])),
    rows: summary,
  };
}

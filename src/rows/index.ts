// What the command line takes from here. It loads this file, and with it DuckDB, only when `reconcile` runs.
export { reconcile } from './reconcile';
export type { Reconciliation } from './reconciliation';
export { rowsReport } from './rows-report';

import { parentPort, workerData } from 'node:worker_threads';
import type { Span } from '../core/json/input';
import { fingerprintPiece, type PieceFingerprints } from './fingerprint-piece';
import type { RowPair } from './ledger';
import { comparePairs, type PairTally } from './pair-tally';
import { type RowReading, RowSets, type RowSide } from './row-sets';

/** Work for a thread. */
export type Task =
  | { readonly kind: 'fingerprint'; readonly side: RowSide; readonly span: Span }
  | { readonly kind: 'compare'; readonly pairs: readonly RowPair[] };

/** The tasks of one kind. */
export type TaskOf<Kind extends Task['kind']> = Task & { readonly kind: Kind };

/** What each kind of task gives back. */
export interface Answers {
  readonly fingerprint: PieceFingerprints;
  readonly compare: PairTally;
}

const sets = new RowSets(workerData as RowReading);

parentPort?.on('message', (task: Task) => {
  if (task.kind === 'compare') parentPort?.postMessage(comparePairs(sets, task.pairs));
  else {
    const piece = fingerprintPiece(sets, task.side, task.span);
    parentPort?.postMessage(piece, [piece.entries.buffer]);
  }
});

import type { Ledger } from './ledger';
import { Listing, RowCensus } from './listing';
import { addTally, emptyTally, isFull, type PairTally } from './pair-tally';
import type { Reconciliation, RowFormat } from './reconciliation';
import type { RowSets, RowSide } from './row-sets';
import { namingFile } from './row-source';
import type { TaskOf } from './worker';
import type { WorkerPool } from './worker-pool';

/** Hears what is being done, and how far it is as a share from 0 to 1 where that is known. */
export type ProgressListener = (activity: string, share?: number) => void;

/** What a comparison works with. */
export interface Means {
  readonly names: Readonly<Record<RowSide, string>>;
  readonly formats: Readonly<Record<RowSide, RowFormat>>;
  readonly sets: RowSets;
  readonly pool: WorkerPool;
  readonly ledger: Ledger;
  readonly progress: ProgressListener;
}

/** Fingerprints every row, joins the two sides by key, and diffs the pairs whose fingerprints differ. */
export async function compareRows(means: Means): Promise<Reconciliation> {
  const { sets, ledger, formats, progress } = means;
  const left = await takeCensus(means, 'left');
  const right = await takeCensus(means, 'right');
  progress('Matching keys');
  const { matched, mismatched, lone, repeated } = await ledger.join();
  const { cleared, changed, columns, method, tolerances } = await diffMismatches(means, mismatched);
  const quarantined = left.brokenCount + right.brokenCount + repeated.left + repeated.right;

  const listing = new Listing(sets, ledger, { left, right });
  const lists = {
    columns: listing.columns(columns),
    onlyLeft: await listing.lone('left'),
    onlyRight: await listing.lone('right'),
    quarantined: [...(await listing.quarantined('left')), ...(await listing.quarantined('right'))],
  };
  const listed = Object.values(lists).reduce((sum, list) => sum + list.length, 0);
  return {
    summary: {
      left: left.rows,
      right: right.rows,
      equal: matched + cleared,
      changed,
      onlyLeft: lone.left,
      onlyRight: lone.right,
      quarantined,
      mismatched,
      cleared,
    },
    clearedShare: mismatched > 0 ? cleared / mismatched : null,
    formats,
    method,
    tolerances: [...tolerances.values()],
    truncated: isFull(columns) || listed < columns.size + lone.left + lone.right + quarantined,
    ...lists,
  };
}

async function takeCensus({ names, formats, sets, pool, ledger, progress }: Means, side: RowSide): Promise<RowCensus> {
  const file = sets.files[side];
  const census = new RowCensus(side, file, formats[side], sets.reading.listLimit);
  function* tasks(): Generator<TaskOf<'fingerprint'>> {
    for (const span of file.pieces()) yield { kind: 'fingerprint', side, span };
  }
  await namingFile(names[side], async () => {
    for await (const piece of pool.run(tasks())) {
      census.add(piece);
      ledger.add(side, piece.entries);
      progress(`Fingerprinting ${names[side]}`, piece.span.end / file.size);
    }
  });
  return census;
}

async function diffMismatches({ pool, ledger, progress }: Means, total: number): Promise<PairTally> {
  async function* tasks(): AsyncGenerator<TaskOf<'compare'>> {
    for await (const pairs of ledger.mismatches()) yield { kind: 'compare', pairs };
  }
  const sum = emptyTally();
  for await (const tally of pool.run(tasks())) {
    addTally(sum, tally);
    progress('Comparing rows that differ', (sum.cleared + sum.changed) / total);
  }
  return sum;
}

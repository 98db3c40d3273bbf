import { type DuckDBAppender, type DuckDBConnection, DuckDBDataChunk, UBIGINT } from '@duckdb/node-api';
import { ENTRY_WORDS } from './row-digests';
import type { RowSide } from './row-sets';

// The most rows that one of DuckDB's data chunks holds.
const CHUNK_ROWS = 2048;
/** A place is a row's offset in its file, plus this on the right: so a key's least place is its left row's. */
const RIGHT = 2 ** 52;

const CREATE = 'CREATE TABLE entries (key1 UBIGINT, key2 UBIGINT, print1 UBIGINT, print2 UBIGINT, place UBIGINT)';
const JOIN = `
  CREATE TABLE findings AS
  SELECT key1, key2, count(CASE WHEN place < ${RIGHT} THEN 1 END) AS lefts, count(*) - lefts AS rights,
    min(place) AS first, max(place) AS last
  FROM entries GROUP BY key1, key2
  HAVING lefts <> 1 OR count(*) <> 2 OR bit_xor(print1) <> 0 OR bit_xor(print2) <> 0`;

const LONE: Readonly<Record<RowSide, { readonly where: string; readonly offset: string }>> = {
  left: { where: 'lefts = 1 AND rights <> 1', offset: 'first' },
  right: { where: 'rights = 1 AND lefts <> 1', offset: `last - ${RIGHT}` },
};
const MISMATCHED = 'lefts = 1 AND rights = 1';

/** The offsets of a left and a right row that share a key. */
export type RowPair = readonly [left: number, right: number];

/** What the join found, in rows. */
export interface JoinCounts {
  /** Pairs whose fingerprints are equal. */
  readonly matched: number;
  /** Pairs whose fingerprints differ. */
  readonly mismatched: number;
  /** Rows with no usable row of their key on the other side. */
  readonly lone: Readonly<Record<RowSide, number>>;
  /** Rows whose key another row of their side has too. */
  readonly repeated: Readonly<Record<RowSide, number>>;
}

/** A row whose key another row of its side has too. */
export interface RepeatedRow {
  readonly offset: number;
  /** How many rows of its side have the key. */
  readonly times: number;
}

/** Every row's key, fingerprint and place, kept and joined by DuckDB, on disk where memory is short. */
export class Ledger {
  private readonly chunk = DuckDBDataChunk.create(new Array(ENTRY_WORDS).fill(UBIGINT));
  private leftRows = 0;

  private constructor(
    private readonly connection: DuckDBConnection,
    private readonly appender: DuckDBAppender,
  ) {}

  static async create(connection: DuckDBConnection): Promise<Ledger> {
    await connection.run(CREATE);
    return new Ledger(connection, await connection.createAppender('entries'));
  }

  /** Adds entries as an `EntryList` packs them. */
  add(side: RowSide, words: BigUint64Array): void {
    const { chunk } = this;
    const count = words.length / ENTRY_WORDS;
    if (side === 'left') this.leftRows += count;
    else for (let at = ENTRY_WORDS - 1; at < words.length; at += ENTRY_WORDS) words[at] += BigInt(RIGHT);
    for (let first = 0; first < count; first += CHUNK_ROWS) {
      const rowCount = Math.min(CHUNK_ROWS, count - first);
      chunk.reset();
      chunk.rowCount = rowCount;
      for (let column = 0; column < ENTRY_WORDS; column++) {
        const vector = chunk.getColumnVector(column);
        for (let row = 0; row < rowCount; row++) vector.setItem(row, words[(first + row) * ENTRY_WORDS + column]);
        vector.flush();
      }
      this.appender.appendDataChunk(chunk);
    }
  }

  /** Ends the adding, and finds each key that is not one left and one right row of the same fingerprint. */
  async join(): Promise<JoinCounts> {
    this.appender.closeSync();
    await this.connection.run('SET preserve_insertion_order = false');
    await this.connection.run(JOIN);
    // Without this, a streamed result comes out of order in spite of its ORDER BY.
    await this.connection.run('SET preserve_insertion_order = true');
    const [[lefts, mismatched, loneLeft, loneRight, repeatedLeft, repeatedRight]] = await this.numbers(`
      SELECT sum(lefts), count_if(${MISMATCHED}), count_if(${LONE.left.where}), count_if(${LONE.right.where}),
        sum(lefts) FILTER (lefts > 1), sum(rights) FILTER (rights > 1)
      FROM findings`);
    return {
      matched: this.leftRows - lefts,
      mismatched,
      lone: { left: loneLeft, right: loneRight },
      repeated: { left: repeatedLeft, right: repeatedRight },
    };
  }

  /** The pairs whose fingerprints differ, a batch at a time, in the order of the left file. */
  async *mismatches(): AsyncGenerator<RowPair[]> {
    const result = await this.connection.stream(
      `SELECT first::DOUBLE, (last - ${RIGHT})::DOUBLE FROM findings WHERE ${MISMATCHED} ORDER BY first`,
    );
    try {
      for await (const chunk of result) yield chunk.getRows() as unknown as RowPair[];
    } finally {
      result.closeSync();
    }
  }

  /** The offsets of a side's first lone rows. */
  async lone(side: RowSide, limit: number): Promise<number[]> {
    const { where, offset } = LONE[side];
    return (await this.numbers(`SELECT ${offset} FROM findings WHERE ${where} ORDER BY 1 LIMIT ${limit}`)).flat();
  }

  /** A side's first rows that repeat a key; those of one key come together. */
  async repeated(side: RowSide, limit: number): Promise<RepeatedRow[]> {
    const [times, own] = side === 'left' ? ['lefts', `place < ${RIGHT}`] : ['rights', `place >= ${RIGHT}`];
    const rows = await this.numbers(`
      SELECT place % ${RIGHT}, ${times}
      FROM entries JOIN (FROM findings WHERE ${times} > 1 ORDER BY first LIMIT ${limit}) USING (key1, key2)
      WHERE ${own} ORDER BY first, place LIMIT ${limit}`);
    return rows.map(([offset, count]) => ({ offset, times: count }));
  }

  /** A sum of nothing is NULL, which comes out as 0. */
  private async numbers(sql: string): Promise<number[][]> {
    return (await this.connection.runAndReadAll(sql)).getRows().map((row) => row.map(Number));
  }
}

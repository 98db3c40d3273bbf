/** Where DuckDB's messages go on to quote a value, which may be a secret. */
const QUOTED_VALUE = /\. Input: ".*|(?<=: value) ".*"/;

/** A row set that cannot be read at all, as opposed to one bad row in it. The message names the file and the cause. */
export class RowSetError extends Error {
  override readonly name = 'RowSetError';
}

/** Runs `work`, and names the file in whatever goes wrong. */
export async function namingFile<Result>(name: string, work: () => Promise<Result>): Promise<Result> {
  try {
    return await work();
  } catch (error) {
    const [reason] = (error as Error).message.split('\n', 1);
    throw new RowSetError(`${name}: ${reason.replace(QUOTED_VALUE, '')}`);
  }
}

import type { DuckDBConnection } from '@duckdb/node-api';

/** The most digits that DuckDB reads exactly; it turns a wider DECIMAL into a double. */
const WIDEST_DECIMAL = 38;

/** An element of a Parquet file's own schema, which knows what DuckDB's types leave out. */
export interface SchemaNode {
  /** Its place in the file's flat list of elements. */
  readonly index: number;
  /** As the file spells it. DuckDB renames a column that is unnamed, or differs from another only in case. */
  readonly name: string;
  /** The scale of a DECIMAL that is too wide for DuckDB. */
  readonly wideScale: number | undefined;
  readonly children: readonly SchemaNode[];
}

/** The root of a Parquet file's schema. */
export async function readSchema(connection: DuckDBConnection, pattern: string): Promise<SchemaNode> {
  const result = await connection.runAndReadAll(
    `SELECT name, coalesce(num_children, 0)::INTEGER,
       CASE WHEN precision > ${WIDEST_DECIMAL} AND duckdb_type LIKE 'DOUBLE%' THEN coalesce(scale, 0)::INTEGER END
     FROM parquet_schema($1)`,
    [pattern],
  );
  const elements = result.getRows() as [string, number, number | null][];
  let next = 0;
  const readNode = (): SchemaNode => {
    const index = next++;
    const [name, childCount, wideScale] = elements[index];
    return { index, name, wideScale: wideScale ?? undefined, children: Array.from({ length: childCount }, readNode) };
  };
  return readNode();
}

/** The first leaf or fork at or below a node. Writers wrap lists and maps in differing numbers of one-child groups. */
export function unwrap(node: SchemaNode): SchemaNode {
  return node.children.length === 1 ? unwrap(node.children[0]) : node;
}

/** The indices of all DECIMALs that are too wide for DuckDB. */
export function wideDecimalsIn(node: SchemaNode): number[] {
  return node.wideScale === undefined ? node.children.flatMap(wideDecimalsIn) : [node.index];
}

import type { DuckDBConnection } from '@duckdb/node-api';
import { chmod, constants, copyFile, open } from 'node:fs/promises';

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

/** The footer's length and the closing magic bytes. */
const TAIL_BYTES = 8;
const SCHEMA_FIELD = 2;
/** A schema element's fields from this one on annotate its physical type. */
const FIRST_ANNOTATION_FIELD = 6;

/** The types of Thrift's compact protocol, in which a footer is written. */
const THRIFT = { true: 1, false: 2, byte: 3, short: 4, integer: 5, long: 6, binary: 8, struct: 12 };

/** Copies a Parquet file without the annotations of some schema elements, so that their values are read as bytes. */
export async function copyUnannotated(from: string, to: string, elements: ReadonlySet<number>): Promise<void> {
  await copyFile(from, to, constants.COPYFILE_FICLONE);
  await chmod(to, 0o600);
  const file = await open(to, 'r+');
  try {
    const tailStart = (await file.stat()).size - TAIL_BYTES;
    const { buffer: tail } = await file.read(Buffer.alloc(TAIL_BYTES), 0, TAIL_BYTES, tailStart);
    const length = tail.readUInt32LE();
    const { buffer: footer } = await file.read(Buffer.alloc(length), 0, length, tailStart - length);
    const shorter = new FooterReader(footer).withoutAnnotations(elements);
    tail.writeUInt32LE(shorter.length);
    await file.truncate(tailStart - length);
    await file.writev([shorter, tail], tailStart - length);
  } finally {
    await file.close();
  }
}

/** Walks as much of a footer as leads through its schema. */
class FooterReader {
  private at = 0;

  constructor(private readonly bytes: Buffer) {}

  withoutAnnotations(elements: ReadonlySet<number>): Buffer {
    this.skipFieldsBefore(SCHEMA_FIELD);
    this.at++;
    const short = this.byte() >> 4;
    const count = short === 15 ? this.varint() : short;
    const kept: Buffer[] = [];
    let copied = 0;
    for (let index = 0; index < count; index++) {
      this.skipFieldsBefore(FIRST_ANNOTATION_FIELD);
      const annotations = this.at;
      this.skipFieldsBefore(Infinity);
      if (elements.has(index)) {
        kept.push(this.bytes.subarray(copied, annotations));
        copied = this.at;
      }
      this.at++;
    }
    return Buffer.concat([...kept, this.bytes.subarray(copied)]);
  }

  /** Stops at the header of the first field from `wanted` on, or at the struct's end. */
  private skipFieldsBefore(wanted: number): void {
    for (let field = 0; ;) {
      const start = this.at;
      const header = this.byte();
      if (header !== 0) field = header >> 4 === 0 ? this.varint() / 2 : field + (header >> 4);
      if (header === 0 || field >= wanted) {
        this.at = start;
        return;
      }
      this.skipValue(header & 15);
    }
  }

  private skipValue(type: number): void {
    if (type === THRIFT.byte) this.at++;
    else if (type === THRIFT.short || type === THRIFT.integer || type === THRIFT.long) this.varint();
    else if (type === THRIFT.binary) this.at = this.varint() + this.at;
    else if (type === THRIFT.struct) {
      this.skipFieldsBefore(Infinity);
      this.at++;
    } else if (type !== THRIFT.true && type !== THRIFT.false) {
      throw new Error('the Parquet schema has an unknown field');
    }
  }

  private varint(): number {
    for (let value = 0, weight = 1; ; weight *= 128) {
      const byte = this.byte();
      value += (byte & 127) * weight;
      if (byte < 128) return value;
    }
  }

  private byte(): number {
    return this.bytes.readUInt8(this.at++);
  }
}

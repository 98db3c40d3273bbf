import { type DuckDBType, DuckDBTypeId } from '@duckdb/node-api';
import type { ParquetLayout } from './conform';
import { type SchemaNode, unwrap } from './parquet-schema';
import type { Spelling } from './spellings';

/** The SQL function that spells a big-endian integer at a scale. */
export const WIDE_DECIMAL_FUNCTION = 'wide_decimal';

/** A column or a struct's field. */
export interface ParquetField {
  readonly name: string;
  /** The SQL that gives its value. */
  readonly value: string;
  readonly type: DuckDBType;
  readonly node: SchemaNode;
}

/** SQL that gives a value's exact JSON text, or NULL for NULL. */
export interface Spelt {
  readonly sql: string;
  readonly layout: ParquetLayout;
}

/** Builds the SQL that writes a Parquet row as one line of JSON. Names from the file go in as parameters. */
export class RowQuery {
  readonly parameters: string[] = [];
  private variables = 0;

  /** The placeholder for a piece of data. */
  parameter(text: string): string {
    return `$${this.parameters.push(text)}`;
  }

  /** An object of those fields that are not NULL. It ends in a comma, which our reader allows. */
  object(fields: readonly ParquetField[]): Spelt {
    const layouts = new Map<string, ParquetLayout>();
    const members = fields.map((field) => {
      const { sql, layout } = this.spell(field);
      layouts.set(field.name, layout);
      return `${this.parameter(`${JSON.stringify(field.name)}:`)}::VARCHAR || ${sql} || ','`;
    });
    return { sql: `concat('{', ${members.join(', ')}, '}')`, layout: { fields: layouts } };
  }

  private spell(field: ParquetField): Spelt {
    const { type } = field;
    switch (type.typeId) {
      case DuckDBTypeId.STRUCT:
        return this.struct(field, type.entryTypes, type.entryNames.at(0) ?? '');
      case DuckDBTypeId.LIST:
        return this.list(field, type.valueType);
      case DuckDBTypeId.MAP:
        return this.map(field, type.keyType, type.valueType);
      default:
        return scalar(field);
    }
  }

  private struct({ value, node }: ParquetField, types: readonly DuckDBType[], firstName: string): Spelt {
    const part = (index: number): string => `struct_extract_at(${value}, ${index + 1})`;
    const { children } = unwrap(node);
    // A leaf that comes as a struct is an INT96 timestamp: only as a date and a time does it keep its whole range.
    if (types.length === 2 && children.length === 0) {
      return quoted(`strftime(${part(0)}, '%Y-%m-%dT') || ${part(1)}::VARCHAR || 'Z'`, 'timestamp');
    }
    const { sql, layout } = this.object(
      types.map((type, index) => {
        if (types.length === 1) return { name: firstName, node, value: part(0), type };
        return { name: children[index].name, node: children[index], value: part(index), type };
      }),
    );
    return { sql: `(CASE WHEN ${value} IS NOT NULL THEN ${sql} END)`, layout };
  }

  private list(field: ParquetField, type: DuckDBType): Spelt {
    const variable = `item${this.variables++}`;
    const { sql, layout } = this.spell({ ...field, value: variable, type });
    const items = joined(field.value, variable, `coalesce(${sql}, 'null')`);
    return { sql: `('[' || ${items} || ']')`, layout: { inner: layout } };
  }

  private map(field: ParquetField, keyType: DuckDBType, valueType: DuckDBType): Spelt {
    const variable = `entry${this.variables++}`;
    const [key, value] = [keyType, valueType].map((type, index) => {
      const node = unwrap(field.node).children[index];
      return this.spell({ ...field, value: `struct_extract_at(${variable}, ${index + 1})`, type, node });
    });
    const name = `CASE WHEN starts_with(${key.sql}, '"') THEN ${key.sql} ELSE to_json(${key.sql})::VARCHAR END`;
    const member = `concat(${name}, ':', coalesce(${value.sql}, 'null'))`;
    const members = joined(`map_entries(${field.value})`, variable, member);
    return { sql: `('{' || ${members} || '}')`, layout: { inner: value.layout } };
  }
}

function scalar({ name, value, type, node }: ParquetField): Spelt {
  const { wideScale } = unwrap(node);
  if (wideScale !== undefined) return bare(`${WIDE_DECIMAL_FUNCTION}(${value}, ${wideScale})`);
  switch (type.typeId) {
    case DuckDBTypeId.SQLNULL:
    case DuckDBTypeId.BOOLEAN:
    case DuckDBTypeId.TINYINT:
    case DuckDBTypeId.SMALLINT:
    case DuckDBTypeId.INTEGER:
    case DuckDBTypeId.BIGINT:
    case DuckDBTypeId.UTINYINT:
    case DuckDBTypeId.USMALLINT:
    case DuckDBTypeId.UINTEGER:
    case DuckDBTypeId.UBIGINT:
      return bare(`${value}::VARCHAR`);
    case DuckDBTypeId.DECIMAL:
      // With no room for a whole part, DuckDB writes .5 for 0.5.
      return bare(type.width === type.scale ? `replace(${value}::VARCHAR, '.', '0.')` : `${value}::VARCHAR`);
    case DuckDBTypeId.DOUBLE:
      return floating(value);
    case DuckDBTypeId.FLOAT:
      return floating(`${value}::DOUBLE`, 'float');
    case DuckDBTypeId.VARCHAR:
      return bare(type.alias === 'JSON' ? embeddedJson(value) : `to_json(${value})::VARCHAR`);
    case DuckDBTypeId.BLOB:
      return quoted(`to_base64(${value})`);
    case DuckDBTypeId.UUID:
      return quoted(`${value}::VARCHAR`, 'uuid');
    case DuckDBTypeId.INTERVAL:
      return quoted(`${value}::VARCHAR`);
    case DuckDBTypeId.DATE:
      return quoted(`strftime(${value}, '%Y-%m-%d')`);
    case DuckDBTypeId.TIME:
    case DuckDBTypeId.TIME_NS:
    case DuckDBTypeId.TIME_TZ:
      return quoted(`${value}::VARCHAR`, 'time');
    case DuckDBTypeId.TIMESTAMP:
    case DuckDBTypeId.TIMESTAMP_NS:
      return timestamp(value, value);
    // By way of the epoch, so that the machine's zone and calendar play no part.
    case DuckDBTypeId.TIMESTAMP_TZ:
      return timestamp(value, `make_timestamp(epoch_us(${value}))`);
    case DuckDBTypeId.TIMESTAMP_TZ_NS:
      return timestamp(value, `make_timestamp_ns(epoch_ns(${value}))`);
    default:
      throw new Error(`${JSON.stringify(name)} is a ${type.toString()}, which cannot be read exactly; deny its column`);
  }
}

function bare(sql: string): Spelt {
  return { sql, layout: {} };
}

function quoted(sql: string, spelling?: Spelling): Spelt {
  return { sql: `('"' || ${sql} || '"')`, layout: { spelling } };
}

/** By `to_json`, because DuckDB's cast to text misspells some doubles: it writes 2^81 as 2^82. */
function floating(value: string, spelling?: Spelling): Spelt {
  const sql = `(CASE WHEN isfinite(${value}) THEN to_json(${value})::VARCHAR WHEN isnan(${value}) THEN '"NaN"'
    WHEN ${value} > 0 THEN '"Infinity"' WHEN ${value} < 0 THEN '"-Infinity"' END)`;
  return { sql, layout: { spelling } };
}

function timestamp(value: string, inUtc: string): Spelt {
  const finite = `rtrim(rtrim(strftime(${inUtc}, '%Y-%m-%dT%H:%M:%S.%n'), '0'), '.') || 'Z'`;
  return quoted(`(CASE WHEN isfinite(${inUtc}) THEN ${finite} ELSE ${value}::VARCHAR END)`, 'timestamp');
}

/** Text that is not one JSON value could pass for other members of the row, so it is swapped for a sure error. */
function embeddedJson(value: string): string {
  const oneLine = `replace(replace(${value}::VARCHAR, chr(10), ' '), chr(13), ' ')`;
  return `(CASE WHEN json_valid(${value}::VARCHAR) THEN ${oneLine} WHEN ${value} IS NOT NULL THEN '?' END)`;
}

function joined(list: string, variable: string, each: string): string {
  return `array_to_string(list_transform(${list}, lambda ${variable}: ${each}), ',')`;
}

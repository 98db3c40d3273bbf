import type { JsonDocument } from '../../json/document';
import { InputError, LimitError } from '../../json/input-error';
import { bomLength, type Position, positionAt } from '../../json/positions';
import { readDocument, toBytes } from '../../json/read';
import { requireUtf8 } from '../../json/syntax-errors';
import { YamlEvents } from './events';
import { JsonPieces } from './pieces';
import { YamlSourceMap } from './source-map';

/** The text and its JSON are each one string, which V8 holds to about 512 MiB. */
const MAX_YAML_BYTES = 256 * 1024 * 1024;

/** Reads YAML as the JSON document that holds the same data. Throws an `InputError` for bad input. */
export function readYaml(input: Uint8Array | string): JsonDocument {
  const bytes = typeof input === 'string' ? Buffer.from(input) : toBytes(input);
  if (bytes.length > MAX_YAML_BYTES) throw new LimitError('the file is past the limit of 256 MiB for YAML');
  requireUtf8(bytes);
  const json = new JsonPieces(new YamlEvents(bytes.toString('utf8', bomLength(bytes)))).pieces.join('');
  if (json === '') throw new InputError('the file is empty: it holds no YAML value');
  const source = new YamlSourceMap(bytes);
  try {
    return readDocument(json, { source });
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    // A repeated key, or nesting through aliases. The JSON is one line, so a column is an offset in it.
    const inFile = ({ column }: Position): Position => {
      const start = Buffer.byteLength(json.slice(0, column - 1));
      return positionAt(bytes, source.spanOf({ start, end: start + 1 }).start);
    };
    throw new InputError(error.reason, inFile(error), error.earlier && inFile(error.earlier));
  }
}

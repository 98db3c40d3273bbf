import type { JsonDocument } from '../json/document';
import { bomLength, InputError, LimitError, type Position, positionAt } from '../json/input';
import { readDocument, toBytes } from '../json/read';
import { requireUtf8 } from '../json/syntax-errors';
import { YamlEvents } from './yaml/events';
import { JsonPieces } from './yaml/pieces';
import { YamlSourceMap } from './yaml/source-map';

/** A way of writing a fixture down. */
export interface FileFormat {
  readonly name: 'json' | 'json-lines' | 'yaml';
  readonly extensions: RegExp;
  /** Throws an `InputError` for bad input. */
  read(input: Uint8Array | string): JsonDocument;
  /** Why such a file is never laid out anew, if it is not. */
  readonly neverRewritten?: string;
}

/** Every format, by its name. */
export const FILE_FORMATS: Readonly<Record<FileFormat['name'], FileFormat>> = {
  json: { name: 'json', extensions: /\.(?:jsonc?|har)$/i, read: (input) => readDocument(input) },
  'json-lines': {
    name: 'json-lines',
    extensions: /\.(?:jsonl|ndjson)$/i,
    read: (input) => readDocument(input, { lines: true }),
  },
  yaml: {
    name: 'yaml',
    extensions: /\.ya?ml$/i,
    read: (input) => readYaml(input),
    neverRewritten: 'YAML is never rewritten: its recorder may read another spelling of a tag or a scalar differently',
  },
};

/** YAML as lock versions 1 and 2 read it, with `<<` as a key like any other and U+2028 as no line break. */
export const EARLIER_YAML: FileFormat = { ...FILE_FORMATS.yaml, read: (input) => readYaml(input, false) };

const ALL = Object.values(FILE_FORMATS);

/** The format that a file's extension names, if it names one. */
export function formatNamedBy(path: string): FileFormat | undefined {
  return ALL.find(({ extensions }) => extensions.test(path));
}

/** The format in which a file is read: JSON, unless its extension names another. */
export function fileFormatOf(path: string): FileFormat {
  return formatNamedBy(path) ?? FILE_FORMATS.json;
}

/** The text and its JSON are each one string, which V8 holds to about 512 MiB. */
const MAX_YAML_BYTES = 256 * 1024 * 1024;

/** Reads YAML as the JSON document that holds the same data. Throws an `InputError` for bad input. */
export function readYaml(input: Uint8Array | string, isYaml11 = true): JsonDocument {
  const bytes = typeof input === 'string' ? Buffer.from(input) : toBytes(input);
  if (bytes.length > MAX_YAML_BYTES) throw new LimitError('the file is past the limit of 256 MiB for YAML');
  requireUtf8(bytes);
  const json = new JsonPieces(new YamlEvents(bytes.toString('utf8', bomLength(bytes)), isYaml11)).pieces.join('');
  if (json === '') throw new InputError('the file is empty: it holds no YAML value');
  const source = new YamlSourceMap(bytes, isYaml11);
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

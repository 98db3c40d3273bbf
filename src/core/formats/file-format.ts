import type { JsonDocument } from '../json/document';
import { readDocument } from '../json/read';
import { readYaml } from './yaml/read';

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
    read: readYaml,
    neverRewritten: 'YAML is never rewritten: its recorder may read another spelling of a tag or a scalar differently',
  },
};

const ALL = Object.values(FILE_FORMATS);

/** The format that a file's extension names, if it names one. */
export function formatNamedBy(path: string): FileFormat | undefined {
  return ALL.find(({ extensions }) => extensions.test(path));
}

/** The format in which a file is read: JSON, unless its extension names another. */
export function fileFormatOf(path: string): FileFormat {
  return formatNamedBy(path) ?? FILE_FORMATS.json;
}

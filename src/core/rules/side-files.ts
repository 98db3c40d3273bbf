import { bomLength } from '../json/input';
import { limitErrorAt, spanOf } from '../json/spans';
import { builtString, bytesAsString, somewhereIn, type Value } from '../json/value';
import { MAX_DECODED_BYTES } from './encodings/limits';
import type { Rule } from './rule';

/** A file that holds a part of a fixture. */
export interface SideFile {
  /** From the project's folder. */
  readonly path: string;
  readonly bytes: Buffer;
}

/**
 * Finds a file by its path from a fixture's folder. It gives `undefined` where there is none, and a reason where the
 * file may not be read.
 */
export type SideFileReader = (path: string) => SideFile | { readonly refusal: string } | undefined;

/** A text's bytes with LF for CRLF, which a checkout may change. As for git, a NUL or a lone CR marks binary content. */
export function withLineFeeds(bytes: Buffer): Buffer {
  if (!bytes.includes('\r\n') || bytes.includes(0)) return bytes;
  const text = bytes.toString('latin1');
  return /\r(?!\n)/.test(text) ? bytes : Buffer.from(text.replaceAll('\r\n', '\n'), 'latin1');
}

/** The side files that one document names, each read once. */
export class SideFiles {
  /** Those that were found, in the order in which the document names them, with the bytes that count. */
  readonly found: SideFile[] = [];
  private readonly pathsByName = new Map<number, string>();
  private readonly contents = new Map<string, { readonly path: string; readonly text: string } | undefined>();

  constructor(
    readonly reader: SideFileReader | undefined,
    private readonly countedBytes: (bytes: Buffer) => Buffer,
  ) {}

  /** What the file that a string names holds, as a string in its place. A name with no file stays as it is. */
  open(name: Value, rule: Rule): Value | undefined {
    if (name.type !== 'string' || name.text() === '') return undefined;
    const path = `${rule.in ?? '.'}/${name.text()}`;
    if (!this.contents.has(path)) this.contents.set(path, this.read(name, path));
    const content = this.contents.get(path);
    if (content) this.pathsByName.set(spanOf(name).start, content.path);
    return content && builtString(content.text, somewhereIn(name));
  }

  /** The side file that a value came from, if it came from one. */
  pathOf(value: Value): string | undefined {
    return this.pathsByName.size === 0 ? undefined : this.pathsByName.get(spanOf(value).start);
  }

  private read(name: Value, path: string): { path: string; text: string } | undefined {
    const file = this.reader?.(path);
    if (!file) return undefined;
    if ('refusal' in file) throw limitErrorAt(name, file.refusal);
    if (file.bytes.length > MAX_DECODED_BYTES) throw limitErrorAt(name, 'its side file is past the limit of 64 MiB');
    const bytes = this.countedBytes(file.bytes);
    this.found.push({ path: file.path, bytes });
    return { path: file.path, text: bytesAsString(bytes.subarray(bomLength(bytes))) };
  }
}

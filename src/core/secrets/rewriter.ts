import { type JsonDocument, rootOf, TapeValue } from '../json/document';
import { InputError, type Span } from '../json/input';
import { readDocument } from '../json/read';
import { fileBytesOf, spanOf } from '../json/spans';
import { Width } from '../json/tape';
import { binaryIn, childrenOf, type Value } from '../json/value';
import { expanded } from '../rules/encodings/compression';
import { withinLayers } from '../rules/encodings/limits';
import { packedBytes, packedLike, textIn } from '../rules/encodings/packing';
import { SHORTEST_SECRET } from '../text/real-secrets';
import { type ByteEdit, edited, editOf, movedOut, offsetAfter, repacking } from './edits';
import { Occurrences } from './occurrences';

/** A secret stands where other bytes cannot be put in its place. The message says why. */
export class Unwritable extends Error {}

/** Shorter hex or base64 holds no secret. */
const PACKED_RUN = /[\w+/-]{12,}={0,2}/g;

/** Puts placeholders for secrets at any depth of a file, and packs each layer again as it was. */
export class Rewriter {
  private readonly occurrences: Occurrences;

  /** A placeholder has only letters, digits and underscores, so no layer has to escape it. */
  constructor(private readonly placeholders: ReadonlyMap<string, string>) {
    this.occurrences = new Occurrences([...placeholders.keys()]);
  }

  /** The bytes of a document's file. Throws an `Unwritable`. */
  file(document: JsonDocument): Buffer {
    const rewritten = edited(fileBytesOf(document), this.inDocument(document, 0));
    const mayHaveComments = document.source !== undefined || document.comments.length > 0;
    return mayHaveComments ? edited(rewritten, this.literal(rewritten.toString(), 'utf8')) : rewritten;
  }

  /** A body, or any other content. Throws an `Unwritable`. */
  content(bytes: Buffer): Buffer {
    return edited(bytes, this.inContent(bytes, 0));
  }

  private inContent(bytes: Buffer, layers: number): ByteEdit[] {
    if (bytes.length < SHORTEST_SECRET) return [];
    withinLayers(layers);
    const text = textIn(bytes);
    if (text === undefined) return this.inBinary(bytes, layers);
    const json = /^\s*[[{"]/.test(text) ? readJsonAlone(bytes) : undefined;
    if (json) return this.inDocument(json, layers + 1);
    const literal = this.literal(text, 'utf8');
    if (literal.length === 0 && packedBytes([text])) return this.inPacked(text, 0, layers);
    // An event, an element or a header may hold packed text of its own.
    const runs = [...bytes.toString('latin1').matchAll(PACKED_RUN)].filter(({ index, 0: run }) =>
      literal.every(({ start, end }) => index + run.length <= start || end <= index),
    );
    return [...literal, ...runs.flatMap(({ index, 0: run }) => this.inPacked(run, index, layers))];
  }

  private inBinary(bytes: Buffer, layers: number): ByteEdit[] {
    const compressed = expanded(bytes);
    if (compressed) {
      const edits = this.inContent(compressed.content, layers + 1);
      const whole = { start: 0, end: bytes.length };
      return edits.length > 0 ? [editOf(whole, compressed.compress(edited(compressed.content, edits)))] : [];
    }
    const text = bytes.toString('latin1');
    const literal = this.literal(text, 'latin1');
    // A multipart body has no lengths in it. Other binary formats do, and checksums too.
    if (literal.length > 0 && !/^\s*--/.test(text)) throw new Unwritable('a secret is in binary content');
    return literal;
  }

  private inPacked(written: string, at: number, layers: number): ByteEdit[] {
    const bytes = packedBytes([written]);
    const edits = bytes ? this.inContent(bytes, layers + 1) : [];
    return bytes && edits.length > 0 ? [repacking(written, at, edited(bytes, edits))] : [];
  }

  private literal(text: string, encoding: 'utf8' | 'latin1'): ByteEdit[] {
    let [units, bytes] = [0, 0];
    const bytesUpTo = (offset: number): number => {
      bytes += Buffer.byteLength(text.slice(units, offset), encoding);
      units = offset;
      return bytes;
    };
    return this.occurrences
      .in(text)
      .map(({ start, end, secret }) =>
        editOf({ start: bytesUpTo(start), end: bytesUpTo(end) }, this.placeholders.get(secret) ?? ''),
      );
  }

  private inDocument(document: JsonDocument, layers: number): ByteEdit[] {
    const edits: ByteEdit[] = [];
    const take = (string: TapeValue, inside: readonly ByteEdit[]): void => {
      if (inside.length > 0) for (const edit of inFile(string, inside)) edits.push(edit);
    };
    const visit = (value: TapeValue): void => {
      if (value.type === 'string') take(value, this.inContent(contentOf(value), layers));
      const children = childrenOf(value);
      const chunks = value.type === 'array' ? this.inChunks(children, layers) : [];
      children.forEach((child, index) => {
        if (chunks.length > 0) take(child, chunks[index]);
        else visit(child);
        if (value.type !== 'object') return;
        const key = new TapeValue(child.document, child.token - Width.Key);
        take(key, this.literal(key.text(), 'utf8'));
      });
    };
    visit(rootOf(document));
    return edits;
  }

  /** The edits of each chunk, if they are one body that holds a secret. Each ends where it did in that body. */
  private inChunks(items: readonly Value[], layers: number): ByteEdit[][] {
    if (items.length < 2 || items.some(({ type }) => type !== 'string')) return [];
    const texts = items.map((item) => item.text());
    const bytes = texts.some((text) => this.occurrences.in(text).length > 0) ? undefined : packedBytes(texts);
    const edits = bytes ? this.inContent(bytes, layers + 1) : [];
    if (!bytes || edits.length === 0) return [];
    const fresh = edited(bytes, edits);
    // A short chunk of base64 may look like hex, so the longest tells how all are packed.
    const model = texts.reduce((longest, text) => (text.length > longest.length ? text : longest));
    const isHex = bytes.length * 2 === texts.join('').length;
    let end = 0;
    return texts.map((text) => {
      const start = end;
      end += Buffer.byteLength(text.replace(/\s/g, ''), isHex ? 'hex' : 'base64');
      const chunk = fresh.subarray(offsetAfter(start, edits), offsetAfter(end, edits));
      if (chunk.equals(bytes.subarray(start, end))) return [];
      return [
        /\s/.test(text) ? repacking(text, 0, chunk) : editOf({ start: 0, end: text.length }, packedLike(model, chunk)),
      ];
    });
  }
}

/** The bytes that a string stands for. */
export function contentOf(string: Value): Buffer {
  return binaryIn(string.text()) ?? Buffer.from(string.text());
}

/** The document that some bytes are, if they are JSON. */
export function readJsonAlone(bytes: Buffer): JsonDocument | undefined {
  try {
    const document = readDocument(bytes);
    return document.comments.length === 0 ? document : undefined;
  } catch (error) {
    if (error instanceof InputError) return undefined;
    throw error;
  }
}

/** The edits of a string's content, as edits of its document's file. An alias has none, and follows its anchor. */
function inFile(string: TapeValue, edits: readonly ByteEdit[]): ByteEdit[] {
  const { source } = string.document;
  const inJson = ({ start, end }: Span): Span => spanOf({ host: string, start, end });
  if (!source) return edits.flatMap((edit) => movedOut(edit, inJson) ?? []);
  const scalar = source.spanOf(string);
  const [, quote, written] = /^(["']?)([^]*)\1$/.exec(source.bytes.toString('latin1', scalar.start, scalar.end)) ?? [];
  const content = contentOf(string);
  const isBinaryTag = Buffer.from(written, 'base64').equals(content);
  if (isBinaryTag) return [repacking(written, scalar.start + quote.length, edited(content, edits))];
  return edits.flatMap((edit) => movedOut(edit, (span) => source.spellingOf(inJson(span))) ?? []);
}

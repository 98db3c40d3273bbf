import { oncePerDocument, TapeValue } from '../../json/document';
import { LimitError } from '../../json/input';
import { limitErrorAt } from '../../json/spans';
import {
  builtString,
  childrenOf,
  isContainer,
  somewhereIn,
  type Value,
  withFormat,
  type Wrapping,
} from '../../json/value';
import { readList } from '../headers';
import type { Decompressor } from './compression';
import { readJson } from './embedded-json';
import { readEvents } from './events';
import { readForm } from './form';
import { DecodingLimit, MAX_DECODED_BYTES, type Nesting, tooLarge, withinLayers } from './limits';
import { type Encoding, ENCODING_ROWS, readNamed } from './named';
import { packedBytes, unpack } from './packing';

/** This bounds one file's memory. What is past it is decoded again when it is needed. */
const REMEMBERED_BYTES = 64 * 1024 * 1024;
const JSON_OPENING = /^\s*[[{"]/;

/** How one lock version decodes. */
export interface Decoders {
  readonly decompressors: readonly Decompressor[];
  /** Whether it keeps the strings around JSON, the order of a form's repeated names, and spaces between XML elements. */
  readonly isLossless: boolean;
}

/** What a value may be read as. Packing and compression are always undone. */
export interface Decoding {
  /** JSON, a form, events, or packed text: what a `decode` rule with no `as` reads. */
  readonly plain: boolean;
  readonly encodings: readonly Encoding[];
  readonly decoders: Decoders;
  /** A side file is one more way in which a recorder packs a body. */
  readonly isSideFile?: boolean;
}

/** What a value holds, and under how many encodings in all. */
export interface Decoded {
  readonly value: Value;
  readonly layers: number;
  readonly compressed: boolean;
}

/** The same, with what was taken off on the way. */
type Unwrapped = Decoded & Partial<Pick<Wrapping, 'extraStrings' | 'packing'>>;

/** What a document's values were decoded to, so that no view, warning or explanation decodes one again. */
interface Memory {
  readonly byKey: Map<string, Decoded | undefined>;
  readonly file: { bytes: number };
}

/**
 * Reads what a string or a list of chunks encodes, layer under layer. Gives `undefined` for binary, malformed or
 * ambiguous content, and throws a `LimitError` past a limit.
 */
export function decode(value: Value, nesting: Nesting, decoding: Decoding): Decoded | undefined {
  if (!(value instanceof TapeValue)) return decodeInFile(value, nesting, decoding);
  const { byKey, file } = memoryOf(value.document);
  const { decompressors, isLossless } = decoding.decoders;
  const key = `${value.token} ${nesting.layers} ${String(decoding.plain)} ${decoding.encodings.join()} ${decompressors.length} ${String(isLossless)}`;
  if (byKey.has(key)) return byKey.get(key);
  const decoded = decodeInFile(value, nesting, decoding);
  const inside = decoded?.value instanceof TapeValue ? decoded.value.document.bytes : decoded?.value.text();
  file.bytes += (inside?.length ?? 0) + value.end - value.start + key.length;
  if (file.bytes <= REMEMBERED_BYTES) byKey.set(key, decoded);
  return decoded;
}

/** A document inside another shares that one's room. */
const memoryOf = oncePerDocument(({ host }): Memory => {
  let outer = host;
  while (outer && !(outer instanceof TapeValue)) outer = outer.host;
  return { byKey: new Map(), file: outer ? memoryOf(outer.document).file : { bytes: 0 } };
});

function decodeInFile(value: Value, nesting: Nesting, decoding: Decoding): Decoded | undefined {
  try {
    const decoded = decodeValue(value, nesting, decoding);
    if (!decoded || !decoding.decoders.isLossless) return decoded;
    return { ...decoded, value: wrapped(decoding.isSideFile ? { ...decoded, packing: 'recorder' } : decoded, value) };
  } catch (error) {
    if (error instanceof DecodingLimit) throw limitErrorAt(value, error.message);
    throw error instanceof LimitError ? limitErrorAt(value, error.reason) : error;
  }
}

/** What was decoded from `host`, marked with what lay around it. */
function wrapped({ value, extraStrings = 0, packing }: Unwrapped, host: Value): Value {
  if (!isContainer(value)) return value;
  const wrapping: Wrapping = { holder: host.type === 'array' ? 'chunks' : 'string', extraStrings, packing };
  return value instanceof TapeValue
    ? new TapeValue(value.document, value.token, wrapping)
    : withFormat(value, value.format, wrapping);
}

function decodeValue(value: Value, nesting: Nesting, decoding: Decoding): Unwrapped | undefined {
  if (value.type === 'array') return decodeChunks(value, nesting, decoding);
  const text = value.type === 'string' ? value.text() : undefined;
  if (!text?.isWellFormed()) return undefined;
  const { plain, encodings } = decoding;
  const { isLossless } = decoding.decoders;
  const mayBeJson = JSON_OPENING.test(text);
  const read = !plain
    ? undefined
    : mayBeJson
      ? decodeJson(value, text, nesting, decoding)
      : decodeEvents(value, text, nesting, decoding);
  if (read) return read;
  if (encodings.length > 0 && text.length > MAX_DECODED_BYTES) throw tooLarge();
  const named = readNamed(encodings, value, text, nesting.depth, isLossless);
  if (named || mayBeJson) return layer(named, nesting);
  return (
    decodePacked(value, [text], nesting, decoding) ??
    (plain ? layer(readForm(value, text, isLossless), nesting) : undefined)
  );
}

function decodeChunks(list: Value, nesting: Nesting, decoding: Decoding): Unwrapped | undefined {
  if (list.size === 0 || list.format || list.child(0).type !== 'string') return undefined;
  const items = childrenOf(list);
  if (items.some(({ type }) => type !== 'string')) return undefined;
  const chunks = items.map((item) => item.text());
  // A header that is sent twice is one list.
  if (decoding.encodings.includes('list')) return layer(readList(items[0], chunks.join()), nesting);
  return decodePacked(list, chunks, nesting, decoding);
}

function decodeJson(host: Value, text: string, nesting: Nesting, decoding: Decoding): Unwrapped | undefined {
  const outer = layer(readJson(host, text, nesting.depth), nesting);
  if (!outer) return undefined;
  // Only containers count as JSON: the text `"a"` is not the text `a`.
  const inner = decodeValue(outer.value, { depth: nesting.depth, layers: outer.layers }, decoding);
  if (isContainer(outer.value)) return inner ?? outer;
  if (!inner || !decoding.decoders.isLossless) return inner;
  // Plain text can carry no mark of the string around it, so it stays in there.
  return isContainer(inner.value) ? { ...inner, extraStrings: (inner.extraStrings ?? 0) + 1 } : undefined;
}

function decodeEvents(host: Value, text: string, nesting: Nesting, decoding: Decoding): Unwrapped | undefined {
  const decodeData = (data: Value): Value => {
    const inEvent = { depth: nesting.depth + 2, layers: withinLayers(nesting.layers + 1) };
    const decoded = decodeValue(data, inEvent, { ...decoding, encodings: [] });
    if (!decoded || !decoding.decoders.isLossless) return decoded?.value ?? data;
    return isContainer(decoded.value) ? wrapped({ ...decoded, packing: decoded.packing && 'data' }, data) : data;
  };
  return layer(readEvents(host, text, decodeData), nesting);
}

function decodePacked(
  host: Value,
  chunks: readonly string[],
  nesting: Nesting,
  decoding: Decoding,
): Unwrapped | undefined {
  const unpacked = unpack(chunks, decoding.decoders.decompressors);
  if (!unpacked) {
    const readers = decoding.encodings.flatMap((encoding) => ENCODING_ROWS[encoding].readBytes ?? []);
    const bytes = readers.length > 0 ? packedBytes(chunks) : undefined;
    const read = bytes && readers.map((reader) => reader(host, bytes, nesting.depth)).find(Boolean);
    return layer(read, { ...nesting, layers: nesting.layers + 1 });
  }
  const { text, compressed, certain } = unpacked;
  const inside = { depth: nesting.depth, layers: withinLayers(nesting.layers + unpacked.layers) };
  const value = builtString(text, somewhereIn(host));
  const deeper = decodeValue(value, inside, decoding);
  if (deeper) return { ...deeper, packing: 'recorder', compressed: compressed || deeper.compressed };
  return certain && decoding.plain ? { value, layers: inside.layers, compressed } : undefined;
}

function layer(value: Value | undefined, { layers }: Nesting): Unwrapped | undefined {
  return value && { value, layers: withinLayers(layers + 1), compressed: false };
}

import { builtString, somewhereIn } from '../../json/built-value';
import { InputError, LimitError } from '../../json/input-error';
import { MAX_DECODED_BYTES, MAX_LAYERS } from '../../json/limits';
import { readEmbedded } from '../../json/read';
import { limitErrorAt } from '../../json/spans';
import { childrenOf, isContainer, rootOf, type Value } from '../../json/value';
import { readEvents } from './events';
import { readForm } from './form';
import { tooLarge, tooManyLayers, unpack, UnpackingLimit } from './packing';

const JSON_OPENING = /^\s*[[{"]/;

/** How deep a value sits in its file: in containers, and in encodings. */
export interface Nesting {
  readonly depth: number;
  readonly layers: number;
}

/** What a value holds, and under how many encodings in all. */
export interface Decoded {
  readonly value: Value;
  readonly layers: number;
  readonly compressed: boolean;
}

/**
 * Reads what a string or a list of chunks encodes, layer under layer. Gives `undefined` for binary, malformed or
 * ambiguous content, and throws a `LimitError` past a limit.
 */
export function decode(value: Value, nesting: Nesting): Decoded | undefined {
  try {
    return decodeValue(value, nesting);
  } catch (error) {
    if (error instanceof UnpackingLimit) throw limitErrorAt(value, error.message);
    throw error instanceof LimitError ? limitErrorAt(value, error.reason) : error;
  }
}

function decodeValue(value: Value, nesting: Nesting): Decoded | undefined {
  if (value.type === 'array') {
    if (value.size === 0 || value.format || value.child(0).type !== 'string') return undefined;
    const chunks = childrenOf(value);
    return chunks.every(({ type }) => type === 'string')
      ? decodePacked(
          value,
          chunks.map((chunk) => chunk.text()),
          nesting,
        )
      : undefined;
  }
  if (value.type !== 'string') return undefined;
  const text = value.text();
  if (!text.isWellFormed()) return undefined;
  if (JSON_OPENING.test(text)) return decodeJson(value, text, nesting);
  const inEvent = { depth: nesting.depth + 2, layers: nesting.layers + 1 };
  const events = readEvents(value, text, (data) => decodeValue(data, withinLimit(inEvent))?.value ?? data);
  if (events) return layer(events, nesting);
  const unpacked = decodePacked(value, [text], nesting);
  if (unpacked) return unpacked;
  const form = readForm(value, text);
  return form && layer(form, nesting);
}

function decodeJson(host: Value, text: string, nesting: Nesting): Decoded | undefined {
  const bytes = Buffer.from(text);
  if (bytes.length > MAX_DECODED_BYTES) throw tooLarge();
  let root: Value;
  try {
    root = rootOf(readEmbedded(host, bytes, nesting.depth));
  } catch (error) {
    if (error instanceof InputError && !(error instanceof LimitError)) return undefined;
    throw error;
  }
  const outer = layer(root, nesting);
  // Only containers count as JSON: the text `"a"` is not the text `a`.
  return decodeValue(root, { depth: nesting.depth, layers: outer.layers }) ?? (isContainer(root) ? outer : undefined);
}

function decodePacked(host: Value, chunks: readonly string[], nesting: Nesting): Decoded | undefined {
  const unpacked = unpack(chunks);
  if (!unpacked) return undefined;
  const { text, compressed, certain } = unpacked;
  const inside = withinLimit({ depth: nesting.depth, layers: nesting.layers + unpacked.layers });
  const value = builtString(text, somewhereIn(host));
  const deeper = decodeValue(value, inside);
  if (deeper) return { ...deeper, compressed: compressed || deeper.compressed };
  return certain ? { value, layers: inside.layers, compressed } : undefined;
}

function layer(value: Value, { depth, layers }: Nesting): Decoded {
  return { value, layers: withinLimit({ depth, layers: layers + 1 }).layers, compressed: false };
}

function withinLimit(nesting: Nesting): Nesting {
  if (nesting.layers > MAX_LAYERS) throw tooManyLayers();
  return nesting;
}

/** How deep a value sits in its file: in containers, and in encodings. */
export interface Nesting {
  readonly depth: number;
  readonly layers: number;
}

/** The nesting of a file's top value. */
export const TOP_NESTING: Nesting = { depth: 0, layers: 0 };

/** Decoding would pass a limit; the message says which. */
export class DecodingLimit extends Error {}

/** The error for content past the size limit. */
export function tooLarge(): DecodingLimit {
  return new DecodingLimit('this value decodes past the limit of 64 MiB');
}

/** A count of layers, unless it is past the limit. */
export function withinLayers(layers: number): number {
  if (layers > MAX_LAYERS) throw new DecodingLimit(`this value decodes past the limit of ${MAX_LAYERS} layers`);
  return layers;
}

/** The largest value that a rule may decode: a few compressed bytes could otherwise fill memory. */
export const MAX_DECODED_BYTES = 64 * 1024 * 1024;

/** How many encodings may lie under one another: an archive can be made to unpack to itself for ever. */
const MAX_LAYERS = 8;

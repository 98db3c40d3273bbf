/** How many objects and arrays may nest. */
export const MAX_DEPTH = 1000;

/** The largest document, or line of JSON Lines: the tape holds offsets as 32-bit integers. */
export const MAX_DOCUMENT_BYTES = 2 ** 31 - 1;

/** The largest value that a rule may decode. */
export const MAX_DECODED_BYTES = 64 * 1024 * 1024;

/** How many encodings may lie under one another. */
export const MAX_LAYERS = 8;

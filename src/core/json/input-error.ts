import { type Position, positionAt } from './positions';

/** Input that we refuse: its cause in plain words, and where it is. */
export class InputError extends Error {
  override readonly name = 'InputError';
  readonly line: number;
  readonly column: number;

  /** `earlier` is a second place that takes part, such as the first of two equal keys. */
  constructor(
    readonly reason: string,
    position: Position = { line: 1, column: 1 },
    readonly earlier?: Position,
  ) {
    const also = earlier ? `, first at line ${earlier.line}, column ${earlier.column}` : '';
    super(`${position.line}:${position.column}: ${reason}${also}`);
    this.line = position.line;
    this.column = position.column;
  }

  /** The same error, for input that was cut from a file after `lines` earlier lines. */
  movedDown(lines: number): InputError {
    const move = ({ line, column }: Position): Position => ({ line: line + lines, column });
    return new InputError(this.reason, move(this), this.earlier && move(this.earlier));
  }
}

/** Input that is well formed but past a stated limit. */
export class LimitError extends InputError {}

/** An error at a byte offset. */
export function errorAt(bytes: Uint8Array, offset: number, reason: string): InputError {
  return new InputError(reason, positionAt(bytes, offset));
}

/** How many objects and arrays may nest: the writers recurse, and this many levels fit the stack. */
export const MAX_DEPTH = 1000;

/** The largest document, or line of JSON Lines: the tape holds offsets as 32-bit integers. */
export const MAX_DOCUMENT_BYTES = 2 ** 31 - 1;

/** The largest value that a rule may decode: a few compressed bytes could otherwise fill memory. */
export const MAX_DECODED_BYTES = 64 * 1024 * 1024;

/** How many encodings may lie under one another: an archive can be made to unpack to itself for ever. */
export const MAX_LAYERS = 8;

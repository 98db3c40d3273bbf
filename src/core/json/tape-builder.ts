import { errorAt, LimitError, MAX_DEPTH, positionAt, type Span } from './input';
import { linkKeys } from './key-order';
import { finishString, scanLiteral, scanNumber, skipPlainText } from './scalars';
import { unexpected } from './syntax-errors';
import { Ascii, opensContainer, Slot, Width } from './tape';

/** Sizes the work area below; a larger document gets a tape of its own. */
const SHARED_SLOTS = 1 << 16;
const FOUR_SPACES = 0x20202020;
const SLOTS_PER_STEP = Width.Key + Width.Container;

// Small documents share one work area, because allocating costs more than reading them.
const sharedTape = new Int32Array(SHARED_SLOTS);
const sharedKeys = new Int32Array(4096);
// For the same reason, their finished tapes are cut from one slab.
let slab = new Int32Array(0);
let slabUsed = 0;

/** How a tape is built. */
export interface Grammar {
  /** Refuses comments and trailing commas. */
  readonly strict: boolean;
  /** How deep the input already sits in another document. */
  readonly depth: number;
  /** Nested containers shorter than this many bytes are folded; 0 folds none. */
  readonly foldBelow: number;
  /** How many slots the tape may fill before folding starts. */
  readonly foldAfter?: number;
}

/** Reads JSON values from bytes onto a tape, in one pass. Only one may be at work at a time. */
export class TapeBuilder {
  readonly comments: Span[] = [];
  tape: Int32Array;
  size = 0;
  private keys: Int32Array = sharedKeys;

  constructor(
    private readonly bytes: Buffer,
    private readonly words: DataView,
    private readonly grammar: Grammar,
    expectedBytes: number,
  ) {
    // Pages that are never written cost no memory, so a generous tape is cheaper than a growing one.
    const slots = expectedBytes >> (grammar.foldBelow > 0 ? 2 : 1);
    this.tape = slots <= SHARED_SLOTS ? sharedTape : new Int32Array(slots);
  }

  /** The finished tape. */
  finish(): Int32Array {
    const used = this.tape.subarray(0, this.size);
    if (this.tape !== sharedTape) return used;
    if (this.size > SHARED_SLOTS >> 4) return used.slice();
    if (slabUsed + this.size > slab.length) {
      slab = new Int32Array(SHARED_SLOTS);
      slabUsed = 0;
    }
    slab.set(used, slabUsed);
    slabUsed += this.size;
    return slab.subarray(slabUsed - this.size, slabUsed);
  }

  /** Skips white space and comments. */
  skipBlank(at: number, end: number): number {
    const { bytes, words } = this;
    while (at < end) {
      const byte = bytes[at];
      if (byte === Ascii.LineFeed) {
        at++;
        while (at + 4 <= end && words.getInt32(at, true) === FOUR_SPACES) at += 4;
      } else if (byte === Ascii.Space || byte === Ascii.Return || byte === Ascii.Tab) at++;
      else if (byte === Ascii.Slash && !this.grammar.strict) at = this.skipComment(at, end);
      else break;
    }
    return at;
  }

  /** Reads the value that starts at `at`, and gives its end. One loop over locals: this is the hot path. */
  readValue(at: number, end: number): number {
    const { bytes, words } = this;
    const { foldBelow, foldAfter = 0, strict } = this.grammar;
    let { tape, size, keys } = this;
    let depth = this.grammar.depth;
    // While a container is open, its slots hold its parent's `open`, `count` and `shape`.
    let open = -1;
    let count = 0;
    let shape = 0;
    let closer = 0;
    let keyCount = 0;
    let byte = at < end ? bytes[at] : -1;

    for (;;) {
      if (size + SLOTS_PER_STEP > tape.length) tape = this.tape = doubled(tape);
      count++;

      if (closer === Ascii.CloseBrace) {
        if (byte !== Ascii.Quote) throw unexpected(bytes, at, end, 'a key in double quotes');
        const start = at;
        at = skipPlainText(bytes, words, at + 1, end);
        if (at < end && bytes[at] === Ascii.Quote) tape[size + Slot.End] = ++at;
        else {
          const flagged = finishString(bytes, words, at, end);
          at = flagged < 0 ? ~flagged : flagged;
          tape[size + Slot.End] = ~at;
        }
        tape[size] = start;
        shape = (Math.imul(shape, 31) + ((at - start) << 7) + bytes[start + 1]) | 0;
        if (keyCount === keys.length) keys = this.keys = doubled(keys);
        keys[keyCount++] = size;
        size += Width.Key;

        if (at >= end || bytes[at] !== Ascii.Colon) {
          at = this.skipBlank(at, end);
          if (at >= end || bytes[at] !== Ascii.Colon) throw unexpected(bytes, at, end, "':'");
        }
        byte = ++at < end ? bytes[at] : -1;
        if (byte === Ascii.Space) byte = ++at < end ? bytes[at] : -1;
        if (byte <= Ascii.Space || byte === Ascii.Slash) byte = (at = this.skipBlank(at, end)) < end ? bytes[at] : -1;
      }

      tape[size] = at;
      if (opensContainer(byte)) {
        if (++depth > MAX_DEPTH)
          throw new LimitError(`nesting is past the limit of ${MAX_DEPTH}`, positionAt(bytes, at));
        tape[size + Slot.End] = shape;
        tape[size + Slot.After] = open;
        tape[size + Slot.Length] = count;
        open = size;
        count = shape = 0;
        closer = byte + 2;
        size += Width.Container;
        byte = ++at < end ? bytes[at] : -1;
        if (byte <= Ascii.Space || byte === Ascii.Slash) byte = (at = this.skipBlank(at, end)) < end ? bytes[at] : -1;
        if (byte !== closer) continue;
      } else {
        let flagged: number;
        if (byte === Ascii.Quote) {
          at = skipPlainText(bytes, words, at + 1, end);
          flagged = at < end && bytes[at] === Ascii.Quote ? at + 1 : finishString(bytes, words, at, end);
        } else if (byte <= Ascii.Nine && (byte >= Ascii.Zero || byte === Ascii.Minus)) {
          flagged = scanNumber(bytes, words, at, end);
        } else flagged = scanLiteral(bytes, words, at, end);
        tape[size + Slot.End] = flagged;
        size += Width.Scalar;
        at = flagged < 0 ? ~flagged : flagged;
      }

      // Close containers until a comma announces another value.
      for (;;) {
        if (open < 0) {
          this.size = size;
          return at;
        }
        byte = at < end ? bytes[at] : -1;
        if (byte <= Ascii.Space || byte === Ascii.Slash) byte = (at = this.skipBlank(at, end)) < end ? bytes[at] : -1;
        if (byte === Ascii.Comma) {
          byte = ++at < end ? bytes[at] : -1;
          if (byte <= Ascii.Space || byte === Ascii.Slash) byte = (at = this.skipBlank(at, end)) < end ? bytes[at] : -1;
          if (byte !== closer || strict) break;
        } else if (byte !== closer) throw unexpected(bytes, at, end, `',' or '${String.fromCharCode(closer)}'`);

        const closed = open;
        const contents =
          closer === Ascii.CloseBrace ? linkKeys(bytes, tape, keys, keyCount - count, keyCount, shape) : count;
        if (closer === Ascii.CloseBrace) keyCount -= count;
        shape = tape[closed + Slot.End];
        open = tape[closed + Slot.After];
        count = tape[closed + Slot.Length];
        const folded = ++at - tape[closed] < foldBelow && closed > foldAfter;
        if (folded) size = closed + Width.Container;
        tape[closed + Slot.End] = folded ? ~at : at;
        tape[closed + Slot.After] = size;
        tape[closed + Slot.Length] = contents;
        closer = open < 0 ? 0 : bytes[tape[open]] + 2;
        depth--;
      }
    }
  }

  private skipComment(start: number, end: number): number {
    const { bytes } = this;
    const second = start + 1 < end ? bytes[start + 1] : -1;
    let at = start + 2;
    if (second === Ascii.Slash) {
      while (at < end && bytes[at] !== Ascii.LineFeed && bytes[at] !== Ascii.Return) at++;
    } else if (second === Ascii.Star) {
      at = bytes.indexOf('*/', at) + 2;
      if (at < 2 || at > end) throw errorAt(bytes, start, 'a comment is never closed');
    } else throw errorAt(bytes, start, "a lone '/': a comment starts with // or /*");
    this.comments.push({ start, end: at });
    return at;
  }
}

function doubled(slots: Int32Array): Int32Array {
  const larger = new Int32Array(slots.length * 2);
  larger.set(slots);
  return larger;
}

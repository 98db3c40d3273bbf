import type { Part } from '../rules/parts';
import type { Piece } from '../signals/signal';

const WORD = /[A-Za-z\d]+/g;

/** A string of which the rules hide some parts. */
export class HiddenText {
  readonly hasSignature: boolean;
  private mask: Uint8Array | undefined = undefined;
  private words: { readonly hidden: Set<string>; readonly shown: Set<string> } | undefined = undefined;

  constructor(
    private readonly parts: readonly Part[],
    private readonly text: string,
  ) {
    this.hasSignature = parts.some((part) => typeof part !== 'string' && part.kind === 'signature');
  }

  /** Whether nothing of it is left. */
  get isAll(): boolean {
    return this.parts.every((part) => typeof part !== 'string');
  }

  /** Whether what is left is too plain to move, like the `req_` of an id. */
  get leavesNoNumber(): boolean {
    return this.parts.every((part) => typeof part !== 'string' || !/\d\d/.test(part));
  }

  /** Whether a rule hides this stretch of the string, or some of it. */
  overlaps({ start, end }: Piece): boolean {
    // A signature is cut from the middle of its query, so offsets after it are lost.
    if (this.hasSignature) return this.holds(this.text.slice(start, end));
    if (!this.mask) {
      this.mask = new Uint8Array(this.text.length);
      let at = 0;
      for (const part of this.parts) {
        if (typeof part === 'string') at += part.length;
        else this.mask.fill(1, at, (at += part.original.length));
      }
    }
    return this.mask.subarray(start, end).includes(1);
  }

  /** Whether a value that stands somewhere in the string is hidden: a word of it is, and shows nowhere. */
  holds(value: string): boolean {
    const { hidden, shown } = (this.words ??= {
      hidden: new Set(
        this.parts.flatMap((part) => (typeof part === 'string' ? [] : (part.original.match(WORD) ?? []))),
      ),
      shown: new Set(this.parts.flatMap((part) => (typeof part === 'string' ? (part.match(WORD) ?? []) : []))),
    });
    return (value.match(WORD) ?? []).some((word) => hidden.has(word) && !shown.has(word));
  }
}

import { type Side, SIDES } from '../../core/diff/likeness';
import type { Difference } from '../../core/diff/place';
import { showChange } from '../../core/explain/shown-change';
import { remember } from '../../core/json/collections';
import { printable } from '../safe-text';
import { isWhole } from './change-tree';
import type { Spot } from './spot';

/** Longer text would hold up an editor while it is copied, so it goes by way of a file. */
export const LONGEST_HANDED_OVER = 4 * 1024 * 1024;

/** One line of a readable form. */
export interface Line {
  text: string;
  /** The value that starts on it. A blank line, a remark and a closing bracket have none. */
  readonly spot?: Spot | undefined;
  /** Where that value starts and ends in the text. */
  readonly start: number;
  readonly end: number;
  /** The index of the last line of that value, where it takes several. */
  last?: number | undefined;
  /** For the heading of an exchange, its words. */
  readonly heading?: string | undefined;
}

/** A line's text in three pieces, of which the middle one is the value. */
export interface Pieces {
  readonly lead?: string;
  readonly value: string;
  readonly trail?: string;
  readonly heading?: string;
}

/** The lines of two versions while they are written. One version alone fills one column. */
export class Columns {
  readonly lines: Readonly<Record<Side, Line[]>> = { before: [], after: [] };
  /** The index of the line that shows each difference, on each side that has one. */
  readonly anchors = new Map<Difference, Partial<Record<Side, number>>>();

  private length = 0;

  /** `isCompared` says that there are two versions. */
  constructor(private readonly isCompared = false) {}

  /** Whether the text is too long to place anything in. Its later lines then know their values only where those differ. */
  get isLong(): boolean {
    return this.length > LONGEST_HANDED_OVER;
  }

  /** Adds a spot's line to each side that shows it. The function that it gives marks where the value ends. */
  add(spot: Spot, piecesOn: (side: Side) => Pieces, shownOn: Side | 'both' | undefined = spot.side): () => void {
    const sides = sidesOf(shownOn);
    const kept = !this.isLong || spot.differences.length > 0 ? spot : undefined;
    let text = '';
    const added = sides.map((side) => {
      const { lead = '', value, trail = '', heading } = piecesOn(side);
      const [head, middle] = [printable(this.signed(lead, spot.isReplaced ? undefined : shownOn)), printable(value)];
      // One flat string for both sides takes a fraction of the memory of its pieces.
      const own = [head, middle, trail].join('');
      if (own !== text) text = own;
      const line: Line = {
        text,
        spot: kept,
        start: head.length,
        end: head.length + middle.length,
        heading,
        last: undefined,
      };
      this.lines[side].push(line);
      return line;
    });
    this.length += text.length + 1;
    return () => sides.forEach((side, at) => (added[at].last = this.lines[side].length - 1));
  }

  /** Adds a line that starts no value. */
  addPlain(text: string, shownOn: Side | undefined): void {
    for (const side of sidesOf(shownOn)) this.lines[side].push({ text: printable(text), start: 0, end: 0 });
  }

  /** Adds the line that closes a list or an object. */
  addClosing(text: string, shownOn: Side | undefined): void {
    this.addPlain(this.signed(text, shownOn), shownOn);
  }

  /** Leaves one blank line between what was written and what follows. */
  addGap(shownOn: Side | undefined): void {
    for (const side of sidesOf(shownOn)) if (this.lines[side].at(-1)?.text) this.addPlain('', side);
  }

  /** Notes that the next lines show a spot's differences. What values cannot show is said in a remark above them. */
  begin({ differences, side: own, key }: Spot, margin = '', name = key ?? 'item'): void {
    for (const difference of differences) {
      const anchor = this.anchors.get(difference) ?? remember(this.anchors, difference, {});
      const { op, cause } = difference;
      const isRemarked = cause !== undefined && cause !== 'key' && own !== 'before';
      // The cursor of a diff is on its new side, where a removal would have no line of its own.
      if (op === 'removed' || (isRemarked && !isWhole(difference))) anchor.after = this.lines.after.length;
      if (op === 'removed') this.addPlain(`${margin}// ${name} removed`, 'after');
      else if (isRemarked) this.addPlain(`${margin}// ${showChange('', difference).note ?? ''}`, 'after');
    }
    for (const difference of differences)
      for (const side of sidesOf(own)) (this.anchors.get(difference) ?? {})[side] ??= this.lines[side].length;
  }

  /** An editor pairs any two equal lines, such as those of a record that went and of one that came. A sign prevents that. */
  private signed(text: string, shownOn: Side | 'both' | undefined): string {
    if (!this.isCompared || shownOn === undefined || shownOn === 'both') return text;
    return text.replace(/^ */, shownOn === 'before' ? '$&- ' : '$&+ ');
  }
}

function sidesOf(only: Side | 'both' | undefined): readonly Side[] {
  return only === undefined || only === 'both' ? SIDES : [only];
}

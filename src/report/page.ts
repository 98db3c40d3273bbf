import type { Section, SectionId } from './outline';

/** One thing in a report: its own line, and more lines for when there is room. */
export interface Item {
  readonly line: string;
  /** What ends the line while no detail follows it. */
  readonly sample?: string;
  /** A line that comes with the first detail, and before it. */
  readonly preface?: string | undefined;
  readonly details?: readonly string[];
}

/** A section as it is drawn. */
export type Block = Section & {
  readonly items: readonly Item[];
  /** For each item that is shown, how many of its details are. */
  readonly shown: number[];
};

/** Shares out the room of a report among its blocks, in the order in which they ask for it. */
export class Page {
  readonly blocks: readonly Block[];

  /** `sizeOf` says how much room a line takes. */
  constructor(
    outline: readonly Section[],
    draw: (section: Section) => Item[],
    private room: number,
    private readonly sizeOf: (line: string) => number,
  ) {
    this.blocks = outline.map((section) => ({ ...section, items: draw(section), shown: [] }));
  }

  /** Those of these sections that the report has, in this order. */
  named(...ids: SectionId[]): Block[] {
    return ids.flatMap((id) => this.blocks.filter((block) => block.id === id));
  }

  /** Shows up to `most` items of each block. With `always`, they are shown even where there is no room. */
  show(blocks: readonly Block[], most = Infinity, always = false): void {
    for (const { items, shown } of blocks) {
      for (const { line } of items.slice(shown.length, most)) {
        if (!always && this.sizeOf(line) > this.room) break;
        this.room -= this.sizeOf(line);
        shown.push(0);
      }
    }
  }

  /** Gives each shown item of each block up to `most` lines of detail, one round at a time. */
  detail(blocks: readonly Block[], most = Infinity): void {
    for (const { items, shown } of blocks) {
      for (let round = 0; round < most && shown.some((count) => count >= round); round++) {
        for (const [index, count] of shown.entries()) {
          const { preface, details } = items[index];
          const line = count === round ? details?.at(round) : undefined;
          if (line === undefined) continue;
          const size = this.sizeOf(line) + (round === 0 && preface !== undefined ? this.sizeOf(preface) : 0);
          if (size > this.room) continue;
          this.room -= size;
          shown[index]++;
        }
      }
    }
  }
}

/** The lines of each item that a block shows. */
export function shownLines({ items, shown }: Block): string[][] {
  return shown.map((count, index) => {
    const { line, sample = '', preface, details = [] } = items[index];
    return count === 0
      ? [line + sample]
      : [line, ...(preface === undefined ? [] : [preface]), ...details.slice(0, count)];
  });
}

/** One thing in a report: its own line, and more lines for when there is room. */
export interface Item {
  /** Is told whether any detail follows it. */
  readonly line: (hasDetail: boolean) => string;
  readonly details: readonly string[];
}

/** Items under one heading, and how much of them to show. */
export class Section {
  /** For each item that is shown, how many of its details are. */
  readonly shown: number[] = [];

  constructor(
    readonly heading: string,
    readonly items: readonly Item[],
  ) {}
}

/** Shares out the room of a report among its sections, in the order in which they ask for it. */
export class Page {
  /** `sizeOf` says how much room a line takes. */
  constructor(
    private room: number,
    private readonly sizeOf: (line: string) => number,
  ) {}

  /** Shows up to `most` items of a section. With `always`, they are shown even where there is no room. */
  show(section: Section, most = Infinity, always = false): void {
    const { items, shown } = section;
    while (shown.length < Math.min(most, items.length) && this.take(items[shown.length].line(false), always))
      shown.push(0);
  }

  /** Gives each shown item of a section up to `most` lines of detail, one round at a time. */
  detail({ items, shown }: Section, most: number): void {
    for (let round = 0, isGrowing = true; round < most && isGrowing; round++) {
      isGrowing = shown.some((count) => count > round);
      for (const [index, count] of shown.entries()) {
        const line = count === round ? items[index].details.at(round) : undefined;
        if (line === undefined || !this.take(line, false)) continue;
        shown[index]++;
        isGrowing = true;
      }
    }
  }

  private take(line: string, always: boolean): boolean {
    const size = this.sizeOf(line);
    if (size > this.room && !always) return false;
    this.room -= size;
    return true;
  }
}

/** A section of plain lines, which have no detail. */
export function sectionOfLines(heading: string, lines: readonly string[]): Section {
  return new Section(
    heading,
    lines.map((line) => ({ line: () => line, details: [] })),
  );
}

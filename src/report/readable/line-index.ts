import { lastAtMost, remember } from '../../core/json/collections';
import type { Span } from '../../core/json/input';
import { spanOf } from '../../core/json/spans';
import type { Path } from '../../core/json/value';
import { shownPath } from '../../core/text/path-shapes';
import type { Line } from './columns';
import type { Spot } from './spot';

/** Finds the lines of one version by the paths and the bytes of their values. */
export class LineIndex {
  private readonly byPath = new Map<string, number>();
  /** The same, for the values that start a line themselves. */
  private readonly own: ReadonlyMap<string, number>;
  private readonly starts: readonly number[];
  private readonly paths = new Map<Spot, string>();
  private readonly spans: readonly (Span & { readonly index: number })[];

  constructor(lines: readonly Line[]) {
    const spots = lines.flatMap(({ spot }, index) => (spot ? { spot, index } : []));
    // A header with several values has no line of its own, so a spot's first line stands in for its parents too.
    for (const { spot, index } of spots)
      for (let at: Spot | undefined = spot; at && !this.byPath.has(this.keyOf(at)); at = at.parent)
        this.byPath.set(this.keyOf(at), index);
    this.spans = spots
      .map(({ spot, index }) => ({ ...spanOf(spot.given.source), index }))
      .sort((a, b) => a.start - b.start);
    this.starts = this.spans.map(({ start }) => start);
    this.own = new Map(spots.toReversed().map(({ spot, index }) => [this.keyOf(spot), index]));
  }

  /** The first line of the value at exactly this path. */
  at(path: Path): number | undefined {
    return this.byPath.get(keyOfPath(path));
  }

  /** The same, or for a value with no line, the line of the nearest one around it, such as its exchange's heading. */
  around(path: Path): number {
    let found = this.at(path);
    for (let length = path.length - 1; found === undefined && length >= 0; length--)
      found = this.own.get(keyOfPath(path.slice(0, length)));
    return found ?? 0;
  }

  /** The lines whose values lie within a stretch of the document. */
  within({ start, end }: Span): number[] {
    const found: number[] = [];
    for (let at = Math.max(0, lastAtMost(this.starts, start - 1)); this.starts[at] < end; at++)
      if (this.spans[at].start >= start && this.spans[at].end <= end) found.push(this.spans[at].index);
    return found;
  }

  private keyOf(spot: Spot): string {
    const { parent, step } = spot;
    if (!parent || step === undefined) return '';
    return this.paths.get(spot) ?? remember(this.paths, spot, this.keyOf(parent) + keyOfStep(step, parent.step));
  }
}

function keyOfPath(path: Path): string {
  return path.map((step, at) => keyOfStep(step, path[at - 1])).join('');
}

/** A warning's path has its secrets shortened, so both go by that form. */
function keyOfStep(step: string | number, above: string | number | undefined): string {
  return `\n${JSON.stringify(shownPath([above ?? '', step])[1])}`;
}

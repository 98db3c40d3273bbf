import { lastAtMost } from '../json/sorted';

/** When a recording was made, as the recording itself tells. A file may hold several sittings. */
export class Clock {
  private readonly readings = new Set<number>();
  private sorted: Float64Array | undefined = undefined;

  get isKnown(): boolean {
    return this.readings.size > 0;
  }

  add(time: number): void {
    this.readings.add(time);
    this.sorted = undefined;
  }

  /** The reading that is nearest to a time; `NaN` if there is none. */
  nearest(time: number): number {
    const sorted = (this.sorted ??= Float64Array.from(this.readings).sort());
    const below = lastAtMost(sorted, time);
    return sorted[below + 1] - time < time - sorted[below] ? sorted[below + 1] : (sorted.at(below) ?? NaN);
  }
}

import { describeLength, Ms } from '../../text/times';

const MOST_READINGS = 10_000;

/** How far a time is from the recording's own. */
export interface Offset {
  readonly time: number;
  /** Negative for a time before the recording. */
  readonly length: number;
  /** What told the time: `this recording's Date header`. */
  readonly source: string;
}

/** When a recording was made, as the recording itself tells. A file may hold several sittings. */
export class Clock {
  private readonly byMinute = new Map<number, readonly [time: number, source: string]>();
  private sorted: (readonly [time: number, source: string])[] | undefined = undefined;

  get isKnown(): boolean {
    return this.byMinute.size > 0;
  }

  add(time: number, source: string): void {
    const minute = Math.floor(time / Ms.Minute);
    if (this.byMinute.size >= MOST_READINGS || this.byMinute.has(minute)) return;
    this.byMinute.set(minute, [time, source]);
    this.sorted = undefined;
  }

  /** The offset from the nearest reading, if there is a time and a reading. */
  offsetOf(time: number | undefined): Offset | undefined {
    if (time === undefined || !this.isKnown) return undefined;
    const sorted = (this.sorted ??= [...this.byMinute.values()].sort(([a], [b]) => a - b));
    let low = 0;
    for (let high = sorted.length - 1; low < high;) {
      const middle = (low + high) >> 1;
      if (time - sorted[middle][0] > sorted[middle + 1][0] - time) low = middle + 1;
      else high = middle;
    }
    return { time, length: time - sorted[low][0], source: sorted[low][1] };
  }
}

/** An offset in plain words: `3 s from this recording's Date header`. */
export function describeOffset({ length, source }: Offset): string {
  const relation = Math.abs(length) <= 5 * Ms.Minute ? 'from' : length < 0 ? 'before' : 'after';
  return `${describeLength(length)} ${relation} ${source}`;
}

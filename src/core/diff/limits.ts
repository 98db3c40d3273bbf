/** Where a comparison gives up detail to keep its time and memory in bounds. */
export interface Limits {
  /** How many items of each array are aligned at once. Longer arrays are aligned a window at a time. */
  readonly alignedItems: number;
  /** How many differences one file may have before its fingerprint alone speaks for the rest. */
  readonly differences: number;
  /** How many changes are listed; the others are only counted. */
  readonly listed: number;
  /** About how many of one group's changes are listed. */
  readonly examples: number;
}

/** The limits that hold unless a caller gives others. */
export const DEFAULT_LIMITS: Limits = {
  alignedItems: 1_000_000,
  differences: 5_000_000,
  listed: 10_000,
  examples: Infinity,
};

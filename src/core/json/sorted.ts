/** The index of the last number in a rising list that is at most `limit`; 0 if there is none. */
export function lastAtMost(rising: ArrayLike<number>, limit: number): number {
  let low = 0;
  for (let high = rising.length - 1; low < high;) {
    const middle = (low + high + 1) >> 1;
    if (rising[middle] <= limit) low = middle;
    else high = middle - 1;
  }
  return low;
}

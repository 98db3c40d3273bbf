/** What Windows says while a virus scanner or an indexer has a file open. */
const HELD_CODES: ReadonlySet<string | undefined> = new Set(['EPERM', 'EACCES', 'EBUSY']);
/** With a pause after each, about two seconds. A scanner lets go well within that, and a real refusal is not put off long. */
const MOST_TRIES = 100;
const PAUSE_MS = 20;

/** Blocks this thread for a moment. */
export function pause(): void {
  Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, PAUSE_MS);
}

/** Moves or removes a file, and tries again while another program holds it. */
export function whenReleased(step: () => void): void {
  for (let tries = 1; ; tries++) {
    try {
      step();
      return;
    } catch (error) {
      if (tries === MOST_TRIES || !HELD_CODES.has((error as NodeJS.ErrnoException).code)) throw error;
      pause();
    }
  }
}

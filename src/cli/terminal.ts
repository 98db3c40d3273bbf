import { isatty } from 'node:tty';
import type { Progress } from '../project/host';
import { printable } from '../report/safe-text';

/** Work that ends sooner would only flash its progress, and the eye follows no quicker redrawing. */
const QUIET_MS = 500;
const REDRAW_MS = 100;

let lastDrawn = 0;
let isDrawn = false;

/** Whether results get colour: only on a terminal, and never against NO_COLOR. */
export function wantsColour(): boolean {
  return isatty(process.stdout.fd) && !process.env.NO_COLOR && process.env.TERM !== 'dumb';
}

/** Writes a result to standard output. */
export function print(result: string | Uint8Array): void {
  clearStatus();
  process.stdout.write(result);
}

/** Writes a line that is not a result to standard error. It may hold users' text. */
export function tell(line: string): void {
  clearStatus();
  process.stderr.write(`${printable(line)}\n`);
}

/** Shows what is going on, in one line that the next output replaces; only on a terminal. */
export function showStatus(text: string): void {
  if (!process.stderr.isTTY || process.env.TERM === 'dumb') return;
  process.stderr.write(`\r\x1b[K${printable(text).slice(0, (process.stderr.columns || 80) - 1)}`);
  isDrawn = true;
  lastDrawn = performance.now();
}

/** Takes the status line away. */
export function clearStatus(): void {
  if (isDrawn) process.stderr.write('\r\x1b[K');
  isDrawn = false;
}

/** Progress for work that may turn out long; quick work shows none. */
export function progressOf(doing: string): Progress {
  return (done, total) => {
    const now = performance.now();
    if (now > QUIET_MS && now - lastDrawn > REDRAW_MS && total > 0)
      showStatus(`${doing} ${Math.floor((100 * done) / total)}%`);
  };
}

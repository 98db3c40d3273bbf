import type { Method } from '../../core/diff/place';
import type { Tolerance } from '../../core/rules/rule';
import type { Status, Verdict } from '../check/verdict';

/** What a log says of one fixture, or of one pair of row sets. It holds paths, never values. */
export interface LogRecord {
  readonly path: string;
  readonly status: Status;
  readonly content?: string;
  readonly raw?: string;
  readonly durationMs: number;
  readonly decidedBy: Verdict['decidedBy'];
  /** The bounds that cleared a number. */
  readonly epsilon?: readonly Tolerance[];
  readonly method?: Method;
  readonly changedPaths?: readonly string[];
}

/** One line of a log. */
export interface LoggedRun {
  readonly version: 1;
  readonly command: string;
  readonly time: string;
  readonly durationMs: number;
  readonly fixtures: readonly LogRecord[];
}

/** A verdict as the log holds it. */
export function logRecord({
  path,
  status,
  current,
  durationMs,
  decidedBy,
  tolerances,
  method,
  changedPaths = [],
}: Verdict): LogRecord {
  return {
    path,
    status,
    ...current,
    durationMs: Math.round(durationMs * 1000) / 1000,
    decidedBy,
    epsilon: tolerances,
    method,
    changedPaths,
  };
}

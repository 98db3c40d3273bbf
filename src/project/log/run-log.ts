import { basename } from 'node:path';
import type { Method } from '../../core/diff/place';
import { formatNamedBy } from '../../core/formats/file-format';
import type { Tolerance } from '../../core/rules/rule';
import type { Status, Verdict } from '../check/verdict';
import { isFixtureFile } from '../compare/two-paths';
import { OWN_FILES } from '../file-paths';
import { ProblemError, problemWith, unlessUnreadable, withFile } from '../host';
import type { Workspace } from '../project';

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
export function logRecord(verdict: Verdict): LogRecord {
  const { path, status, current, decidedBy, tolerances, method, changedPaths = [] } = verdict;
  const durationMs = Math.round(verdict.durationMs * 1000) / 1000;
  return { path, status, ...current, durationMs, decidedBy, epsilon: tolerances, method, changedPaths };
}

const LOGGED_RUN = /"version":1,"command":/;

/** Throws a `ProblemError` for a file that a log must not be appended to: a fixture, one of ours, or other data. */
export function requireLogFile(workspace: Workspace, file: string): void {
  const { host, config } = workspace;
  const real = host.realPath(file);
  const isOurs = (name: string): boolean => name === config || OWN_FILES.includes(basename(name).toLowerCase());
  const isFixture = (name: string): boolean =>
    unlessUnreadable(() => isFixtureFile(workspace.projectOf(name), name)) === true;
  const holdsOtherData = (): boolean => {
    const [head = Buffer.alloc(0)] = host.stat(real)?.size ? host.chunks(real) : [];
    const text = head.toString();
    return (formatNamedBy(real) !== undefined || head.includes(0)) && text.trim() !== '' && !LOGGED_RUN.test(text);
  };
  const refusal = (reason: string): Error =>
    new ProblemError([problemWith(file, `--log will not write here: ${reason}`)]);
  if ([file, real].some(isOurs)) throw refusal("it is one of Fixture Guard's own files");
  if ([file, real].some(isFixture)) throw refusal('it is a fixture, or would be one');
  if (withFile(file, holdsOtherData)) throw refusal('it holds other data');
}

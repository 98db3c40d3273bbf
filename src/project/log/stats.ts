import * as v from 'valibot';
import { InputError } from '../../core/json/input';
import { compareText } from '../../core/json/key-order';
import { STATUSES } from '../check/verdict';
import { type Problem, toProblem } from '../host';

// The list points at where a rule would help most, and the long tail does not.
const MOST_PATHS = 10;

const runSchema = v.object({
  version: v.literal(1),
  durationMs: v.number(),
  fixtures: v.array(
    v.object({
      status: v.picklist(STATUSES),
      durationMs: v.number(),
      decidedBy: v.string(),
      method: v.optional(v.string()),
      changedPaths: v.optional(v.array(v.string()), []),
    }),
  ),
});

const lineSchema = v.pipe(v.string(), v.trim(), v.parseJson(), runSchema);

/** Times in milliseconds. */
export interface Latency {
  readonly median: number;
  readonly p95: number;
  readonly max: number;
}

/** What a log adds up to. */
export interface LogStats {
  readonly runs: number;
  readonly checks: number;
  /** Checks in which only noise moved. */
  readonly noise: number;
  readonly changed: number;
  /** `noise` as a share of `noise` and `changed`; `null` where nothing moved. */
  readonly noiseShare: number | null;
  readonly withinTolerance: number;
  readonly fallbacks: { readonly position: number; readonly fingerprint: number };
  readonly topPaths: readonly { readonly path: string; readonly count: number }[];
  readonly latency: { readonly run: Latency; readonly fixture: Latency };
}

/** Adds up a log's lines. One that is not a run, as after a kill in mid-write, is a problem; the others count. */
export async function logStats(
  file: string,
  lines: AsyncIterable<string>,
): Promise<{ stats: LogStats; problems: Problem[] }> {
  const problems: Problem[] = [];
  const tally = new Map<string, number>();
  const pathCounts = new Map<string, number>();
  const runTimes: number[] = [];
  const fixtureTimes: number[] = [];
  const bump = (counts: Map<string, number>, key: string): unknown => counts.set(key, (counts.get(key) ?? 0) + 1);
  let line = 0;
  for await (const text of lines) {
    line++;
    if (text.trim() === '' || text.trimStart().startsWith('//')) continue;
    const run = v.safeParse(lineSchema, text);
    if (!run.success) {
      problems.push(toProblem(file, new InputError('this line is not a run that --log wrote', { line, column: 1 })));
      continue;
    }
    runTimes.push(run.output.durationMs);
    for (const { status, durationMs, decidedBy, method, changedPaths } of run.output.fixtures) {
      fixtureTimes.push(durationMs);
      for (const key of [status, `by ${decidedBy}`, `method ${method ?? ''}`]) bump(tally, key);
      for (const path of changedPaths) bump(pathCounts, path);
    }
  }
  if (runTimes.length + problems.length === 0) problems.push(toProblem(file, new InputError('the log holds no run')));

  const countOf = (key: string): number => tally.get(key) ?? 0;
  const noise = countOf('noise');
  const changed = countOf('changed');
  const topPaths = [...pathCounts]
    .sort(([pathA, a], [pathB, b]) => b - a || compareText(pathA, pathB))
    .slice(0, MOST_PATHS);
  const stats: LogStats = {
    runs: runTimes.length,
    checks: fixtureTimes.length,
    noise,
    changed,
    noiseShare: noise + changed === 0 ? null : noise / (noise + changed),
    withinTolerance: countOf('by tolerance'),
    fallbacks: { position: countOf('method position'), fingerprint: countOf('method fingerprint') },
    topPaths: topPaths.map(([path, count]) => ({ path, count })),
    latency: { run: latencyOf(runTimes), fixture: latencyOf(fixtureTimes) },
  };
  return { stats, problems };
}

function latencyOf(times: readonly number[]): Latency {
  const sorted = Float64Array.from(times).sort();
  const at = (share: number): number => sorted.at(Math.ceil(share * sorted.length) - 1) ?? 0;
  return { median: at(0.5), p95: at(0.95), max: at(1) };
}

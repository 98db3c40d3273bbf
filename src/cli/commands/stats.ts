import { createReadStream } from 'node:fs';
import { createInterface } from 'node:readline';
import type { Command } from 'commander';
import { counted } from '../../core/text/tokens';
import { ProblemError, STANDARD_INPUT, toProblem } from '../../project/host';
import { type Latency, type LogStats, logStats } from '../../project/log/stats';
import { jsonText } from '../../report/json-report';
import { printable } from '../../report/safe-text';
import { fileNamedBy } from '../arguments';
import { finish, workspaceOf } from '../context';
import { formatOption, print } from '../output';

/** `stats`: what a `--log` file adds up to. */
export function addStats(program: Command): void {
  program
    .command('stats')
    .description('summarise a --log file')
    .argument('<log>', 'the log; - is stdin')
    .addOption(formatOption(['text', 'json']))
    .action(summarise);
}

async function summarise(log: string, { format }: { format: 'text' | 'json' }, command: Command): Promise<void> {
  const workspace = workspaceOf(command);
  const file = fileNamedBy(workspace, log);
  const input = file === STANDARD_INPUT ? process.stdin : createReadStream(file);
  const lines = createInterface({ input, crlfDelay: Infinity });
  const { stats, problems } = await logStats(file, lines).catch((error: unknown) => {
    throw new ProblemError([toProblem(file, error)]);
  });
  finish(workspace, problems);
  if (stats.runs > 0) print(format === 'json' ? jsonText(stats) : statsText(stats));
}

function statsText(stats: LogStats): string {
  const { runs, checks, noise, changed, noiseShare, withinTolerance, fallbacks, topPaths, latency } = stats;
  const times = ({ median, p95, max }: Latency): string =>
    `median ${median.toFixed(1)} ms, p95 ${p95.toFixed(1)} ms, max ${max.toFixed(1)} ms`;
  const share =
    noiseShare === null
      ? 'nothing moved'
      : `${Math.round(100 * noiseShare)}% (${noise} of ${noise + changed}), ${withinTolerance} by tolerance`;
  return [
    `${counted(runs, 'run')}, ${counted(checks, 'fixture check')}`,
    `Suppressed as noise: ${share}`,
    `Fallbacks: ${fallbacks.position} by position, ${fallbacks.fingerprint} by fingerprint alone`,
    `Latency per run: ${times(latency.run)}`,
    `Latency per fixture: ${times(latency.fixture)}`,
    ...(topPaths.length > 0 ? ['Paths that change most:'] : []),
    ...topPaths.map(({ path, count }) => `${String(count).padStart(6)}  ${printable(path)}`),
    '',
  ].join('\n');
}

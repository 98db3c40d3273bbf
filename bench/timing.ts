import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';

export const CLI = resolve('dist/cli.js');

const RECORD_PEAK = `
  if (require('node:worker_threads').isMainThread) {
    process.on('exit', () => require('node:fs').writeSync(3, String(process.resourceUsage().maxRSS)));
  }`;

export const median = (values: number[]) => values.toSorted((a, b) => a - b)[values.length >> 1];
export const ms = (time: number) => (time >= 1000 ? `${(time / 1000).toFixed(1)} s` : `${time.toPrecision(3)} ms`);
export const times = (ratio: number) => `${ratio.toFixed(ratio < 100 ? 2 : 0)}×`;

/** The median milliseconds of each task. They take turns, so that a busy moment falls on all alike. */
export function race(tasks: Record<string, () => unknown>, rounds: number, warmUp = 3): Record<string, number> {
  const samples = Object.values(tasks).map((): number[] => []);
  for (let round = -warmUp; round < rounds; round++) {
    Object.values(tasks).forEach((task, index) => {
      const started = performance.now();
      task();
      if (round >= 0) samples[index].push(performance.now() - started);
    });
  }
  return Object.fromEntries(Object.keys(tasks).map((name, index) => [name, median(samples[index])]));
}

/** Runs a task in a temporary folder. */
export function inScratch<Result>(task: (folder: string) => Result): Result {
  const folder = mkdtempSync(join(tmpdir(), 'fixture-guard-bench-'));
  try {
    writeFileSync(join(folder, 'record-peak.cjs'), RECORD_PEAK);
    return task(folder);
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

/** Runs Node in a folder of `inScratch`, and gives its time, its peak resident bytes and its output. */
export function runNode(folder: string, words: string[], expectedCode = 0) {
  const started = performance.now();
  const { status, stdout, stderr, output } = spawnSync(process.execPath, ['--require', './record-peak.cjs', ...words], {
    cwd: folder,
    encoding: 'utf8',
    maxBuffer: Infinity,
    stdio: ['ignore', 'pipe', 'pipe', 'pipe'],
  });
  if (status !== expectedCode) throw new Error(`${words.join(' ')} exited with ${status}: ${stderr}`);
  return { time: performance.now() - started, peak: Number(output[3]) * 1024, stdout };
}

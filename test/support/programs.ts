import { spawnSync } from 'node:child_process';

/** Whether a command runs here and succeeds. */
export function works([program, ...words]: readonly string[]) {
  return spawnSync(program, words).status === 0;
}

/** A test that needs another program. Where `probe` fails, it is skipped and says so. */
export function itWith(probe: readonly string[], title: string, test: Mocha.Func | Mocha.AsyncFunc) {
  if (process.platform !== 'win32' && works(probe)) it(title, test as Mocha.Func);
  else it.skip(`skipped, since "${probe.join(' ')}" does not run here: ${title}`);
}

import { writeFileSync } from 'node:fs';
import Mocha from 'mocha';

/** How many tests ended each way. */
export interface Tally {
  passed: number;
  failed: number;
  skipped: number;
}

/** Runs inside the editor: declares the bundled tests, runs them, and leaves their tally in a file. */
export async function runSuite(declareTests: () => void, tallyFile: string, color: boolean): Promise<void> {
  const mocha = new Mocha({ timeout: 60_000, slow: 10_000, color });
  // This is how mocha provides `describe` and `it` to a file that it loads itself.
  mocha.suite.emit('pre-require', globalThis, '', mocha);
  declareTests();
  const { stats } = await new Promise<Mocha.Runner>((resolve) => {
    const runner = mocha.run(() => resolve(runner));
  });
  const tally: Tally = { passed: stats?.passes ?? 0, failed: stats?.failures ?? 0, skipped: stats?.pending ?? 0 };
  writeFileSync(tallyFile, JSON.stringify(tally));
}

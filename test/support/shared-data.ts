import { existsSync } from 'node:fs';
import { join, resolve } from 'node:path';

const SHARED = resolve(__dirname, '../../../shared');

/** A path in the outside test data, which is kept beside the project and never in it. */
export function sharedPath(...steps: string[]) {
  return join(SHARED, ...steps);
}

/** A suite that needs outside data. Where that is absent, it is one skipped test that says so. */
export function describeWithShared(title: string, needed: string, suite: (this: Mocha.Suite) => void) {
  if (existsSync(sharedPath(needed))) describe(title, suite);
  else describe(title, () => it.skip(`skipped: ../shared/${needed} is absent`));
}

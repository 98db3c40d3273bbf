import { join, resolve } from 'node:path';
import { runCommand } from './command';
import { projectRoot } from './paths';

/** The VSIX that FIXTURE_GUARD_VSIX names, or else one packaged from the source into `folder`. */
export async function obtainVsix(folder: string): Promise<string> {
  if (process.env.FIXTURE_GUARD_VSIX) return resolve(process.env.FIXTURE_GUARD_VSIX);
  const vsix = join(folder, 'fixture-guard.vsix');
  await runCommand(process.execPath, ['scripts/package.mjs', vsix], projectRoot);
  return vsix;
}

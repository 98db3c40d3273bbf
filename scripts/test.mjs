// From a fresh clone to the result of every test, on the last line. It runs before anything is installed.
import { spawnSync } from 'node:child_process';
import { existsSync, mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { ensureDependencies, runNode, runNpm } from './run.mjs';

const SUITES = ['test:unit -- --reporter ./scripts/test/tally-reporter.cjs', 'test:editor'];
const total = { passed: 0, failed: 0, skipped: 0 };

// What could not run counts as one failure, so the last line never reads as a success when the run was not one.
function couldNotRun(what) {
  console.error(`\n${what} did not run to its end.`);
  total.failed += 1;
}

function runSuite(script) {
  const folder = mkdtempSync(join(tmpdir(), 'fixture-guard-tally-'));
  const file = join(folder, 'tally.json');
  const succeeded = runNpm(`run ${script}`, { env: { ...process.env, FIXTURE_GUARD_TALLY: file } });
  const tally = existsSync(file) ? JSON.parse(readFileSync(file, 'utf8')) : undefined;
  rmSync(folder, { recursive: true });
  for (const key of Object.keys(total)) total[key] += tally?.[key] ?? 0;
  if (tally === undefined || (!succeeded && tally.failed === 0)) couldNotRun(script.split(' ')[0]);
}

// Only as root, as in a fresh container: on someone's own machine, system packages are theirs to install.
if (process.getuid?.() === 0 && existsSync('/usr/bin/apt-get')) {
  spawnSync('bash', [join(import.meta.dirname, 'install-system-packages.sh')], { stdio: 'inherit' });
}

if (!ensureDependencies()) couldNotRun('The install');
else if (!runNode(['scripts/build.mjs'])) couldNotRun('The build');
else SUITES.forEach(runSuite);

console.log(`\n${total.passed} passed, ${total.failed} failed${total.skipped > 0 ? `, ${total.skipped} skipped` : ''}`);
process.exitCode = total.failed > 0 ? 1 : 0;

// Runs the named scenarios, or all of them, in a real VS Code: `npm run test:editor -- NAME`.
import { writeFileSync } from 'node:fs';
import { chooseHost } from './choose-host';
import { runCommand } from './command';
import { projectRoot } from './paths';
import { runScenario, scenarioNames } from './scenario';
import type { Tally } from './suite';
import { temporaryFolder } from './temporary-folder';
import { obtainVsix } from './vsix';

function selectScenarios(requested: string[]): string[] {
  const known = scenarioNames();
  if (known.length === 0) throw new Error('There are no scenarios in test/editor/scenarios.');
  const unknown = requested.find((name) => !known.includes(name));
  if (unknown !== undefined) throw new Error(`There is no scenario "${unknown}". There are: ${known.join(', ')}.`);
  return requested.length > 0 ? requested : known;
}

async function runScenarios(names: string[]): Promise<Tally> {
  await runCommand(process.execPath, ['scripts/build.mjs', 'cli'], projectRoot);
  const vsix = await obtainVsix(temporaryFolder());
  const host = await chooseHost();
  console.log(`Editor: ${host.description}`);

  const total = { passed: 0, failed: 0, skipped: 0 };
  for (const name of names) {
    console.log(`\nScenario: ${name}`);
    const tally = await runScenario(name, host, vsix).catch((error: unknown) => {
      console.error(`The scenario "${name}" could not run.`, error);
      return { passed: 0, failed: 1, skipped: 0 };
    });
    total.passed += tally.passed;
    total.failed += tally.failed;
    total.skipped += tally.skipped;
  }
  return total;
}

async function main(): Promise<void> {
  const total = await runScenarios(selectScenarios(process.argv.slice(2)));
  if (process.env.FIXTURE_GUARD_TALLY) writeFileSync(process.env.FIXTURE_GUARD_TALLY, JSON.stringify(total));
  console.log(`\nEditor tests: ${total.passed} passing, ${total.failed} failing, ${total.skipped} pending`);
  process.exitCode = total.failed > 0 ? 1 : 0;
}

// Leaving through `exit` is what stops the server, which is outside this process group.
for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.once(signal, () => process.exit(1));

main().catch((error: unknown) => {
  console.error(error instanceof Error ? error.message : error);
  process.exit(1);
});

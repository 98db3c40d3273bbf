import { execFileSync } from 'node:child_process';
import { cpSync, existsSync, readdirSync, rmSync, statSync } from 'node:fs';
import { join, sep } from 'node:path';
import { chooseHost } from '../test/editor/host/choose-host';
import { temporaryFolder } from '../test/editor/host/temporary-folder';
import { obtainVsix } from '../test/editor/host/vsix';
import { cli, commitAll } from '../test/editor/support/files';
import { measure } from './editor';
import { SUITES } from './suite';
import { ms, race, times } from './timing';

/** Times reading and reviewing in a real editor, on the suite that has the largest cassette, beside its warm `check`. */
export async function benchReview(): Promise<void> {
  if (!existsSync(SUITES)) return console.log('Review: skipped, since there is no shared folder beside the project');
  const sizeOf = (path: string) => statSync(join(SUITES, path)).size;
  const cassettes = readdirSync(SUITES, { recursive: true, encoding: 'utf8' }).filter((path) =>
    /\.(har|ya?ml)$/.test(path),
  );
  const [largest] = cassettes.sort((a, b) => sizeOf(b) - sizeOf(a));
  const [suite, version, ...path] = largest.split(sep);
  process.env.FIXTURE_GUARD_LARGEST = ['cassettes', ...path].join('/');
  let check = 0;
  const prepare = (folder: string) => {
    const lay = (number: number) => {
      rmSync(join(folder, 'cassettes'), { recursive: true, force: true });
      cpSync(join(SUITES, suite, String(number)), join(folder, 'cassettes'), { recursive: true });
      execFileSync('chmod', ['-R', 'u+w', folder]);
    };
    lay(Number(version) - 1);
    cli(folder, 'init', '--yes');
    commitAll(folder);
    lay(Number(version));
    ({ check } = race({ check: () => cli(folder, 'check') }, 3, 1));
  };
  const steps = await measure(await chooseHost(), await obtainVsix(temporaryFolder()), 'review', prepare);
  console.log(
    `A review of ${suite}, whose warm check takes ${ms(check)}; its largest cassette has ${sizeOf(largest)} bytes`,
  );
  for (const { work, time } of steps) console.log(`  ${work}: ${ms(time)}, ${times(time / check)} that check`);
}

import { execFileSync } from 'node:child_process';
import { cpSync, existsSync, readdirSync, rmSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { CLI, inScratch, ms, race, runNode, times } from './timing';

const SUITE = resolve('../shared/corpus/suites/EasyPost+easypost-node');
const PLAIN_SCRIPT = `const fs = require('node:fs');
  for (const file of fs.readdirSync('cassettes', { recursive: true }).filter((name) => name.endsWith('.har')))
    require('node:crypto').hash('sha256', JSON.stringify(JSON.parse(fs.readFileSync('cassettes/' + file, 'utf8'))));`;

/** `check` on real cassettes under the rules that `init` writes, before and after a real re-recording. */
export function benchSuite(): void {
  if (!existsSync(SUITE))
    return console.log('A real suite: skipped, since there is no shared folder beside the project');
  inScratch((folder) => {
    const [first, second] = readdirSync(SUITE).sort();
    const lay = (version: string) => {
      rmSync(join(folder, 'cassettes'), { recursive: true, force: true });
      cpSync(join(SUITE, version), join(folder, 'cassettes'), { recursive: true });
    };
    const measure = (title: string, code: number, ...words: string[]) => {
      const { ours, script } = race(
        {
          ours: () => runNode(folder, [CLI, 'check', ...words], code),
          script: () => runNode(folder, ['-e', PLAIN_SCRIPT]),
        },
        7,
        1,
      );
      console.log(
        `A real suite, ${title}: ${ms(ours)}, ${times(ours / script)} the time of a script that only parses, stringifies and hashes`,
      );
    };
    lay(first);
    execFileSync('git', ['init', '--quiet'], { cwd: folder });
    runNode(folder, [CLI, 'init', '--yes']);
    execFileSync('git', ['add', '--all'], { cwd: folder });
    measure('check', 0);
    measure('check with every warning', 1, '--strict');
    lay(second);
    measure('check after a re-recording', 1);
  });
}

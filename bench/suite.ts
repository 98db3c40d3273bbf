import { execFileSync } from 'node:child_process';
import { cpSync, existsSync, readdirSync, rmSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { CLI, inScratch, median, ms, runNode, times } from './timing';

const SUITES = resolve('../shared/corpus/suites');
const PLAIN_SCRIPT = `const fs = require('node:fs');
  const yaml = require(${JSON.stringify(resolve('node_modules/js-yaml'))});
  for (const file of fs.readdirSync('cassettes', { recursive: true }).filter((name) => /\\.(har|json|ya?ml)$/.test(name))) {
    const text = fs.readFileSync('cassettes/' + file, 'utf8');
    let data = text;
    // The parser refuses a few files that libyaml wrote, and those are hashed as they are.
    try { data = file.endsWith('ml') ? yaml.load(text) : JSON.parse(text); } catch {}
    require('node:crypto').hash('sha256', JSON.stringify(data));
  }`;
/** Another build's command line, to time beside this one. */
const OTHER_CLI = process.env.FIXTURE_GUARD_COMPARE;

/** Whole commands on real suites with every version side by side, under the rules that `init` writes. */
export function benchSuite(): void {
  if (!existsSync(SUITES))
    return console.log('Real suites: skipped, since there is no shared folder beside the project');
  inScratch((folder) => {
    const git = (...words: string[]) =>
      execFileSync('git', ['-c', 'user.name=Bench', '-c', 'user.email=bench@example.com', ...words], { cwd: folder });
    const remove = (...paths: string[]) =>
      paths.forEach((path) => rmSync(join(folder, path), { recursive: true, force: true }));
    /** With a `shift` of 1, each version's folder gets the next recording, and the last gets the first. */
    const lay = (shift: number) => {
      remove('cassettes');
      for (const suite of readdirSync(SUITES).filter((name) => name.includes('+'))) {
        const versions = readdirSync(join(SUITES, suite)).sort();
        for (const [at, version] of versions.entries()) {
          const from = join(SUITES, suite, versions[(at + shift) % versions.length]);
          cpSync(from, join(folder, 'cassettes', suite, version), { recursive: true });
        }
      }
      execFileSync('chmod', ['-R', 'u+w', join(folder, 'cassettes')]);
    };
    const measure = (title: string, code: number, words: string[], prepare = () => {}) => {
      const timeOf = (cli: string) => {
        prepare();
        return runNode(folder, [cli, ...words], code).time;
      };
      const rounds = [0, 1, 2].map(() => ({
        other: OTHER_CLI ? timeOf(OTHER_CLI) : NaN,
        ours: timeOf(CLI),
        script: runNode(folder, ['-e', PLAIN_SCRIPT]).time,
      }));
      const [ours, script, other] = ['ours', 'script', 'other'].map((name) =>
        median(rounds.map((round) => round[name])),
      );
      const beside = OTHER_CLI ? `, ${Math.round((100 * ours) / other)}% of the other build's time` : '';
      console.log(
        `Real suites, ${title}: ${ms(ours)}, ${times(ours / script)} a script that only parses and hashes${beside}`,
      );
    };
    const cache = join(folder, '.git/fixture-guard');
    const forget = () => remove('.git/fixture-guard');
    lay(0);
    git('init', '--quiet');
    git('add', 'cassettes');
    git('commit', '--quiet', '--message', 'Record');
    measure('init', 0, ['init', '--yes'], () =>
      remove('fixture-guard.jsonc', 'fixture-guard.lock.json', '.git/fixture-guard'),
    );
    git('add', '--all');
    git('commit', '--quiet', '--message', 'Guard');
    measure('a first check with every warning', 1, ['check', '--strict'], forget);
    measure('a second one', 1, ['check', '--strict']);
    measure('check --staged with every warning', 1, ['check', '--staged', '--strict']);
    cpSync(cache, `${cache}-before`, { recursive: true });
    lay(1);
    measure('the first check after a re-recording', 1, ['check', '--strict'], () =>
      cpSync(`${cache}-before`, cache, { recursive: true }),
    );
    measure('the same with no cache', 1, ['check', '--strict'], forget);
  });
}

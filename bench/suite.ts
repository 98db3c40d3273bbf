import { execFileSync } from 'node:child_process';
import { cpSync, existsSync, readdirSync, rmSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { CLI, inScratch, median, ms, runNode, times } from './timing';

export const SUITES = resolve('../shared/corpus/suites');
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

const CACHE = '.git/fixture-guard';

/** The suites in a repository of one build's own, since another build may write rules that it cannot read. */
class Copy {
  constructor(
    readonly cli: string,
    readonly folder: string,
  ) {}

  git(...words: string[]): void {
    execFileSync('git', ['-c', 'user.name=Bench', '-c', 'user.email=bench@example.com', ...words], {
      cwd: this.folder,
    });
  }

  commit(): void {
    this.git('add', '--all');
    this.git('commit', '--quiet', '--message', 'Record');
  }

  remove(...paths: string[]): void {
    for (const path of paths) rmSync(join(this.folder, path), { recursive: true, force: true });
  }

  copy(from: string, to: string): void {
    this.remove(to);
    if (existsSync(join(this.folder, from)))
      cpSync(join(this.folder, from), join(this.folder, to), { recursive: true });
  }

  /** With a `shift` of 1, each version's folder gets the next recording, and the last gets the first. */
  lay(shift: number): void {
    this.remove('cassettes');
    for (const suite of readdirSync(SUITES).filter((name) => name.includes('+'))) {
      const versions = readdirSync(join(SUITES, suite)).sort();
      for (const [at, version] of versions.entries()) {
        const from = join(SUITES, suite, versions[(at + shift) % versions.length]);
        cpSync(from, join(this.folder, 'cassettes', suite, version), { recursive: true });
      }
    }
    execFileSync('chmod', ['-R', 'u+w', join(this.folder, 'cassettes')]);
  }
}

/** Whole commands on real suites with every version side by side, under the rules that `init` writes. */
export function benchSuite(): void {
  if (!existsSync(SUITES))
    return console.log('Real suites: skipped, since there is no shared folder beside the project');
  inScratch((ours) =>
    inScratch((other) => timeCommands([new Copy(CLI, ours), ...(OTHER_CLI ? [new Copy(OTHER_CLI, other)] : [])])),
  );
}

function timeCommands(copies: readonly Copy[]): void {
  const measure = (title: string, code: number, words: string[], prepare?: (copy: Copy) => void) => {
    const rounds = [0, 1, 2].map(() => [
      runNode(copies[0].folder, ['-e', PLAIN_SCRIPT]).time,
      ...copies.map((copy) => {
        prepare?.(copy);
        return runNode(copy.folder, [copy.cli, ...words], code).time;
      }),
    ]);
    const [script, ours, other] = rounds[0].map((_, at) => median(rounds.map((round) => round[at])));
    const beside = OTHER_CLI ? `, ${Math.round((100 * ours) / other)}% of the other build's time` : '';
    console.log(
      `Real suites, ${title}: ${ms(ours)}, ${times(ours / script)} a script that only parses and hashes${beside}`,
    );
  };
  const forget = (copy: Copy) => copy.remove(CACHE);
  for (const copy of copies) {
    copy.lay(0);
    copy.git('init', '--quiet');
    copy.commit();
  }
  measure('init', 0, ['init', '--yes'], (copy) => copy.remove('fixture-guard.jsonc', 'fixture-guard.lock.json', CACHE));
  for (const copy of copies) copy.commit();
  measure('a first check with every warning', 1, ['check', '--strict'], forget);
  measure('a second one', 1, ['check', '--strict']);
  measure('check --staged with every warning', 1, ['check', '--staged', '--strict']);
  for (const copy of copies) {
    copy.copy(CACHE, `${CACHE}-before`);
    copy.lay(1);
  }
  measure('the first check after a re-recording', 1, ['check', '--strict'], (copy) =>
    copy.copy(`${CACHE}-before`, CACHE),
  );
  measure('the same with no cache', 1, ['check', '--strict'], forget);
}

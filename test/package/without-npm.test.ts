import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { parse } from 'yaml';
import { version } from '../../package.json';
import { itWith } from '../support/programs';
import { LOCK, Sandbox } from '../support/sandbox';
import { copyProject, PACKAGING_TIMEOUT_MS, projectRoot, run, scratchFolder } from './project-copy';

const A = 'fixtures/a.json';

/** The first YAML block under a heading of the manual. */
function recipe(heading: string) {
  const manual = readFileSync(join(projectRoot, 'docs/commands.md'), 'utf8').replaceAll('\r\n', '\n');
  return manual.split(`## ${heading}\n`)[1].split(/```(?:yaml)?\n/)[1];
}

describe('a project with no package.json', function () {
  this.timeout(PACKAGING_TIMEOUT_MS);
  let scratch, copy;
  before(() => {
    copy = copyProject((scratch = scratchFolder()));
    run(
      'git init -q && git add -A && git -c user.name=Test -c user.email=test@example.com -c commit.gpgsign=false commit -q -m Snapshot',
      copy,
    );
  });
  after(() => rmSync(scratch, { recursive: true, force: true }));

  itWith(['pre-commit', '--version'], 'is guarded by the hook, as the manual sets it up', () => {
    const config = parse(recipe('As a pre-commit hook'));
    Object.assign(config.repos[0], { repo: copy, rev: run('git rev-parse HEAD', copy).trim() });
    const sandbox = Sandbox.guarded({ [A]: { v: 1 }, '.pre-commit-config.yaml': config }).write({ [A]: { v: 2 } });
    const env = { ...process.env, PRE_COMMIT_HOME: join(scratch, 'hooks') };
    const hook = () => spawnSync('pre-commit', ['run'], { cwd: sandbox.folder, env, encoding: 'utf8' });
    sandbox.expect(0, 'accept');
    sandbox.git('add', A);
    assert.match(hook().stdout, /Failed[^]*1 → 2/);
    sandbox.git('add', LOCK);
    assert.equal(hook().status, 0);
  });

  it('gets the command from the line with which pre-commit 4.6 installs a hook', () => {
    const prefix = join(scratch, 'global');
    run(
      `npm install --global --prefix "${prefix}" --allow-git=root --install-links "git+${pathToFileURL(copy)}"`,
      scratch,
    );
    const command = join(prefix, process.platform === 'win32' ? '' : 'bin', 'fixture-guard');
    assert.equal(run(`"${command}" --version`, scratch).trim(), version);
  });

  itWith(
    ['bash', '--version'],
    "is guarded by the action's steps, and an accepted change passes with its review",
    () => {
      const { inputs, runs } = parse(readFileSync(join(copy, 'action.yml'), 'utf8'));
      const sandbox = Sandbox.guarded({ [A]: { v: 1 } }).write({ [A]: { v: 2 } });
      const summary = join(scratch, 'summary.md');
      const play = ({ run: script, env = {}, 'working-directory': folder }, given = {}) => {
        const filled = (text: string) =>
          text.replace(/\$\{\{ (?:inputs\.(\S+)|github\.action_path) \}\}/, (_, name) =>
            name ? (given[name] ?? inputs[name].default) : copy,
          );
        const own = Object.fromEntries(Object.entries<string>(env).map(([name, text]) => [name, filled(text)]));
        const cwd = filled(folder) === '.' ? sandbox.folder : filled(folder);
        return spawnSync('bash', ['-eo', 'pipefail', '-c', script], {
          cwd,
          encoding: 'utf8',
          env: { ...process.env, ...own, GITHUB_ACTION_PATH: copy, GITHUB_STEP_SUMMARY: summary },
        });
      };
      const [build, check] = runs.steps;
      assert.equal(play(build).status, 0);
      const installed = ['esbuild', 'eslint', 'mocha', '@duckdb', '@vscode'].filter((name) =>
        existsSync(join(copy, 'node_modules', name)),
      );
      assert.deepEqual(installed, ['esbuild']);
      const { status, stdout } = play(check);
      assert.deepEqual([status, /^::error file=fixtures\/a\.json,line=2/.test(stdout)], [1, true]);
      assert.equal(play(check, { 'fail-on': 'breaking' }).status, 0);
      sandbox.expect(0, 'accept');
      rmSync(summary);
      assert.equal(play(check, { against: 'main' }).status, 0);
      assert.match(readFileSync(summary, 'utf8'), /Passed[^]*1 → 2/);
      assert.notEqual(play(check, { against: 'nowhere' }).status, 0);
    },
  );

  itWith(
    ['actionlint', '-version'],
    "has workflows that actionlint passes: ours, and the manual's with the action",
    () => {
      const workflow = recipe('In CI').replace(/uses: \S+\/fixture-guard@\S+/, 'uses: ./');
      assert.match(workflow, /uses: \.\//);
      writeFileSync(join(copy, '.github/workflows/manual.yml'), workflow);
      run('actionlint', copy);
    },
  );
});

import assert from 'node:assert/strict';
import { readdirSync } from 'node:fs';
import os from 'node:os';
import { basename, dirname, join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import threads from 'node:worker_threads';
import { diskHost, hostForOneRun } from '../../src/node/disk-host';
import { readAhead, readingOf } from '../../src/project/fixtures/reading';
import { checkPart } from '../../src/project/check/check';
import { Comparer } from '../../src/project/check/comparer';
import { explainAhead } from '../../src/project/check/explain-ahead';
import { wholeOf } from '../../src/project/fixtures/selection';
import { Project, Workspace } from '../../src/project/project';
import { replace, runHere } from '../support/in-process';
import { CLI, DENY_LIST, Sandbox } from '../support/sandbox';

const MIB = 1024 * 1024;
const PLAIN = Array.from({ length: 20 }, (_, index) => `fixtures/${index + 10}.json`);
const PATHS = [...PLAIN, 'fixtures/y-broken.json', 'fixtures/z-side.json'];

/** A suite of more than 4 MiB. Its last files are the first that another thread gets. */
function largeSuite() {
  const rows = Array.from({ length: 4000 }, (_, index) => ({ index, text: 'to be or not to be, and so on' }));
  return new Sandbox({
    [DENY_LIST]: {
      sideFiles: [{ at: 'file', in: '../bodies' }],
      mask: ['index'],
      overrides: [{ files: ['fixtures/2*'], mask: ['requestId'] }],
    },
    ...Object.fromEntries(PLAIN.map((path) => [path, JSON.stringify({ path, requestId: 'req_8f3a2b1c', rows })])),
    'fixtures/y-broken.json': '{"a":',
    'fixtures/z-side.json': { file: 'z.txt' },
    'bodies/z.txt': { requestId: 'req_77c1d0e2' },
  });
}

describe('other threads', () => {
  it('leave the output of a large suite as it is file by file', () => {
    const sandbox = largeSuite();
    const whole = sandbox.json(2, 'check', '--strict');
    const found = ({ fixtures, warnings, problems }) => ({
      fixtures,
      warnings: warnings.map(({ file, selector, reason, places }) => ({ file, selector, reason, places })),
      problems,
    });
    const alone = PATHS.map((path) => {
      // Alone in its project, a file is not read again for the offers of each other.
      const files = [DENY_LIST, 'bodies/z.txt', path].map((name) => [name, sandbox.read(name)]);
      const { stdout } = runHere(new Sandbox(Object.fromEntries(files)), 'check', '--format', 'json').output;
      return found(JSON.parse(stdout));
    });
    assert.equal(whole.warnings.length, 11);
    for (const [part, all] of Object.entries(found(whole)))
      assert.deepEqual(
        all,
        alone.flatMap((each) => each[part]),
      );
  });

  describe('on three cores', () => {
    let started = 0;
    let answers = 0;
    let undo: (() => void)[];
    beforeEach(() => {
      started = 0;
      answers = 0;
      undo = [
        replace(os, 'availableParallelism', () => () => 3),
        // The source has no built worker beside it.
        replace(
          threads,
          'Worker',
          (Worker) =>
            function (file, options) {
              started++;
              return new Worker(join(dirname(CLI), basename(file)), options);
            },
        ),
        replace(threads, 'receiveMessageOnPort', (receive) => (port) => {
          const answer = receive(port);
          if (answer) answers++;
          return answer;
        }),
      ];
    });
    afterEach(() => undo.forEach((putBack) => putBack()));

    const projectIn = (sandbox: Sandbox, host) => new Project(host, sandbox.folder, sandbox.path(DENY_LIST));

    it('answer as the first would, and leave it what is broken or has a side file', async () => {
      const sandbox = largeSuite();
      const host = hostForOneRun(diskHost(), false);
      const [project, uncached] = [projectIn(sandbox, host), projectIn(sandbox, diskHost())];
      const read = (from: Project, path: string) =>
        JSON.stringify({ ...readingOf(from.fixtureAt(path), true), key: undefined });
      const cache = host.cacheOf(sandbox.folder)!;
      const readByFirst: string[] = [];
      replace(cache, 'set', () => (_, value) => readByFirst.push(value));
      try {
        readAhead(project, PATHS, true);
        for (const deadline = Date.now() + 30_000; answers < PATHS.length; await setTimeout(10)) {
          assert.ok(Date.now() < deadline, `only ${answers} jobs were answered`);
          cache.get('anything');
        }
        for (const path of PLAIN) assert.equal(read(project, path), read(uncached, path));
        assert.deepEqual(readByFirst, []);
        assert.equal(read(project, 'fixtures/z-side.json'), read(uncached, 'fixtures/z-side.json'));
        assert.equal(readByFirst.length, 1);
        assert.throws(() => read(project, 'fixtures/y-broken.json'));
      } finally {
        host.finish();
      }
    });

    it('explain a new recording as the first would, and store none of its values', async () => {
      const sandbox = largeSuite().remove('fixtures/y-broken.json').remove('fixtures/z-side.json');
      sandbox.git('init');
      runHere(sandbox, 'accept');
      sandbox.commit();
      for (const [at, path] of PLAIN.entries())
        sandbox.write({
          [path]: sandbox
            .read(path)
            .replace('8f3a', `${at}b7`)
            .replace('to be or', `quince ${at % 5} or`),
        });
      const explanationOf = (project: Project, comparer: Comparer) => {
        checkPart(new Workspace(project.host, sandbox.folder), wholeOf(project), { comparer });
        return JSON.parse(JSON.stringify(comparer.explanation));
      };
      const host = hostForOneRun(diskHost(), true);
      const [project, comparer] = [projectIn(sandbox, host), new Comparer(false, { examples: 3 })];
      let taken = 0;
      answers = 0;
      replace(comparer.explainer, 'take', (take) => (notes) => (taken++, take.call(comparer.explainer, notes)));
      try {
        explainAhead(project, PLAIN.slice(1), comparer, { nameOf: (path) => path, wantsWarnings: false });
        for (const deadline = Date.now() + 30_000; answers < PLAIN.length - 1; await setTimeout(10)) {
          assert.ok(Date.now() < deadline, `only ${answers} jobs were answered`);
          host.cacheOf(sandbox.folder)!.get('anything');
        }
        const alone = explanationOf(projectIn(sandbox, diskHost()), new Comparer(false, { examples: 3 }));
        assert.deepEqual(explanationOf(project, comparer), alone);
        assert.equal(taken, PLAIN.length - 1);
      } finally {
        host.finish();
      }
      for (const shard of readdirSync(sandbox.path('.git/fixture-guard')))
        assert.doesNotMatch(sandbox.read(`.git/fixture-guard/${shard}`), /quince/);
    });

    for (const [promise, sizes, expected] of [
      ['are not started for less than 4 MiB', [4 * MIB - 2, 1], 0],
      ['are started for 4 MiB', [4 * MIB - 1, 1], 1],
      ['leave one core to the first, and take a file of 16 MiB', [16 * MIB, 1], 2],
      ['take no larger file', [16 * MIB + 1, 1], 0],
      ['are not started for one file', [8 * MIB], 0],
    ] as const)
      it(promise, () => {
        const files = Object.fromEntries(sizes.map((size, index) => [`fixtures/${index}.json`, '1'.padEnd(size)]));
        const host = hostForOneRun(diskHost(), false);
        readAhead(projectIn(new Sandbox(files), host), Object.keys(files), false);
        host.finish();
        assert.equal(started, expected);
      });
  });
});

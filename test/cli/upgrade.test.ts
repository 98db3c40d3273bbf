import assert from 'node:assert/strict';
import { runHere } from '../support/in-process';
import { LOCK, Sandbox } from '../support/sandbox';
import first from '../vectors/project-1.json';
import second from '../vectors/project-2.json';

// Releases 0.1.0 and 0.2.0 wrote these locks. Each passed `noise` and `hidden`, and failed `changed`.
const NAMED = 'fixtures/named/get-a1.json';
const statusesOf = (files, status: string) => Object.fromEntries(Object.keys(files).map((path) => [path, status]));
const without = (files, path: string) => Object.fromEntries(Object.entries(files).filter(([name]) => name !== path));

function check(sandbox: Sandbox) {
  const { fixtures } = JSON.parse(runHere(sandbox, 'check', '--format', 'json').output.stdout);
  return Object.fromEntries(fixtures.map(({ path, status }) => [path, status]));
}

function record(sandbox: Sandbox, files) {
  if (Object.keys(files).length > 0 && sandbox.has(NAMED)) sandbox.remove(NAMED);
  return sandbox.write(files);
}

for (const [version, { accepted, noise, hidden, changed }] of [
  [1, first],
  [2, second],
] as const) {
  const project = (history = 'with') => {
    const sandbox = new Sandbox(accepted);
    if (history === 'with') sandbox.git('init');
    return history === 'with' ? sandbox.commit() : sandbox;
  };
  /** A file that has both a new name and new data is `new`, or `changed` where git shows which file it was. */
  const assertChanged = (sandbox: Sandbox) => {
    const statuses = check(record(sandbox, changed));
    for (const path of Object.keys(changed))
      assert.match(statuses[path], path.includes('named') ? /new|changed/ : /changed/, path);
  };

  describe(`a project that lock version ${version} wrote`, () => {
    for (const history of ['with', 'without']) {
      it(`keeps its verdicts ${history} history, and check writes nothing`, () => {
        const sandbox = project(history);
        assert.deepEqual(new Set(Object.values(check(sandbox))), new Set(['unchanged']));
        assert.deepEqual(check(record(sandbox, noise)), statusesOf(noise, 'noise'));
        assertChanged(sandbox);
        assert.equal(sandbox.read(LOCK), accepted[LOCK]);
      });

      it(`is migrated by the next write ${history} history, whatever its fixtures hold then`, () => {
        for (const meanwhile of [{}, noise, changed]) {
          const sandbox = record(project(history), meanwhile).write({ 'fixtures/new.json': '1' });
          assert.equal(runHere(sandbox, 'accept', 'fixtures/new.json').output.code, 0);
          assert.equal(JSON.parse(sandbox.read(LOCK)).version, 3);
          if (history === 'with' || meanwhile !== changed) assert.doesNotMatch(sandbox.read(LOCK), /"version": [12]/);
          assert.deepEqual(without(check(record(sandbox, noise)), 'fixtures/new.json'), statusesOf(noise, 'noise'));
          assertChanged(sandbox);
        }
      });
    }

    it('fails the real changes that it hid, where git has the accepted versions', () =>
      assert.deepEqual(check(record(project(), { ...noise, ...hidden })), {
        ...statusesOf(noise, 'noise'),
        ...statusesOf(hidden, 'changed'),
      }));

    it('parses no fixture in a second check', () => {
      // Noise that is not committed is parsed, to tell whether `restore` could put it back.
      const sandbox = project().write(without(noise, 'fixtures/named/get-b2.json')).commit();
      const [once, again] = [1, 2].map(() => runHere(sandbox, 'check'));
      assert.notDeepEqual(once.parsed, []);
      assert.deepEqual(again.output, once.output);
      // Under any lock, discovery parses the fixtures that name a side file.
      assert.deepEqual(
        again.parsed.filter((text) => !text.includes('side.txt')),
        [],
      );
    });
  });
}

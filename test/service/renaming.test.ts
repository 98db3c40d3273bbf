import assert from 'node:assert/strict';
import { renameSync } from 'node:fs';
import { tasks } from '../../src/service/tasks/tasks';
import { DENY_LIST, Sandbox } from '../support/sandbox';
import { jobIn } from './open';

const rules = (path) => `{ "overrides": [{ "files": ["${path}"], "mask": ["n"] }] } // ours`;
const OLD = rules('fixtures/old/a.json');

function renamed(from, to, drafts = {}) {
  const sandbox = new Sandbox({ [DENY_LIST]: OLD, 'fixtures/old/a.json': { n: 1 }, 'fixtures/b.json': 1 });
  renameSync(sandbox.path(from), sandbox.path(to));
  const followed = tasks.followRenames(jobIn(sandbox, drafts), [[sandbox.path(from), sandbox.path(to)]]);
  return { followed, saved: sandbox.read(DENY_LIST) };
}

describe('an override', () => {
  it('follows its fixture', () =>
    assert.equal(renamed('fixtures/old/a.json', 'fixtures/c.json').saved, rules('fixtures/c.json')));

  it("follows its fixture's folder", () =>
    assert.equal(renamed('fixtures/old', 'fixtures/new').saved, rules('fixtures/new/a.json')));

  it('stays when another file is renamed', () =>
    assert.deepEqual(renamed('fixtures/b.json', 'fixtures/c.json'), { followed: [], saved: OLD }));

  it('follows among unsaved edits, under which nothing is written', () => {
    const { followed, saved } = renamed('fixtures/old', 'fixtures/new', { [DENY_LIST]: `${OLD}, edited` });
    assert.deepEqual([followed[0].draft, saved], [`${rules('fixtures/new/a.json')}, edited`, OLD]);
  });
});

import assert from 'node:assert/strict';
import { tasks } from '../../src/service/tasks/tasks';
import { DENY_LIST, LOCK, Sandbox } from '../support/sandbox';
import { jobIn, planFixIn, REQUEST_ID, statusesIn, take } from './open';

const [A, B, STUB] = ['fixtures/a.json', 'fixtures/b.json', 'res/mappings/c.json'];
const FILES = {
  [A]: { requestId: REQUEST_ID },
  [B]: 1,
  [STUB]: { uuid: 'a', request: { method: 'GET', url: '/a' }, response: { status: 200 } },
};
const ALL_UNCHANGED = { [A]: 'unchanged', [B]: 'unchanged', [STUB]: 'unchanged' };
const FIX = 'Mask "requestId" everywhere';

describe('setting up in the editor', () => {
  const ways = {
    'Set Up Project': (sandbox) => tasks.init(jobIn(sandbox), sandbox.folder).message,
    'Open Deny-List': (sandbox) => tasks.createDenyList(jobIn(sandbox), sandbox.path(DENY_LIST)).message,
    'a first Accept': (sandbox) => tasks.accept(jobIn(sandbox), { files: sandbox.path(A) }).setUps[0],
    'a first Accept All': (sandbox) => tasks.accept(jobIn(sandbox), {}).setUps[0],
    'a first quick fix': (sandbox) => take(sandbox, planFixIn(sandbox, A, FIX)),
  };
  for (const [name, way] of Object.entries(ways)) {
    it(`${name} finds every folder, accepts every fixture, and says so`, () => {
      const sandbox = new Sandbox(FILES);
      assert.match(way(sandbox), /accepted 3 fixtures\. It now also guards mappings\//);
      assert.deepEqual(statusesIn(sandbox), ALL_UNCHANGED);
    });

    it(`${name} is not stopped by a file that cannot be read, which stays guarded`, () => {
      const sandbox = new Sandbox({ ...FILES, [B]: '{' });
      assert.match(way(sandbox), /accepted 2 fixtures/);
      assert.deepEqual(statusesIn(sandbox), { ...ALL_UNCHANGED, [B]: 'invalid' });
    });
  }

  it('a first quick fix asks, and says beforehand that it sets the project up', () => {
    const sandbox = new Sandbox(FILES);
    const { asks, lines } = planFixIn(sandbox, A, FIX);
    assert.match(lines[0], /^Sets the project up.* accepts 3 fixtures/);
    assert.deepEqual([asks, sandbox.has(DENY_LIST), sandbox.has(LOCK)], [true, false, false]);
  });

  it('offers to stop guarding an unreadable file only as a choice', () => {
    const sandbox = new Sandbox({ ...FILES, [B]: '{' });
    const { additions, choices, problems } = tasks.init(jobIn(sandbox), sandbox.folder);
    const excludes = (list) => list.some(({ entry }) => entry === `!${B}`);
    assert.deepEqual([excludes(additions), excludes(choices), problems[0].file], [false, true, sandbox.path(B)]);
  });

  it('a later Accept takes only its own fixture', () => {
    const sandbox = new Sandbox({ ...FILES, [DENY_LIST]: {} });
    tasks.accept(jobIn(sandbox), { files: sandbox.path(A) });
    assert.deepEqual(statusesIn(sandbox), { [A]: 'unchanged', [B]: 'new' });
  });

  it('Open Deny-List works where there is no fixture yet, and accepts nothing of a project below', () => {
    const sandbox = new Sandbox({ [`inner/${DENY_LIST}`]: {}, [`inner/${A}`]: 1 });
    tasks.createDenyList(jobIn(sandbox), sandbox.path(DENY_LIST));
    assert.deepEqual([sandbox.has(DENY_LIST), sandbox.has(`inner/${LOCK}`)], [true, false]);
  });
});

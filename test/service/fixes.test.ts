import assert from 'node:assert/strict';
import { addRules } from '../../src/project/deny-list/add-rules';
import { fixesFor, touches } from '../../src/service/fixes';
import { inspect } from '../../src/service/inspect';
import { Sandbox } from '../support/sandbox';
import { opened, REQUEST_ID } from './open';

// The first two are named so that an unescaped glob for one would match the other.
const PATHS = ['fixtures/a/[x].json', 'fixtures/a/x.json', 'fixtures/b/x.json'];
const offersIn = (sandbox, path) => inspect(opened(sandbox), sandbox.path(path)).offers;

describe('quick fixes', () => {
  const reach = {
    'Mask "requestId" in this file': 1,
    'Mask "requestId" in this folder': 2,
    'Mask "requestId" everywhere': 3,
    'This is data: keep "requestId" in this file': 1,
    'This is data: keep "requestId" everywhere': 3,
  };
  for (const [title, count] of Object.entries(reach)) {
    it(`${title}: ends the warning in ${count} of 3 fixtures`, () => {
      const sandbox = new Sandbox(Object.fromEntries(PATHS.map((path) => [path, { requestId: REQUEST_ID }])));
      const { additions } = fixesFor(offersIn(sandbox, PATHS[0])[0]).find((fix) => fix.title === title);
      const workspace = opened(sandbox).workspaceOf(sandbox.folder);
      addRules(workspace, workspace.projectAt(sandbox.folder), additions);
      assert.deepEqual(
        PATHS.filter((path) => offersIn(sandbox, path).length === 0),
        PATHS.slice(0, count),
      );
    });
  }

  it('are offered at every place of a warning, and nowhere else', () => {
    const sandbox = new Sandbox({
      [PATHS[1]]: ['1', '2'].map((digit) => ({ requestId: digit + REQUEST_ID.slice(1) })),
    });
    const [offer] = offersIn(sandbox, PATHS[1]);
    const isOffered = (line) => touches(offer, { start: { line, column: 20 }, end: { line, column: 20 } });
    assert.deepEqual([1, 2, 3, 4, 5, 6, 7].filter(isOffered), [3, 6]);
  });
});

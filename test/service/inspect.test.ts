import assert from 'node:assert/strict';
import { inspect, isGuarded } from '../../src/service/inspect';
import { DENY_LIST, LOCK, Sandbox } from '../support/sandbox';
import { accepted, opened, REQUEST_ID } from './open';

const A = 'fixtures/a.json';
const project = () => accepted({ [DENY_LIST]: { mask: ['took'] }, [A]: { price: 1, took: 2 } });
const report = (sandbox, drafts = {}, path = A) => inspect(opened(sandbox, drafts), sandbox.path(path));
const codes = (found) => found.marks.map(({ code }) => code);

describe('the report of an open fixture', () => {
  const cases: [string, object, string, string[], string[]][] = [
    ['unchanged', {}, '✓ Unchanged · STORED', [], []],
    ['noise', { [A]: { price: 1, took: 3 } }, '✓ Same content, only noise moved · STORED', [], []],
    [
      'changed',
      { [A]: { price: 2, took: 2, a: 1, b: 1 } },
      '● Changed · stored STORED, now NOW · 2 added, 1 changed',
      ['explain', 'accept'],
      ['changed'],
    ],
    [
      'stale',
      { [DENY_LIST]: { mask: ['took', 'price'] } },
      '○ Stale · stored STORED, now NOW · only the rules changed',
      ['accept'],
      ['stale'],
    ],
    ['new', { [LOCK]: { version: 1, fixtures: {} } }, '○ New · nothing stored, now STORED', ['accept'], ['new']],
    ['invalid', { [A]: '{\n"a": }' }, '✗ Invalid · stored STORED · cannot be read at line 2', ['show'], ['invalid']],
    [
      'under bad rules',
      { [DENY_LIST]: { maks: [] } },
      '✗ Not checked · fixture-guard.jsonc has an error',
      ['show'],
      [],
    ],
    ['under a damaged lock', { [LOCK]: '{}' }, '✗ Not checked · fixture-guard.lock.json has an error', ['show'], []],
  ];
  for (const [name, edits, lens, actions, marks] of cases) {
    it(`says when it is ${name}`, () => {
      const sandbox = project();
      const stored = sandbox.entries()[A].content.slice(0, 8);
      const found = report(sandbox.write(edits));
      assert.equal(found.standing.lens.replace(stored, 'STORED').replace(/now [\da-f]{8}/, 'now NOW'), lens);
      assert.deepEqual([found.standing.actions, codes(found)], [actions, marks]);
    });
  }

  it('calls a deleted file missing, and not invalid', () => {
    assert.equal(report(project().remove(A)).standing.status, 'missing');
  });

  it('does not make a problem of being new before there is a lock', () => {
    for (const extra of [{}, { [DENY_LIST]: {} }]) {
      assert.deepEqual(codes(report(new Sandbox({ [A]: { requestId: REQUEST_ID }, ...extra }))), ['request-id']);
    }
  });

  it('keeps its warnings while the lock cannot be read', () => {
    assert.deepEqual(codes(report(project().write({ [LOCK]: '{', [A]: { requestId: REQUEST_ID } }))), ['request-id']);
  });

  it('has one warning for a field, with its other places beside it', () => {
    const items = ['1', '2', '3'].map((digit) => ({ requestId: digit + REQUEST_ID.slice(1) }));
    const [mark, ...others] = report(new Sandbox({ [A]: items })).marks;
    assert.match(mark.message, /^"requestId", now 1d1f0c2e-3b4…, is likely to move: .*\(3 places\)$/);
    assert.deepEqual([mark.related.map(({ start }) => start.line), others], [[6, 9], []]);
  });

  it('goes by unsaved text, and says so', () => {
    assert.match(report(project(), { [A]: '{"price": 5, "took": 2}' }).standing.lens, /^● Changed.* · unsaved$/);
    assert.match(report(project(), { [DENY_LIST]: '{}' }).standing.lens, /^○ Stale.* · unsaved rules$/);
  });

  it('keeps to the saved rules while the deny-list is half typed, which shows on the deny-list', () => {
    const [sandbox, drafts] = [project(), { [DENY_LIST]: '{\n"mask": [' }];
    assert.match(report(sandbox, drafts).standing.lens, /^✓ Unchanged · \w+$/);
    assert.equal(report(sandbox, drafts, DENY_LIST).marks[0].range.start.line, 2);
  });

  it('is none for a file that is no fixture or that git ignores', () => {
    const sandbox = new Sandbox({ 'a.json': {}, [A]: {}, '.gitignore': 'a.json\n' });
    for (const path of ['a.json', A]) {
      assert.equal(report(sandbox, {}, path), undefined);
      assert.equal(isGuarded(opened(sandbox), sandbox.path(path)), false);
    }
  });
});

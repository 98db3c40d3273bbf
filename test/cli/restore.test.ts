import assert from 'node:assert/strict';
import fc from 'fast-check';
import { DENY_LIST, Sandbox } from '../support/sandbox';
import { playwright, wiremock } from '../support/several-files';

const [A, B] = ['fixtures/a.json', 'fixtures/b.json'];
const modified = (sandbox: Sandbox) => sandbox.git('status', '--short', '--untracked-files=all');

describe('restore', () => {
  it('puts back just the fixtures in which only noise moved, and --undo returns every byte', () => {
    const paths = ['a', 'b', 'c', 'd'].map((name) => `fixtures/${name}.json`);
    const sandbox = Sandbox.guarded({
      [DENY_LIST]: { mask: ['at'] },
      ...Object.fromEntries(paths.map((path) => [path, '{"at":0,"v":0}'])),
    });
    const edit = fc.record({
      at: fc.integer({ min: 1, max: 9 }),
      v: fc.nat(1),
      lead: fc.constantFrom('', '\ufeff', '// é\r\n'),
      end: fc.constantFrom('', '\n', '\r\n\r\n'),
    });
    const law = fc.property(fc.array(edit, { minLength: 3, maxLength: 3 }), (some) => {
      const edits = [{ at: 1, v: 0, lead: '', end: '' }, ...some];
      const texts = edits.map(({ at, v, lead, end }) => `${lead}{"v":${v}, "at":${at}}${end}`);
      const now = () => paths.map((path) => sandbox.read(path));
      sandbox.write(Object.fromEntries(paths.map((path, at) => [path, texts[at]]))).expect(0, 'restore');
      assert.deepEqual(
        now(),
        texts.map((text, at) => (edits[at].v ? text : '{"at":0,"v":0}')),
      );
      sandbox.expect(0, 'restore', '--undo');
      assert.deepEqual(now(), texts);
    });
    fc.assert(law, { seed: 11, numRuns: 6 });
  });

  for (const [recorder, record] of Object.entries({ playwright, wiremock })) {
    it(`takes the side files and the names of ${recorder} along, both ways`, () => {
      const sandbox = Sandbox.adopted(record(0)).remove('fixtures').write(record(1));
      const before = modified(sandbox);
      sandbox.expect(0, 'restore');
      assert.equal(modified(sandbox), '');
      sandbox.expect(0, 'restore', '--undo');
      assert.equal(modified(sandbox), before);
      sandbox.expect(0, 'check');
    });
  }

  it('warns where another fixture refers to an id that it takes back', () => {
    const files = (id, v) => ({ [A]: { id }, [B]: { url: `/orders/${id}`, v } });
    const sandbox = Sandbox.guarded({ [DENY_LIST]: { ids: ['id'] }, ...files('ord_9fK2aB', 1) }).write(
      files('ord_Zp07Lm', 2),
    );
    assert.match(
      sandbox.expect(0, 'restore').stderr,
      /b\.json: it refers to an id that restoring fixtures\/a\.json took back/,
    );
  });

  it('undoes nothing that would lose a later edit', () => {
    const sandbox = Sandbox.guarded({ [DENY_LIST]: { mask: ['at'] }, [A]: { at: 1 } }).write({ [A]: { at: 2 } });
    sandbox.expect(2, 'restore', '--undo');
    sandbox.expect(0, 'restore');
    assert.match(sandbox.write({ [A]: '"later"' }).expect(2, 'restore', '--undo').stderr, /has changed since/);
    assert.equal(sandbox.read(A), '"later"');
  });

  it("never puts back a version that is not the accepted one's equal", () => {
    const sandbox = Sandbox.guarded({ [DENY_LIST]: { mask: ['at'] }, [A]: { at: 1, v: 1 } }).write({
      [A]: { at: 1, v: 2 },
    });
    sandbox.expect(0, 'accept');
    assert.match(sandbox.write({ [A]: { at: 2, v: 2 } }).expect(0, 'restore').stdout, /^0 fixtures restored/);
  });
});

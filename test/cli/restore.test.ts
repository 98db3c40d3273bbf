import assert from 'node:assert/strict';
import { execFile } from 'node:child_process';
import { chmodSync, readlinkSync, statSync, symlinkSync } from 'node:fs';
import { promisify } from 'node:util';
import fc from 'fast-check';
import { diskHost } from '../../src/node/disk-host';
import { checkSelection } from '../../src/project/check/check';
import { selectFixtures } from '../../src/project/fixtures/selection';
import { Workspace } from '../../src/project/project';
import { canRestore } from '../../src/project/restore/restore';
import { nextAfterCheck } from '../../src/report/report';
import frozenStore from '../vectors/undo-store-0.2.0.json';
import { CLI, DENY_LIST, Sandbox } from '../support/sandbox';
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

const [OLD, NEW] = ['fixtures/old.txt', 'fixtures/new.txt'];
/** A fixture that was recorded again, and whose side file got a new name. */
const withRenamedSideFile = () =>
  Sandbox.guarded({ [DENY_LIST]: { sideFiles: [{ at: 'body', in: '.' }] }, [A]: { body: 'old.txt' }, [OLD]: 'hello' })
    .remove(OLD)
    .write({ [A]: { body: 'new.txt' }, [NEW]: 'hello' });

describe('restore loses nothing', () => {
  it('when several run at once', async () => {
    const folders = ['a', 'b', 'c', 'd'].map((name) => `fixtures/${name}`);
    const paths = folders.flatMap((folder) => Array.from({ length: 20 }, (_, index) => `${folder}/${index}.json`));
    const recorded = (at) => Object.fromEntries(paths.map((path) => [path, JSON.stringify({ at, path })]));
    const sandbox = Sandbox.guarded({ [DENY_LIST]: { mask: ['at'] }, ...recorded(1) }).write(recorded(2));
    const restore = (folder) =>
      promisify(execFile)(process.execPath, [CLI, 'restore', folder], { cwd: sandbox.folder });
    await Promise.all([...folders, folders[0]].map(restore));
    assert.equal(modified(sandbox), '');
    folders.forEach(() => sandbox.expect(0, 'restore', '--undo'));
    assert.deepEqual(Object.fromEntries(paths.map((path) => [path, sandbox.read(path)])), recorded(2));
    sandbox.expect(2, 'restore', '--undo');
  });

  for (const [what, path] of Object.entries({ file: OLD, folder: `${OLD}/notes` }))
    it(`where another ${what} stands at a side file's old name`, () => {
      const sandbox = withRenamedSideFile().write({ [path]: 'my notes' });
      const before = modified(sandbox);
      assert.match(
        sandbox.expect(0, 'restore').stderr,
        /a\.json: it was left, since another file now stands at fixtures\/old\.txt/,
      );
      assert.deepEqual([modified(sandbox), sandbox.read(path)], [before, 'my notes']);
    });

  it('and still goes on where the old side file was left behind', () => {
    const sandbox = withRenamedSideFile().write({ [OLD]: 'hello' });
    sandbox.expect(0, 'restore');
    assert.equal(modified(sandbox), '');
  });

  describe('of what a file is', () => {
    before(function () {
      if (process.platform === 'win32') this.skip();
    });
    const modeOf = (file) => statSync(file).mode & 0o777;

    it('a link comes back as a link', () => {
      const sandbox = withRenamedSideFile().remove(NEW).write({ 'bodies/hello.txt': 'hello' });
      symlinkSync('../bodies/hello.txt', sandbox.path(NEW));
      sandbox.expect(0, 'restore');
      assert.equal(sandbox.has(NEW), false);
      sandbox.expect(0, 'restore', '--undo');
      assert.deepEqual([readlinkSync(sandbox.path(NEW)), sandbox.read(NEW)], ['../bodies/hello.txt', 'hello']);
    });

    it('a private file comes back private, and so is its copy meanwhile', () => {
      const sandbox = withRenamedSideFile();
      for (const path of [A, NEW]) chmodSync(sandbox.path(path), 0o600);
      sandbox.expect(0, 'restore');
      assert.equal(modeOf(sandbox.path('.git/fixture-guard-undo/1.0')), 0o600);
      sandbox.expect(0, 'restore', '--undo');
      assert.deepEqual(
        [A, NEW].map((path) => modeOf(sandbox.path(path))),
        [0o600, 0o600],
      );
    });
  });

  it('that version 0.2.0 kept for --undo', () => {
    const sandbox = new Sandbox();
    sandbox.git('init');
    sandbox.write(frozenStore.restored).expect(0, 'restore', '--undo');
    for (const [path, text] of Object.entries(frozenStore.undone)) assert.equal(sandbox.read(path), text);
    assert.equal(sandbox.has(OLD), false);
  });
});

describe('restore is advised', () => {
  function isAdvised({ folder }: Sandbox) {
    const workspace = new Workspace(diskHost(), folder);
    const report = checkSelection(workspace, selectFixtures(workspace));
    assert.ok(report.verdicts.some(({ status }) => status === 'noise'));
    return nextAfterCheck(report, () => canRestore(workspace, report.verdicts))?.endsWith('restore') === true;
  }

  it('for noise until it is committed', () => {
    const sandbox = Sandbox.guarded({ [DENY_LIST]: { mask: ['at'] }, [A]: { at: 1 }, [B]: { at: 1 } });
    assert.equal(isAdvised(sandbox.write({ [A]: { at: 2 } })), true);
    assert.equal(isAdvised(sandbox.commit()), false);
    assert.equal(isAdvised(sandbox.write({ [B]: { at: 2 } })), true);
    assert.equal(isAdvised(sandbox.remove('.git')), false);
  });

  it('unless it would have to leave the fixture', () => {
    const sandbox = withRenamedSideFile();
    assert.equal(isAdvised(sandbox), true);
    assert.equal(isAdvised(sandbox.write({ [OLD]: 'my notes' })), false);
  });
});

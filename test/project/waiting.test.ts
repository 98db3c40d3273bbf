import assert from 'node:assert/strict';
import fs from 'node:fs';
import { writeWhole } from '../../src/node/whole-writes';
import { exclusively } from '../../src/node/writers-lock';
import { replace } from '../support/in-process';
import { LOCK, Sandbox } from '../support/sandbox';

describe('a writer', () => {
  let waited: number;
  let onPause: () => void;
  let undo: (() => void)[];
  beforeEach(() => {
    [waited, onPause] = [0, () => {}];
    undo = [
      replace(performance, 'now', () => () => waited),
      replace(Atomics, 'wait', () => (_, __, ___, ms) => {
        waited += ms;
        onPause();
      }),
    ];
  });
  afterEach(() => undo.forEach((putBack) => putBack()));

  function lockedAt(offsetMs: number) {
    const file = new Sandbox().path(LOCK);
    const renew = (ms) => fs.utimesSync(`${file}.lock`, new Date(Date.now() + ms), new Date(Date.now() + ms));
    fs.mkdirSync(`${file}.lock`);
    renew(offsetMs);
    return { file, renew };
  }

  it('takes at once a lock that is more than five seconds old', () =>
    assert.equal(
      exclusively(lockedAt(-6000).file, () => waited),
      0,
    ));

  it('takes a lock with a time in the future once it has stood still for five seconds', () =>
    assert.equal(
      exclusively(lockedAt(3_600_000).file, () => waited),
      5020,
    ));

  it('leaves a lock that is being renewed, and names it after thirty seconds', () => {
    const { file, renew } = lockedAt(0);
    onPause = () => renew(waited);
    assert.throws(
      () => exclusively(file, () => {}),
      /fixture-guard\.lock\.json\.lock:1:1: another process holds this lock/,
    );
    assert.equal(waited, 30_020);
  });

  it('renews its own lock as it writes', () => {
    const { file, renew } = lockedAt(-6000);
    exclusively(file, () => {
      renew(-3_600_000);
      writeWhole([[file, '{}']]);
      assert.ok(fs.statSync(`${file}.lock`).mtimeMs > Date.now() - 600_000);
    });
  });

  function writeRefused(times: number, code: string) {
    const sandbox = new Sandbox({ a: 'old' });
    let refused = 0;
    undo.unshift(
      replace(fs, 'renameSync', (rename) => (from, to) => {
        if (refused++ < times) throw Object.assign(new Error(code), { code });
        rename(from, to);
      }),
    );
    writeWhole([[sandbox.path('a'), 'new']]);
    return sandbox.read('a');
  }

  it('waits for a scanner that holds the file', () => {
    for (const code of ['EPERM', 'EACCES', 'EBUSY']) assert.equal(writeRefused(99, code), 'new');
  });

  it('gives up on a file that is held for two seconds', () =>
    assert.throws(() => writeRefused(100, 'EPERM'), /permission denied/));

  it('does not wait on a full disk', () => assert.throws(() => writeRefused(1, 'ENOSPC'), /the disk is full/));
});

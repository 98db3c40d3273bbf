import { Project } from '../../src/project/project';
import assert from 'node:assert/strict';
import { diskHost } from '../../src/node/disk-host';
import { discover } from '../../src/project/fixtures/discovery';
import { LOCK, Sandbox } from '../support/sandbox';

describe('the search for fixtures', () => {
  it('is not upset by another writer that finishes meanwhile', () => {
    const sandbox = new Sandbox({ 'fixtures/a.json': '1' });
    const disk = diskHost();
    // The top folder is listed while the lock is held, and walked after it is let go.
    const list = (folder) => disk.exclusively(sandbox.path(LOCK), () => disk.list(folder));
    const listOnce = (folder) => (folder === sandbox.folder ? list(folder) : disk.list(folder));
    const { paths, problems } = discover(new Project({ ...disk, list: listOnce }, sandbox.folder));
    assert.deepEqual({ paths, problems }, { paths: ['fixtures/a.json'], problems: [] });
  });
});

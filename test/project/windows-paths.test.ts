import assert from 'node:assert/strict';
import { posix, win32 } from 'node:path';
import { gitCandidates } from '../../src/node/git/run';
import { isWithin, pathFrom, pathKey, withSlashes } from '../../src/project/file-paths';

describe('paths on other systems', () => {
  it('are one on Windows whatever the case of the drive or a folder', () => {
    assert.equal(pathFrom('c:\\Work\\Shop', 'C:\\work\\shop\\fixtures\\a.json', win32), 'fixtures/a.json');
    assert.deepEqual(
      ['C:\\WORK\\a', 'C:\\workshop\\a', 'D:\\work\\a'].map((file) => isWithin('c:\\work', file, win32)),
      [true, false, false],
    );
    assert.equal(pathKey('c:\\Work', 'win32'), pathKey('C:\\work', 'win32'));
  });

  it('are one on macOS however an accent is made, and never on Linux', () => {
    const keys = (platform) => new Set(['Caf\u00e9', 'cafe\u0301'].map((name) => pathKey(name, platform))).size;
    assert.deepEqual([keys('darwin'), keys('linux')], [1, 2]);
  });

  it('turn the backslashes of a typed glob into slashes', () =>
    assert.equal(withSlashes('test\\data\\*.json', win32), 'test/data/*.json'));

  it("find git by Windows' own spelling of the search path, which is another variable elsewhere", () => {
    assert.deepEqual(gitCandidates({ Path: 'C:\\Git' }, win32), ['C:\\Git\\git.exe']);
    assert.deepEqual(gitCandidates({ Path: '/opt', PATH: '/bin' }, posix), ['/bin/git']);
  });

  it("never look for git in the project's folder", () =>
    assert.deepEqual(gitCandidates({ PATH: '.;;bin;"C:\\Program Files\\Git\\cmd"' }, win32), [
      'C:\\Program Files\\Git\\cmd\\git.exe',
    ]));
});

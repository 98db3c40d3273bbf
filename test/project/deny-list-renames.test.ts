import assert from 'node:assert/strict';
import { withRenamedPaths } from '../../src/project/deny-list/renames';

const textWith = (globs: string[]) =>
  `// Ours.\r\n{ "overrides": [{ "files": [${globs.map((glob) => JSON.stringify(glob)).join(', ')} /* why */], "mask": ["f/a.json"] }] }`;

function follows(before: string[], renames: Record<string, string>, after: string[]) {
  assert.equal(withRenamedPaths(textWith(before), new Map(Object.entries(renames))), textWith(after));
}

describe('overrides after a rename', () => {
  it('name the new file, and keep comments and rules', () => {
    follows(['f/a.json', 'f/b.json'], { 'f/a.json': 'f/c.json' }, ['f/c.json', 'f/b.json']);
    follows(['./f/a.json'], { 'f/a.json': 'g/a.json' }, ['./g/a.json']);
  });

  it('still leave out a file that they left out', () => {
    follows(['!f/a.json'], { 'f/a.json': 'f/c.json' }, ['!f/c.json']);
    follows(['!f'], { 'f/': 'g/' }, ['!g']);
  });

  it('take a name for a name, not for a glob', () => {
    follows(['f/a (1).json'], { 'f/a (1).json': 'f/[b].json' }, ['f/\\[b\\].json']);
    follows(['f/\\[b\\].json'], { 'f/[b].json': 'f/$&.json' }, ['f/$&.json']);
  });

  it('follow two files that swap names', () => {
    follows(['a.json', '!b.json'], { 'a.json': 'b.json', 'b.json': 'a.json' }, ['b.json', '!a.json']);
  });

  it('follow a folder with all that is below it, but not one that starts alike', () => {
    follows(['f/**', 'f/x/*.har', 'fx/**'], { 'f/': 'g/h/' }, ['g/h/**', 'g/h/x/*.har', 'fx/**']);
    follows(['f/a.json'], { 'f/': 'g/', 'f/a.json': 'g/b.json' }, ['g/b.json']);
  });

  it('keep a glob that may name other files, and name the new path beside it once', () => {
    follows(['**/a.json'], { 'f/a.json': 'f/b.json' }, ['**/a.json', 'f/b.json']);
    follows(['**/a.json', 'f/b.json'], { 'f/a.json': 'f/b.json' }, ['**/a.json', 'f/b.json']);
    follows(['**/feed/*'], { 'f/feed/': 'f/news/' }, ['**/feed/*', 'f/news/*']);
    follows(['**/a.json'], { 'f/a.json': 'g/a.json' }, ['**/a.json']);
  });

  it('let a file leave a folder that has rules', () => {
    follows(['f/**'], { 'f/a.json': 'g/a.json' }, ['f/**']);
  });
});

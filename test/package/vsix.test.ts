import assert from 'node:assert/strict';
import { readFileSync, rmSync } from 'node:fs';
import { join, posix } from 'node:path';
import { readZip } from '@vscode/vsce/out/zip';
import { copyProject, lendDependencies, PACKAGING_TIMEOUT_MS, run, scratchFolder } from './project-copy';

describe('the VSIX', function () {
  this.timeout(PACKAGING_TIMEOUT_MS);
  let scratch, copy;
  // By path inside the extension's folder, in lower case as vsce reads them.
  const files = new Map<string, string>();
  const absent = (paths) => paths.filter((path) => !files.has(posix.normalize(path).toLowerCase()));

  before(async () => {
    scratch = scratchFolder();
    copy = copyProject(scratch);
    lendDependencies(copy);
    // Built in full first, so that there is something to leave out.
    run('npm run build && npm run package', copy);
    const entries = await readZip(join(copy, 'fixture-guard.vsix'), (name) => name.startsWith('extension/'));
    for (const [name, bytes] of entries) files.set(name.slice('extension/'.length), bytes.toString());
  });

  after(() => rmSync(scratch, { recursive: true, force: true }));

  it('holds the extension, its workers, the schema and their licences, and nothing else that is built', () => {
    assert.deepEqual([...files.keys()].filter((name) => name.startsWith('dist/')).sort(), [
      'dist/extension-worker.js',
      'dist/extension.js',
      'dist/fixture-guard.completion.json',
      'dist/licenses/extension-worker.txt',
      'dist/licenses/extension.txt',
      'dist/licenses/reading-worker.txt',
      'dist/reading-worker.js',
    ]);
  });

  it('holds no source, tests or installed packages', () => {
    const others = [...files.keys()].filter((name) => !/^(?:dist|docs|media)\//.test(name));
    assert.deepEqual(others.sort(), ['changelog.md', 'license.txt', 'package.json', 'readme.md']);
  });

  it('does not need DuckDB', () => {
    for (const bundle of ['dist/extension.js', 'dist/extension-worker.js']) {
      assert.equal(files.get(bundle).includes('@duckdb/'), false, bundle);
    }
  });

  it('holds every file that its manifest names', () => {
    const { main, icon, contributes } = JSON.parse(files.get('package.json'));
    const contributed = JSON.stringify(contributes).match(/(?<=")(?:\.\/)?(?:dist|docs|media)\/[^"]+/g);
    assert.deepEqual(absent([main, icon, ...contributed]), []);
  });

  it("holds the README's images", () => {
    const readme = readFileSync(join(copy, 'README.md'), 'utf8');
    assert.deepEqual(absent(readme.match(/(?<=!\[[^\]]*\]\(|<img[^>]* src=")(?!https:)[^)"\s]+/g) ?? []), []);
  });

  it("holds a schema that knows the deny-list's keys, and leaves its errors to the extension", () => {
    const schema = JSON.parse(files.get('dist/fixture-guard.completion.json'));
    assert.doesNotMatch(JSON.stringify(schema), /"additionalProperties":false|"required"|"enum"|"type"/);
    assert.match(JSON.stringify(schema), /"properties":\{.*"deny":\{/);
  });
});

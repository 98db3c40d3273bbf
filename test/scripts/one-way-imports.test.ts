import assert from 'node:assert/strict';
import { resolve } from 'node:path';
import { Linter } from 'eslint';
import { parser } from 'typescript-eslint';
import { oneWayImports } from '../../scripts/lint/one-way-imports.mjs';

const root = resolve(__dirname, '../..');

function complaints(file, code) {
  const config = {
    files: ['**/*.ts'],
    languageOptions: { parser },
    plugins: { project: { rules: { imports: oneWayImports } } },
    rules: { 'project/imports': 'error' },
  };
  return new Linter({ cwd: root }).verify(code, config, resolve(root, 'src', file)).map(({ messageId }) => messageId);
}

describe('the import rule', () => {
  it('allows imports that go down', () => {
    for (const [file, specifier] of [
      ['core/rules/a.ts', '../json/b'],
      ['core/explain/a.ts', '../diff/b'],
      ['core/propose/a.ts', '../signals/b'],
      ['core/fingerprint/a.ts', 'node:crypto'],
      ['cli/commands/a.ts', '../../rows/b'],
      ['cli/a.ts', '../../package.json'],
      ['index.ts', './node/b'],
    ]) {
      assert.deepEqual(complaints(file, `import '${specifier}';`), [], `${file}: ${specifier}`);
    }
  });

  it('refuses imports that go up or sideways, I/O below the host, and the network anywhere', () => {
    for (const [file, specifier] of [
      ['core/json/a.ts', '../rules/b'],
      ['core/diff/a.ts', '../signals/b'],
      ['core/signals/a.ts', '../diff/b'],
      ['core/scan/a.ts', '../explain/b'],
      ['core/explain/a.ts', '../propose/b'],
      ['service/a.ts', 'vscode'],
      ['core/diff/a.ts', 'vscode'],
      ['core/rules/a.ts', 'child_process'],
      ['project/a.ts', 'node:fs/promises'],
      ['project/a.ts', '../report/b'],
      ['project/a.ts', '../node/b'],
      ['extension/a.ts', '../rows/b'],
      ['index.ts', './rows/b'],
      ['cli/a.ts', '../index'],
      ['cli/a.ts', 'node:https'],
    ]) {
      assert.deepEqual(complaints(file, `import '${specifier}';`), ['forbidden'], `${file}: ${specifier}`);
    }
  });

  it('sees every way to write an import', () => {
    const forms = ["export * from 'fs';", "export { a } from 'fs';", "import('fs');", "type A = import('fs').Stats;"];
    for (const code of forms) assert.deepEqual(complaints('project/a.ts', code), ['forbidden'], code);
  });

  it('refuses a file that is in no layer', () => {
    assert.deepEqual(complaints('stray.ts', ''), ['homeless']);
  });
});

import assert from 'node:assert/strict';
import { Linter } from 'eslint';
import { parser } from 'typescript-eslint';
import { noImportCircles } from '../../scripts/lint/no-import-circles.mjs';
import { Sandbox } from '../support/sandbox';

/** What the rule says of a.ts, as `LINE: CIRCLE`. */
function circles(sandbox, text = sandbox.read('a.ts')) {
  const config = {
    files: ['**/*.ts'],
    languageOptions: { parser },
    plugins: { project: { rules: { circles: noImportCircles } } },
    rules: { 'project/circles': 'error' },
  };
  const messages = new Linter({ cwd: sandbox.folder }).verify(text, config, sandbox.path('a.ts'));
  return messages.map(({ line, message }) => `${line}: ${message.split(': ')[1]}`);
}

describe('the rule against import circles', () => {
  it('names the shortest circle, at the import that starts it', () => {
    const sandbox = new Sandbox({
      'a.ts': "import './long';\nimport './b';",
      'long.ts': "import './b';",
      'b.ts': "import './c';",
      'c/index.ts': "import '../a';",
    });
    assert.deepEqual(circles(sandbox), ['2: a.ts → b.ts → c/index.ts → a.ts']);
  });

  for (const back of [
    "import type { A } from './a';",
    "import { type A } from './a.js';",
    "export * from './a';",
    "export type { A } from './a';",
    "const quote = /`/; import('./a');",
    "type A = typeof import('./a');",
  ]) {
    it(`sees a circle that closes with ${back}`, () =>
      assert.deepEqual(circles(new Sandbox({ 'a.ts': "import './b';", 'b.ts': back })), ['1: a.ts → b.ts → a.ts']));
  }

  it('allows two ways to one file, and an import in a comment', () => {
    const files = { 'a.ts': "import './b'; import './c';", 'b.ts': "import './c';", 'c.ts': "// import './a';" };
    assert.deepEqual(circles(new Sandbox(files)), []);
  });

  it('blames no file that only leads to a circle, or to nothing', () => {
    const files = { 'a.ts': "import './b'; import './gone';", 'b.ts': "import './c';", 'c.ts': "import './b';" };
    assert.deepEqual(circles(new Sandbox(files)), []);
  });

  it('follows unsaved text, and edits to other files', () => {
    const sandbox = new Sandbox({ 'a.ts': '', 'b.ts': "import './a';" });
    assert.deepEqual(circles(sandbox, "import './b';"), ['1: a.ts → b.ts → a.ts']);
    assert.deepEqual(circles(sandbox.write({ 'b.ts': '' }), "import './b';"), []);
  });
});

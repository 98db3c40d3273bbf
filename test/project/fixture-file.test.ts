import assert from 'node:assert/strict';
import { fileFormatOf } from '../../src/core/formats/file-format';
import { compileRules } from '../../src/core/rules/rule-set';
import { diskHost } from '../../src/node/disk-host';
import { Comparer } from '../../src/project/check/comparer';
import { pairsOfPaths } from '../../src/project/compare/two-paths';
import { explainPairs } from '../../src/project/compare/versions';
import { readingOf } from '../../src/project/fixtures/reading';
import { Workspace } from '../../src/project/project';
import { hashOf } from '../support/core';
import { DENY_LIST, Sandbox } from '../support/sandbox';

describe('a long JSON Lines fixture', () => {
  it('is fingerprinted without being read whole', () => {
    const text = `{"b":"${'x'.repeat(500)}","at":1}\n`.repeat(5000);
    const file = new Sandbox({ 'a.jsonl': text }).path('a.jsonl');
    const host = {
      ...diskHost(),
      stat: () => ({ isFolder: false, size: 2 ** 40 }),
      readOnce: () => assert.fail('it was read whole'),
    };
    const { content, raw } = readingOf({
      host,
      file,
      format: fileFormatOf(file),
      rules: compileRules({ mask: ['at'] }),
    });
    assert.deepEqual(
      [content, raw],
      [hashOf(text, { mask: ['at'] }, { lines: true }), hashOf(text, {}, { lines: true })],
    );
  });

  it('is compared by fingerprint alone past 2 GiB, and says so, or that it cannot tell', () => {
    const compare = (after, rules) => {
      const { folder } = new Sandbox({ 'old.jsonl': '{"at":1,"v":1}\n', 'new.jsonl': after, [DENY_LIST]: rules });
      const disk = diskHost();
      const stat = (path) => (path.endsWith('.jsonl') ? { isFolder: false, size: 2 ** 40 } : disk.stat(path));
      const problems = [];
      const comparer = new Comparer();
      explainPairs(
        comparer,
        pairsOfPaths(new Workspace({ ...disk, stat }, folder), 'old.jsonl', 'new.jsonl'),
        problems,
      );
      const { equal, files } = comparer.explanation;
      return problems.length > 0 ? 'cannot tell' : `${equal} by ${files[0].method}`;
    };
    assert.equal(compare('{"at":2,"v":1}\n', { mask: ['at'] }), 'true by fingerprint');
    assert.equal(compare('{"at":2,"v":2}\n', { mask: ['at'] }), 'false by fingerprint');
    assert.equal(compare('{"at":1,"v":1.1}\n', { tolerance: { v: 0.5 } }), 'cannot tell');
  });
});

import assert from 'node:assert/strict';
import { comparisonOf } from '../../../src/core/diff/compare';
import { fingerprintsOf } from '../../../src/core/fingerprint/fingerprint';
import { readDocument } from '../../../src/core/json/read';
import { compileRules } from '../../../src/core/rules/rule-set';
import { View } from '../../../src/core/rules/view';

const rules = compileRules({ sideFiles: [{ at: 'body', in: '.' }] });
const viewWith = (side: string, body: unknown = 'side') =>
  new View(readDocument(JSON.stringify({ body })), rules, {
    sideFiles: (path) => ({ path, bytes: Buffer.from(side, 'latin1') }),
  });
const hashesWith = (side: string) => fingerprintsOf(viewWith(side));

describe('a side file', () => {
  it('has the same fingerprints when its text is checked out with CRLF', () => {
    for (const text of ['one\ntwo\n', 'caf\xe9\n', '{\n"a": 1\n}\n'])
      assert.deepEqual(hashesWith(text.replaceAll('\n', '\r\n')), hashesWith(text));
  });

  it('keeps every byte where git takes it for binary', () => {
    for (const start of ['\0', '\rx'])
      assert.notEqual(hashesWith(`${start}\r\n`).content, hashesWith(`${start}\n`).content);
  });

  it('may take the place of a parsed body', () =>
    assert.ok(comparisonOf(viewWith('', { a: 1 }), viewWith('{"a":1}')).equal));
});

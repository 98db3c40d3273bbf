import assert from 'node:assert/strict';
import { compileRules } from '../../src/core/rules/rule-set';
import { diskHost } from '../../src/node/disk-host';
import { readFixture } from '../../src/project/fixture-file';
import { hashOf } from '../support/core';
import { Sandbox } from '../support/sandbox';

describe('a long JSON Lines fixture', () => {
  it('is fingerprinted without being read whole', () => {
    const text = `{"b":"${'x'.repeat(500)}","at":1}\n`.repeat(5000);
    const file = new Sandbox({ 'a.jsonl': text }).path('a.jsonl');
    const host = {
      ...diskHost(),
      stat: () => ({ isFolder: false, size: 2 ** 40 }),
      read: () => assert.fail('it was read whole'),
    };
    const { content, raw } = readFixture(host, file, compileRules({ mask: ['at'] }));
    assert.deepEqual(
      [content, raw],
      [hashOf(text, { mask: ['at'] }, { lines: true }), hashOf(text, {}, { lines: true })],
    );
  });
});

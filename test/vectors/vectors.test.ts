import assert from 'node:assert/strict';
import { createHash } from 'node:crypto';
import { SELECTOR_KINDS } from '../../src/core/rules/rule';
import { formOf, hashOf } from '../support/core';
import vectors from './lock-1.json';

// Users' locks hold fingerprints made this way. A failure here calls for a new lock version, never for new vectors.
describe('the fingerprints of lock version 1', () => {
  for (const { name, rules, lines, input, form, content, raw } of vectors) {
    it(`stay the same: ${name}`, () => {
      assert.equal(formOf(input, rules, { lines }), form);
      assert.equal(createHash('sha256').update(form).digest('hex'), content);
      assert.deepEqual([hashOf(input, rules, { lines }), hashOf(input, {}, { lines })], [content, raw]);
    });
  }

  it('are frozen for every kind of rule', () => {
    const frozen = new Set(vectors.flatMap(({ rules }) => Object.keys(rules)));
    assert.deepEqual(
      [...SELECTOR_KINDS, 'patterns', 'tolerance'].filter((kind) => !frozen.has(kind)),
      [],
    );
  });
});

import assert from 'node:assert/strict';
import { canonicalBytes, fingerprintDocument } from '../../src/core/fingerprint/fingerprint';
import { InputError } from '../../src/core/json/input';
import { readDocument } from '../../src/core/json/read';
import { compileRules } from '../../src/core/rules/rule-set';
import { View } from '../../src/core/rules/view';

/** Text and bytes are a file's content; anything else is a value to write as JSON first. */
function documentOf(input, options?) {
  return readDocument(typeof input === 'string' || Buffer.isBuffer(input) ? input : JSON.stringify(input), options);
}

export const viewOf = (input, rules = {}, options?) => new View(documentOf(input, options), compileRules(rules));
export const formOf = (input, rules = {}, options?) =>
  canonicalBytes(documentOf(input, options), compileRules(rules)).toString();
export const hashOf = (input, rules = {}, options?) =>
  fingerprintDocument(documentOf(input, options), compileRules(rules));

export function assertSame(rules, a, b) {
  assert.equal(formOf(a, rules), formOf(b, rules));
}

export function assertDifferent(rules, a, b) {
  assert.notEqual(formOf(a, rules), formOf(b, rules));
}

export function assertRefused(task, message: RegExp) {
  assert.throws(task, (error) => {
    assert.ok(error instanceof InputError, String(error));
    assert.match(error.message, message);
    return true;
  });
}

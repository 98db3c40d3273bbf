import assert from 'node:assert/strict';
import { fingerprintView } from '../../../src/core/fingerprint/fingerprint';
import { readDocument } from '../../../src/core/json/read';
import type { Proposal } from '../../../src/core/propose/plan';
import type { Rules } from '../../../src/core/rules/rule';
import { compileRules } from '../../../src/core/rules/rule-set';
import { View } from '../../../src/core/rules/view';
import { scanView } from '../../../src/core/scan/scan';
import { planWarnings, rulesIn } from '../../support/planning';

export const DATE = 'Wed, 01 May 2024 10:17:23 GMT';
export const NOW = '2024-05-01T10:17:20Z';
export const OLD = '2019-03-04T08:12:45Z';

/** A file's bytes are read as they are; any other value is written out as JSON first. */
export function viewOf(value: unknown, ...rules: Rules[]) {
  return new View(readDocument(Buffer.isBuffer(value) ? value : JSON.stringify(value)), compileRules(...rules));
}

export const scan = (value: unknown, ...rules: Rules[]) => scanView(viewOf(value, ...rules));

export const hash = (value: unknown, ...rules: Rules[]) => fingerprintView(viewOf(value, ...rules));

/** The kind of each warning by its selector, less the Date header that most samples have for a clock. */
export function warned(value: unknown, ...rules: Rules[]) {
  const warnings = scan(value, ...rules).filter(({ selector }) => selector !== '$.headers.date');
  return Object.fromEntries(warnings.map(({ selector, kind }) => [selector, kind]));
}

/** A response recorded at `DATE`. */
export const response = (body: unknown, headers: object = {}) => ({ headers: { Date: DATE, ...headers }, body });

export const rulesFor = (value: unknown, ...rules: Rules[]) =>
  rulesIn(planWarnings([['', viewOf(value, ...rules)]]).proposals);

/** The warnings' own rules end them, and make `before` and `after` one. */
export function assertAbsorbs(before: unknown, after: unknown, existing: Rules = {}) {
  const rules = rulesFor(before, existing);
  assert.notEqual(hash(before, existing), hash(after, existing));
  assert.deepEqual(scan(before, existing, rules), []);
  assert.equal(hash(before, existing, rules), hash(after, existing, rules), JSON.stringify(rules));
  return rules;
}

export function propose(files: Record<string, unknown>, earlier: readonly Proposal[] = []) {
  return planWarnings(Object.entries(files).map(([file, value]) => [file, viewOf(value, rulesIn(earlier, file))]))
    .proposals;
}

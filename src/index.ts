import { Explainer } from './core/explain/explainer';
import { contentBytes, fingerprintView } from './core/fingerprint/fingerprint';
import type { Rules } from './core/rules/rule';
import { fixtureMismatch } from './library/fixture-assertion';
import { viewOfJson, viewOfValue } from './library/views';
import { warningsOf } from './project/check/warnings';
import { type DiffJson, diffJson, type WarningJson, warningJson } from './report/json-report';

export { InputError } from './core/json/input-error';
export type { CustomScheme, PatternRule, Rules, Tolerance } from './core/rules/rule';
export type {
  ChangeJson as Change,
  DiffJson as Diff,
  GroupJson as ChangeGroup,
  WarningJson as Warning,
} from './report/json-report';

/** What `detectChange` found. */
export interface Detection {
  /** The content fingerprint, to store for next time. */
  readonly hash: string;
  /** Whether it differs from the stored one; never on a first sight. */
  readonly changed: boolean;
  /** Whether there was no stored fingerprint. */
  readonly first: boolean;
}

/**
 * The canonical text of a value. An `undefined` member is absent, `toJSON` is honoured and `bigint` is exact.
 * Throws a `TypeError`, naming the path, for what JSON cannot hold, such as `NaN`, a `Map` or a cycle.
 */
export function canonicalize(value: unknown, rules?: Rules): string {
  return contentBytes(viewOfValue(value, rules)).toString();
}

/** The SHA-256 of `canonicalize(value, rules)`, in 64 hex digits. */
export function fingerprint(value: unknown, rules?: Rules): string {
  return fingerprintView(viewOfValue(value, rules));
}

/** The canonical text of JSON given as a string or bytes, losslessly. Throws an `InputError` with its position. */
export function canonicalizeJson(json: string | Uint8Array, rules?: Rules): string {
  return contentBytes(viewOfJson(json, rules)).toString();
}

/** The SHA-256 of `canonicalizeJson(json, rules)`, in 64 hex digits. */
export function fingerprintJson(json: string | Uint8Array, rules?: Rules): string {
  return fingerprintView(viewOfJson(json, rules));
}

/** For a service that polls sources: whether a value's content differs from the last one seen. */
export function detectChange(value: unknown, storedHash: string | null | undefined, rules?: Rules): Detection {
  const hash = fingerprint(value, rules);
  return { hash, changed: Boolean(storedHash) && hash !== storedHash?.toLowerCase(), first: !storedHash };
}

/** One line for a round of `detectChange`: `177 refreshed, 2 changed`. */
export function summarize(records: Iterable<Pick<Detection, 'changed'>>): string {
  const all = [...records];
  return `${all.length} refreshed, ${all.filter(({ changed }) => changed).length} changed`;
}

/** What changed from one value to another, as `diff --format json` gives it. */
export function diff(before: unknown, after: unknown, rules?: Rules): DiffJson {
  const explainer = new Explainer();
  explainer.add('', viewOfValue(before, rules), viewOfValue(after, rules));
  return diffJson(explainer.finish());
}

/** The fields of a value that are likely to move and that no rule covers, as `scan --format json` gives them. */
export function scan(value: unknown, rules?: Rules): { readonly warnings: readonly WarningJson[] } {
  return { warnings: warningsOf('', viewOfValue(value, rules)).map(warningJson) };
}

/** Throws an `AssertionError` with a readable diff unless a value matches a fixture under its project's rules. */
export function assertFixture(path: string | URL, value: unknown): void {
  const mismatch = fixtureMismatch(path, value);
  if (!mismatch) return;
  Error.captureStackTrace(mismatch, assertFixture);
  throw mismatch;
}

import { describeContract, type DescribedContract } from './core/contract/described';
import { type OpenApiDocument, openApiOf } from './core/contract/openapi';
import { contentBytes, fingerprintView } from './core/fingerprint/fingerprint';
import type { Rules } from './core/rules/rule';
import { detectIn, type Detection, type DetectionRecord, type Stored } from './library/detection';
import { type AssertOptions, contractAt, fixtureMismatch, rulesAt } from './library/project';
import { diffOfViews, viewOfJson, viewOfValue, warningsOfView } from './library/views';
import type { DiffJson, WarningJson } from './report/json-report';

export { InputError } from './core/json/input';
export type {
  DescribedContract as Contract,
  FieldType,
  ObjectType,
  ResponseType,
  ValueType,
} from './core/contract/described';
export type { OpenApiDocument } from './core/contract/openapi';
export type { ChangeCause as Cause } from './core/explain/impact/causes';
export type { Impact } from './core/rules/rule';
export type { Detection, DetectionRecord } from './library/detection';
export type { AssertOptions } from './library/project';
export type { CustomScheme, PatternRule, Rules, Tolerance } from './core/rules/rule';
export type {
  ChangeJson as Change,
  DiffJson as Diff,
  GroupJson as ChangeGroup,
  WarningJson as Warning,
} from './report/json-report';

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

/**
 * For a service that polls sources: whether a value's content differs from the last one seen. Given a hash, it gives a
 * hash. Given a record, or `{}` at first, it gives a record, which also tells a rule edit from a change of data.
 */
export function detectChange(value: unknown, stored: string | null | undefined, rules?: Rules): Detection;
export function detectChange(value: unknown, stored: Partial<DetectionRecord>, rules?: Rules): DetectionRecord;
export function detectChange(value: unknown, stored: Stored, rules?: Rules): Detection {
  return detectIn(viewOfValue(value, rules), stored, rules);
}

/** The same for JSON given as a string or bytes, losslessly. */
export function detectChangeJson(
  json: string | Uint8Array,
  stored: string | null | undefined,
  rules?: Rules,
): Detection;
export function detectChangeJson(
  json: string | Uint8Array,
  stored: Partial<DetectionRecord>,
  rules?: Rules,
): DetectionRecord;
export function detectChangeJson(json: string | Uint8Array, stored: Stored, rules?: Rules): Detection {
  return detectIn(viewOfJson(json, rules), stored, rules);
}

/** One line for a round of `detectChange`: `177 refreshed, 2 changed`. */
export function summarize(records: Iterable<Pick<Detection, 'changed'> & { readonly rulesChanged?: boolean }>): string {
  const all = [...records];
  const ruled = all.filter(({ rulesChanged }) => rulesChanged).length;
  return `${all.length} refreshed, ${all.filter(({ changed }) => changed).length} changed${ruled > 0 ? `, ${ruled} under new rules` : ''}`;
}

/** A project's rules: the general ones for its folder or its deny-list, and for any other path its overrides too. */
export function loadRules(path: string | URL = '.'): Rules {
  return rulesAt(path);
}

/** What changed from one value to another, as `diff --format json` gives it. */
export function diff(before: unknown, after: unknown, rules?: Rules): DiffJson {
  return diffOfViews(viewOfValue(before, rules), viewOfValue(after, rules));
}

/** A value's credentials, and its fields that are likely to move and have no rule, as `scan --format json` gives them. */
export function scan(value: unknown, rules?: Rules): { readonly warnings: readonly WarningJson[] } {
  return { warnings: warningsOfView(viewOfValue(value, rules)) };
}

/** The shape of each endpoint's answers in some files and folders, as `contract --format json` gives it. */
export function contract(paths: string | URL | readonly (string | URL)[] = []): DescribedContract {
  return describeContract(contractAt(paths));
}

/** The same as an OpenAPI 3.1 document. */
export function openApi(paths: string | URL | readonly (string | URL)[] = []): OpenApiDocument {
  return openApiOf(contractAt(paths));
}

/** Throws an `AssertionError` with a readable diff unless a value matches a fixture under its project's rules. It writes no new secret. */
export function assertFixture(path: string | URL, value: unknown, options: AssertOptions = {}): void {
  const mismatch = fixtureMismatch(path, value, options);
  if (!mismatch) return;
  Error.captureStackTrace(mismatch, assertFixture);
  throw mismatch;
}

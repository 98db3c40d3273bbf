import { toJsonSchema } from '@valibot/to-json-schema';
import { closest } from 'fastest-levenshtein';
import * as v from 'valibot';
import type { Path } from '../json/value';
import { compilePattern } from './patterns';
import type { Rules } from './rule';
import { parseSelector } from './selector';

/** Rules that hold for some files only. */
export type Override = Rules & { readonly files: readonly string[] };

/** The content of a deny-list file. */
export type DenyList = Rules & { readonly fixtures?: readonly string[]; readonly overrides?: readonly Override[] };

/** Something wrong in rules, at a value or at the key that leads to it. */
export interface RuleProblem {
  readonly path: Path;
  readonly atKey: boolean;
  readonly reason: string;
}

/** A string that `parse` accepts; what it throws is the message. */
function parsedBy(parse: (text: string) => unknown): v.GenericSchema<string> {
  return v.pipe(
    v.string('expected a string'),
    v.rawCheck(({ dataset, addIssue }) => {
      try {
        if (dataset.typed) parse(dataset.value);
      } catch (error) {
        addIssue({ message: (error as Error).message });
      }
    }),
  );
}

function closedObject(entries: v.ObjectEntries): v.GenericSchema {
  const object = v.strictObject(entries, ({ expected, input, path }) => {
    if (expected === 'Object') return 'expected an object';
    if (expected !== 'never') return `${JSON.stringify(path?.at(-1)?.key)} is missing`;
    return `unknown key ${JSON.stringify(input)}; did you mean "${closest(String(input), Object.keys(entries))}"?`;
  });
  return withoutArrays(object);
}

/** To valibot an array is an object too. */
function withoutArrays(schema: v.GenericSchema): v.GenericSchema {
  const notArray = v.never('expected an object');
  return v.lazy((input) => (Array.isArray(input) ? notArray : schema));
}

function listOf(item: v.GenericSchema, description: string): v.GenericSchema {
  return v.pipe(v.array(item, 'expected a list'), v.description(description));
}

function optionalList(item: v.GenericSchema, description: string): v.OptionalSchema<v.GenericSchema, undefined> {
  return v.optional(listOf(item, description));
}

function refuseRoot(text: string): void {
  if (parseSelector(text).length === 0) throw new Error('"$" cannot be denied: nothing would be left to guard');
}

const text = v.pipe(v.string('expected a string'), v.minLength(1, 'expected some text'));
const selector = parsedBy(parseSelector);
const epsilon = v.pipe(
  v.number('expected a number'),
  v.minValue(0, 'expected 0 or more'),
  v.finite('expected a finite number'),
);
const bounds = closedObject({ relative: v.optional(epsilon), absolute: v.optional(epsilon) });
const names = v.pipe(v.array(text, 'expected a list'), v.minLength(1, 'expected at least one entry'));

const ruleEntries = {
  deny: optionalList(parsedBy(refuseRoot), 'Left out of the fingerprint, present or not.'),
  mask: optionalList(selector, 'May move, but must stay and keep its JSON type.'),
  keep: optionalList(selector, 'Data: never warned about. No effect on a fingerprint.'),
  unordered: optionalList(selector, 'Lists whose order is ignored. Duplicates still count.'),
  headers: optionalList(selector, 'HTTP headers in any shape: read as an object with names in lower case.'),
  decode: optionalList(
    selector,
    'Holds an encoded document (JSON, base64, hex, gzip, form, events): read what is inside.',
  ),
  signedUrls: optionalList(selector, 'URL signatures here are left out. The path and content parameters still count.'),
  ids: optionalList(selector, 'May move, if every reappearance moves with it.'),
  patterns: optionalList(
    closedObject({ at: selector, regex: parsedBy(compilePattern) }),
    'The part of a string that matches "regex" may move, at or below "at".',
  ),
  tolerance: v.optional(
    v.pipe(
      withoutArrays(
        v.record(
          selector,
          v.union([epsilon, bounds], 'expected a number, or { "relative", "absolute" }'),
          'expected an object',
        ),
      ),
      v.description('How far numbers may move, by selector: a relative bound, or { "relative", "absolute" }.'),
    ),
  ),
  signedUrlSchemes: optionalList(
    closedObject({ name: text, markers: names, leaveOut: names, host: v.optional(text) }),
    'Your own URL signatures, for "signedUrls": where all "markers" are in the query, "leaveOut" is left out.',
  ),
};

const rulesSchema = closedObject(ruleEntries);

const denyListSchema = closedObject({
  $schema: v.optional(text),
  fixtures: optionalList(text, 'Globs from this folder that find the fixtures. "!" excludes.'),
  ...ruleEntries,
  overrides: optionalList(
    closedObject({ files: v.pipe(names, v.description('Globs from this folder. "!" excludes.')), ...ruleEntries }),
    'Adds rules for some files.',
  ),
});

/** What is wrong with a parsed deny-list. */
export function denyListProblems(value: unknown): RuleProblem[] {
  return problemsOf(denyListSchema, value);
}

/** What is wrong with rules given to the library. */
export function rulesProblems(value: unknown): RuleProblem[] {
  return problemsOf(rulesSchema, value);
}

/** The deny-list's JSON Schema, for completion in editors. */
export function denyListJsonSchema(): object {
  const schema = toJsonSchema(denyListSchema, { ignoreActions: ['raw_check', 'finite'] });
  return { title: 'Fixture Guard deny-list', ...schema, allowComments: true, allowTrailingCommas: true };
}

function problemsOf(schema: v.GenericSchema, value: unknown): RuleProblem[] {
  return (v.safeParse(schema, value).issues ?? []).map(({ path = [], message }) => ({
    path: path.map(({ key }) => key as string | number),
    atKey: path.at(-1)?.origin === 'key',
    reason: message,
  }));
}

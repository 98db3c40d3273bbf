import { toJsonSchema } from '@valibot/to-json-schema';
import { closest } from 'fastest-levenshtein';
import * as v from 'valibot';
import type { Path } from '../json/value';
import { readLength, readTime } from '../text/times';
import { ENCODINGS } from './encodings/named';
import { compilePattern } from './patterns';
import type { Rules } from './rule';
import { parseSelector } from './selector';

/** What a change can do to a client, worst first. */
export const IMPACTS = ['breaking', 'added', 'value', 'transport', 'noise'] as const;

/** What a change can do to a client. */
export type Impact = (typeof IMPACTS)[number];

/** Rules that hold for some files only. */
export type Override = Rules & { readonly files: readonly string[]; readonly failOn?: readonly Impact[] };

/** The keys of a deny-list that say which files are fixtures, and under which names. */
export const FILE_KEYS = ['fixtures', 'folders', 'generatedNames'] as const;

/** The content of a deny-list file. */
export type DenyList = Rules & { readonly [Key in (typeof FILE_KEYS)[number]]?: readonly string[] } & {
  readonly failOn?: readonly Impact[];
  readonly overrides?: readonly Override[];
};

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

const time = parsedBy((given) => {
  if (readTime(given) === undefined) throw new Error('expected a time, such as "2030-01-31T12:00:00Z"');
});
const length = parsedBy((given) => {
  if (readLength(given) === undefined) throw new Error('expected a length of time, such as "5m", "2h" or "14d"');
});
const failOn = optionalList(
  v.picklist(IMPACTS, `expected one of ${IMPACTS.join(', ')}`),
  'Only changes with these impacts fail. The default is all.',
);

/** A selector alone, or under `at` beside some options. */
function selectorOr(options: v.ObjectEntries): v.GenericSchema {
  const object = closedObject({ at: selector, ...options });
  // Asked with no input, as for the JSON Schema, it gives both.
  return v.lazy((input) =>
    input === undefined ? v.union([selector, object]) : typeof input === 'object' ? object : selector,
  );
}

const ruleEntries = {
  deny: optionalList(parsedBy(refuseRoot), 'Left out of the fingerprint, present or not.'),
  mask: optionalList(selector, 'May move, but must stay and keep its JSON type.'),
  keep: optionalList(selector, 'Data: never warned about. No effect on a fingerprint.'),
  unordered: optionalList(selector, 'Lists whose order is ignored. Duplicates still count.'),
  headers: optionalList(selector, 'HTTP headers in any shape: read as an object with names in lower case.'),
  decode: optionalList(
    selectorOr({ as: v.picklist(ENCODINGS, `expected one of ${ENCODINGS.join(', ')}`) }),
    'Holds an encoded document (JSON, base64, hex, gzip, form, events, or the format that "as" names): read what is inside.',
  ),
  sideFiles: optionalList(
    closedObject({ at: selector, in: text }),
    'Names a file in the folder "in", from the fixture\'s own: read that file in its place.',
  ),
  clock: optionalList(
    selectorOr({ latestSince: time }),
    'Tells when the recording was made, for "fresh", and may move. With "latestSince", the latest such time serves in a file with no other.',
  ),
  fresh: optionalList(
    closedObject({ at: selector, within: length, ids: v.optional(names) }),
    'A time "within" so long of the clock may move, and so may the "ids" beside it. An older one is data.',
  ),
  times: optionalList(selector, 'May be any time in the same notation.'),
  frozen: optionalList(closedObject({ at: selector, time }), 'A time that a scrubber wrote: data, and never a clock.'),
  idKeys: optionalList(selector, 'Objects whose members are named by ids that may move.'),
  repeats: optionalList(selector, 'Lists in which a run of equal items may have any length.'),
  shape: optionalList(selector, 'Counts only by its fields and their types. Length, order and values may move.'),
  signedUrls: optionalList(selector, 'URL signatures here are left out. The path and content parameters still count.'),
  ids: optionalList(selector, 'May move and must keep its form. Every reappearance must move with it.'),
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
  folders: optionalList(text, 'More names of folders that hold fixtures, where "fixtures" does not say.'),
  generatedNames: optionalList(
    text,
    'Globs of fixtures that the recorder names anew: a new name in the same folder is no change.',
  ),
  failOn,
  ...ruleEntries,
  overrides: optionalList(
    closedObject({
      files: v.pipe(names, v.description('Globs from this folder. "!" excludes.')),
      failOn,
      ...ruleEntries,
    }),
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

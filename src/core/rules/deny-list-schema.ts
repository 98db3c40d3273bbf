import { toJsonSchema } from '@valibot/to-json-schema';
import { closest } from 'fastest-levenshtein';
import * as v from 'valibot';
import type { Path } from '../json/value';
import { readDistance, readLength, readTime } from '../text/times';
import { ENCODINGS } from './encodings/named';
import { type Kind, KINDS, type OptionType } from './kinds';
import { compilePattern } from './patterns';
import { IMPACTS, type RuleOptions } from './rule';
import { parseSelector } from './selector';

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

function optional(schema: v.GenericSchema, description: string): v.GenericSchema {
  return v.optional(v.pipe(schema, v.description(description)));
}

function optionalList(item: v.GenericSchema, description: string): v.GenericSchema {
  return optional(v.array(item, 'expected a list'), description);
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
const selectors = v.pipe(v.array(selector, 'expected a list'), v.minLength(1, 'expected at least one entry'));

const OPTION_SCHEMAS: Readonly<Record<OptionType, v.GenericSchema>> = {
  text,
  time: parsedBy((given) => {
    if (readTime(given) === undefined) throw new Error('expected a time, such as "2030-01-31T12:00:00Z"');
  }),
  length: parsedBy((given) => {
    if (readLength(given) === undefined) throw new Error('expected a length of time, such as "5m", "2h" or "14d"');
  }),
  'optional distance': v.optional(
    parsedBy((given) => {
      if (readDistance(given) === undefined) throw new Error('expected a distance, such as "1h", "7d", "1mo" or "1y"');
    }),
  ),
  regex: parsedBy(compilePattern),
  encoding: v.picklist(ENCODINGS, `expected one of ${ENCODINGS.join(', ')}`),
  'optional names': v.optional(names),
  selectors,
  'optional selectors': v.optional(selectors),
};
const failOn = optionalList(
  v.picklist(IMPACTS, `expected one of ${IMPACTS.join(', ')}`),
  'Only changes with these impacts fail. The default is all.',
);

const limit = v.union([epsilon, bounds], 'expected a number, or { "relative", "absolute" }');

const oneDistance = v.rawCheck<unknown>(({ dataset, addIssue }) => {
  const { after, before } = dataset.typed ? (dataset.value as RuleOptions) : {};
  if (after !== undefined && before !== undefined) addIssue({ message: 'expected "after" or "before", and not both' });
});

function schemaOfKind(name: string, { description, options, mayBeBare, isKeyed }: Kind): v.GenericSchema {
  if (isKeyed) return optional(withoutArrays(v.record(selector, limit, 'expected an object')), description);
  if (!options) return optionalList(name === 'deny' ? parsedBy(refuseRoot) : selector, description);
  const schemas = Object.entries(options).map(([option, type]) => [option, OPTION_SCHEMAS[type]] as const);
  const object = v.pipe(closedObject({ at: selector, ...Object.fromEntries(schemas) }), oneDistance);
  // Asked with no input, as for the JSON Schema, it gives both.
  const either = v.lazy((input) =>
    input === undefined ? v.union([selector, object]) : typeof input === 'object' ? object : selector,
  );
  return optionalList(mayBeBare ? either : object, description);
}

const ruleEntries = {
  ...Object.fromEntries(Object.entries(KINDS).map(([name, kind]) => [name, schemaOfKind(name, kind)])),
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

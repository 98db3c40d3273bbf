import { remembering } from '../json/collections';
import { isContainer, type JsonType, MOST_MEMBERS, type Value } from '../json/value';
import { classify, Role } from '../recording/names';
import { XML_ORDER } from '../rules/encodings/xml';
import { idFormOf, isId } from '../text/id-forms';
import { isDataKey } from '../text/path-shapes';
import { isSecretName } from '../text/secret-names';
import { isEpoch, notationOf, readTime } from '../text/times';
import { isScrubbed, looksGenerated } from '../text/tokens';

/** What the samples of one place in a body have in common. It is plain data, and holds no value but the names of kinds. */
export interface Shape {
  /** How many samples had each type. */
  readonly types: Partial<Record<JsonType, number>>;
  /** How many were times of each notation or ids of each form: `ISO time`, `id ord_…`. */
  forms?: Record<string, number>;
  /** How many were each word, by its hash. Absent past `MOST_WORDS`, where they are no enumeration. */
  words?: Record<string, number> | null;
  /** By step. Below an object come its kinds, and below each of those its members. */
  below?: Record<string, Shape>;
}

/** How each kind of step starts. A member's name or a kind's follows. */
export const Step = { Member: '.', Kind: '=', Item: '[]', AnyMember: '*' } as const;

/** The members that tell one kind of record from another, the surest first. */
export const KIND_NAMES = ['__typename', 'object', 'type', 'event', 'kind'];

/** A field with more words than this holds free text. */
const MOST_WORDS = 64;
/** The first items of a longer list show its shape, and reading all would take as long as its diff many times over. */
const MOST_ITEMS = 100_000;
/** No client models a body that is nested deeper, and this bounds the stack. */
const DEEPEST = 64;
const KIND = /^[A-Za-z][A-Za-z\d]{0,24}(?:[_.:#/-][A-Za-z][A-Za-z\d]{0,24}){0,5}$/;
const WORD = /^[A-Za-z][A-Za-z\d_.-]{1,47}$/;
/** Longer texts are no time, id or word, and need not be read. */
const LONGEST_FORMED = 200;

/** Opens what a string holds, or gives it back. */
export type Opener = (value: Value) => Value;

/** A shape of no samples. */
export function emptyShape(): Shape {
  return { types: {} };
}

/** How many samples a shape has, nulls too. */
export function samplesOf(shape: Shape | undefined): number {
  return totalOf(shape?.types);
}

/** The sum of some counts. */
export function totalOf(counts: Readonly<Partial<Record<string, number>>> | null | undefined): number {
  return Object.values(counts ?? {}).reduce((sum: number, count = 0) => sum + count, 0);
}

/** The shape at the end of some steps, if any sample reached it. */
export function shapeAt(shape: Shape | undefined, steps: readonly string[]): Shape | undefined {
  return steps.reduce((at, step) => at?.below?.[step], shape);
}

/** The step from an object to its kind: `=type line_item`, or `=` where it names none. */
export function kindStep(record: Value, keys = keysOf(record)): string {
  for (const name of KIND_NAMES) {
    const index = keys.indexOf(name);
    const step =
      index < 0 || record.child(index).type !== 'string'
        ? Step.Kind
        : namedKind(`${name} ${record.child(index).text()}`);
    if (step !== Step.Kind) return step;
  }
  return Step.Kind;
}

const namedKind = remembering((named) => {
  const kind = named.slice(named.indexOf(' ') + 1);
  return KIND.test(kind) && !looksGenerated(kind) ? Step.Kind + named : Step.Kind;
});

/** A record's names. A larger object is a table, and names no kind. */
function keysOf(record: Value): string[] {
  const keys: string[] = [];
  if (record.type === 'object' && record.size <= MOST_MEMBERS)
    for (let index = 0; index < record.size; index++) keys.push(record.key(index));
  return keys;
}

/** Whether a step leads to a kind that records name. */
export function isNamedKind(step: string): boolean {
  return step.startsWith(Step.Kind) && step !== Step.Kind;
}

/** The step to a member. Those that are named by data share one. */
export const memberStep = remembering((name) => (isDataKey(name) ? Step.AnyMember : Step.Member + name));

/** Whether a text is a time, under a name with these roles. A bare number takes a name that says so. */
export function isTimeUnder(roles: number, text: string): boolean {
  return readTime(text) !== undefined && (!isEpoch(text) || (roles & (Role.Time | Role.Written)) !== 0);
}

/** A time's notation or an id's form, as the value of a member with this name. */
export function formOf(name: string, text: string): string | undefined {
  const { roles } = classify(name);
  if (isTimeUnder(roles, text)) return `time ${notationOf(text)}`;
  const isAnId = (roles & (Role.OwnId | Role.NamedId)) !== 0 && isId(text) && !isScrubbed(text) && looksGenerated(text);
  return isAnId ? `id ${idFormOf(text)}` : undefined;
}

/** What a shape knows a word by, if the text is one. */
export function wordKey(text: string): string | undefined {
  if (!WORD.test(text)) return undefined;
  let hash = 0;
  for (let at = 0; at < text.length; at++) hash = (Math.imul(hash, 31) + text.charCodeAt(at)) | 0;
  return `w${hash}`;
}

/** Counts one more sample. `name` is that of the nearest member. */
export function addSample(shape: Shape, given: Value, open: Opener, name = '', depth = 0): void {
  const value = given.type === 'string' && depth > 0 ? open(given) : given;
  const { type, size } = value;
  // JSON in a string is a string to its client, whatever it holds.
  const counted = depth > 0 ? given.type : type;
  shape.types[counted] = (shape.types[counted] ?? 0) + 1;
  if (!isContainer(value)) addScalar(shape, value, name);
  if (!isContainer(value) || depth === DEEPEST) return;
  if (type === 'array') {
    for (let index = 0; index < Math.min(size, MOST_ITEMS); index++)
      addSample(grown(shape, Step.Item), value.child(index), open, name, depth + 1);
    return;
  }
  const keys = keysOf(value);
  const kind = grown(shape, kindStep(value, keys));
  kind.types.object = (kind.types.object ?? 0) + 1;
  for (let index = 0; index < size; index++) {
    const key = keys.at(index) ?? value.key(index);
    if (key !== XML_ORDER) addSample(grown(kind, memberStep(key)), value.child(index), open, key, depth + 1);
  }
}

/** Adds all of one shape's samples to another. It shares nothing with them afterwards. */
export function addShape(into: Shape, { types, forms, words, below = {} }: Shape): void {
  addCounts(into.types, types);
  if (forms) addCounts((into.forms ??= {}), forms);
  if (words === null) into.words = null;
  else if (words && into.words !== null) {
    addCounts((into.words ??= {}), words);
    if (Object.keys(into.words).length > MOST_WORDS) into.words = null;
  }
  for (const step in below) addShape(grown(into, step), below[step]);
}

/** Adds some counts to others. */
export function addCounts(into: Partial<Record<string, number>>, counts: Partial<Record<string, number>>): void {
  for (const key in counts) into[key] = (into[key] ?? 0) + (counts[key] ?? 0);
}

function addScalar(shape: Shape, value: Value, name: string): void {
  const { roles } = classify(name);
  const mayBeFormed =
    value.type === 'string' || (value.type === 'number' && (roles & (Role.Time | Role.Written)) !== 0);
  if (!mayBeFormed || value.end - value.start > LONGEST_FORMED) return;
  const text = value.text();
  const form = /\d/.test(text) ? formOf(name, text) : undefined;
  const word = form !== undefined || shape.words === null || isSecretName(name) ? undefined : wordKey(text);
  if (form !== undefined) (shape.forms ??= {})[form] = (shape.forms[form] ?? 0) + 1;
  if (word === undefined) return;
  if (shape.words?.[word]) shape.words[word]++;
  else addShape(shape, { types: {}, words: { [word]: 1 } });
}

function grown(shape: Shape, step: string): Shape {
  return ((shape.below ??= {})[step] ??= emptyShape());
}

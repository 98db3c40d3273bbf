import { remembering } from '../json/collections';
import type { Path } from '../json/value';
import { isRecordKey } from './id-forms';
import { isSecretHolder } from './secret-names';
import { holdsSecret, shortenString, stub } from './secrets';
import { looksGenerated, looksRandom } from './tokens';

const SHORTHAND_NAME = /^[A-Za-z_]\w*$/;

/** A member name as a step of a selector: `.name`, or `['any name']`. */
export function nameStep(name: string): string {
  if (SHORTHAND_NAME.test(name)) return `.${name}`;
  const escaped = JSON.stringify(name)
    .slice(1, -1)
    .replace(/\\.|'/g, (found) => (found === '\\"' ? '"' : found === "'" ? "\\'" : found));
  return `['${escaped}']`;
}

/** The selector of exactly this path: `$.orders[0].total`. */
export function pathToSelector(path: Path): string {
  return `$${path.map((step) => (typeof step === 'number' ? `[${step}]` : nameStep(step))).join('')}`;
}

/** The selector of every path of this shape: `$.orders[*].total`. */
export function shapeToSelector(path: Path): string {
  return `$${path.map((step) => (typeof step === 'number' ? '[*]' : nameStep(step))).join('')}`;
}

/** A longer name with spaces or slashes is a title or a path, and no field's. */
const LONGEST_FIELD_NAME = 60;
/** A shorter name that looks generated is as likely a field's. */
const SHORTEST_TOKEN = 12;

/** The step of a path shape that stands for any item of a list. */
export const ANY_ITEM = '[*]';

/** The step of a path shape that stands for any member of an object. */
export const ANY_MEMBER = '.*';

/** A path as the steps of a selector, without its indices or the names in it that are data. */
export type PathShape = readonly string[];

/** The shape of a path. An id or a secret that is a member's name never reaches a selector. */
export function pathShapeOf(path: Path): string[] {
  return path.map((step, depth) => shapeStep(step, path[depth - 1]));
}

/** One step of a path as a step of its shape. `above` is the step before it. */
export function shapeStep(step: string | number, above: string | number | undefined): string {
  if (typeof step === 'number') return ANY_ITEM;
  return isDataKey(step) || isSecretKey(step, above) ? ANY_MEMBER : nameStep(step);
}

/** Whether a member's name is itself data, such as an id, a token or a test's title. */
export const isDataKey = remembering(
  (name) =>
    (isRecordKey(name) && !isNumberedField(name)) ||
    (name.length > LONGEST_FIELD_NAME && /[/\s]|::/.test(name)) ||
    (name.length >= SHORTEST_TOKEN && ((looksGenerated(name) && !isNumberedField(name)) || holdsSecret(name))),
);

/** Trackers and forms number their custom fields, and standards go by their numbers. */
const NUMBERED_FIELD = /^(?:(?:custom_?)?(?:field|attribute|property|column)|cf|iso|rfc)_?\d{1,6}$/i;
/** Words in camel or snake case, with numbers of a standard's length among them. */
const WORDS_AND_NUMBERS = /^[A-Za-z]+(?:\d{1,5}[a-z]?(?:(?:[A-Z]|[_-][A-Za-z])[A-Za-z_-]*)){1,3}\d{0,4}$/;
/** The rest may be abbreviations, such as `md` or `x`. Random text has far fewer of its letters in syllables. */
const SHARE_IN_WORDS = 0.75;

/** Whether a name with digits is one that a person gave: `sha256Base64`, `customfield_10020`. */
function isNumberedField(name: string): boolean {
  if (name.length > LONGEST_FIELD_NAME) return false;
  if (!WORDS_AND_NUMBERS.test(name)) return NUMBERED_FIELD.test(name);
  const runs = name.match(/[A-Z]?[a-z]+|[A-Z]+(?![a-z])/g) ?? [];
  const words = runs.filter((run) => /^.[a-z]{2,}$/.test(run) && /[aeiouy]/i.test(run) && !/[^aeiouy]{5}/i.test(run));
  return words.length > 1 && words.join('').length >= SHARE_IN_WORDS * runs.join('').length;
}

/** Whether a member's name is a token, going by the name of the object that it is in. */
function isSecretKey(name: string, holder: string | number | undefined): boolean {
  return name.length >= SHORTEST_TOKEN && typeof holder === 'string' && isSecretHolder(holder) && looksRandom(name);
}

/** A path with any secret in its names shortened. It holds on to no document's text. */
export function shownPath(path: Path): Path {
  return path.map((step, depth) => {
    if (typeof step !== 'string' || step.length < SHORTEST_TOKEN) return step;
    return structuredClone(
      isSecretKey(step, path[depth - 1]) ? stub(step) : isDataKey(step) ? shortenString('', step) : step,
    );
  });
}

/** Whether a step of a shape is a member's name. */
export function isName(step: string): boolean {
  return step !== ANY_ITEM && step !== ANY_MEMBER;
}

/** The end of a shape from its last name on; all of it if it has none. */
export function tailOf(shape: PathShape): PathShape {
  return shape.slice(Math.max(0, shape.findLastIndex(isName)));
}

/** The selector of exactly one shape. */
export function exactly(shape: PathShape): string {
  return `$${shape.join('')}`;
}

/** The selector of some steps at any depth. */
export function anywhere(tail: PathShape): string {
  if (tail.length === 0 || !isName(tail[0])) return exactly(tail);
  return `$${tail[0].startsWith('.') ? '.' : '..'}${tail.join('')}`;
}

/** A path in a body for people: `lines[].sku`. */
export function fieldOf(path: Path): string {
  return pathShapeOf(path).join('').replaceAll('[*]', '[]').replace(/^\./, '');
}

import { nameStep } from '../json/paths';
import type { Path } from '../json/value';
import { looksGenerated } from './runs';
import { shortenString } from './secrets';

const LONGEST_FIELD_NAME = 60;

/** The step of a shape that stands for any item. */
const ANY_ITEM = '[*]';
/** The step of a shape that stands for any member. */
export const ANY_MEMBER = '.*';

/** A path as the steps of a selector, without indices or names that are themselves data, such as ids. */
export function shapeOf(path: Path): string[] {
  return path.map(shapeStep);
}

/** One step of a path as a step of its shape. */
export function shapeStep(step: string | number): string {
  if (typeof step === 'number') return ANY_ITEM;
  return isData(step) ? ANY_MEMBER : nameStep(step);
}

/** The end of a shape from its last name on, or from its last but `skip`; all of it if it has too few. */
export function tailOf(shape: readonly string[], skip = 0): readonly string[] {
  let start = shape.length - 1;
  for (let names = 0; start >= 0; start--) if (isName(shape[start]) && names++ === skip) break;
  return shape.slice(Math.max(0, start));
}

/** The selector of exactly one shape. */
export function exactly(shape: readonly string[]): string {
  return `$${shape.join('')}`;
}

/** As `exactly`, for a rule: a field that is a list here may be an object elsewhere, whose members `[*]` would take. */
export function narrowly(shape: readonly string[]): string {
  return exactly(shape.map((step, depth) => (step === ANY_ITEM && depth > 0 ? '[:]' : step)));
}

/** The selector of some steps at any depth. */
export function anywhere(tail: readonly string[]): string {
  if (tail.length === 0 || !isName(tail[0])) return exactly(tail);
  return `$${tail[0].startsWith('.') ? '.' : '..'}${tail.join('')}`;
}

/** A shape without the items at its end: a rule on a list holds for all that is in it. */
export function withoutItems(shape: readonly string[]): readonly string[] {
  const end = shape.findLastIndex((step) => step !== ANY_ITEM);
  return end < 0 ? shape : shape.slice(0, end + 1);
}

/** Whether a step of a shape is a member's name. */
export function isName(step: string): boolean {
  return step !== ANY_ITEM && step !== ANY_MEMBER;
}

function isData(name: string): boolean {
  // A test's name or a file's path names a record, not a field.
  if (name.length > LONGEST_FIELD_NAME && /[/\s]|::/.test(name)) return true;
  if (!/\d/.test(name)) return name.length >= 16 && shortenString('', name) !== name;
  return (
    /^(?:[A-Za-z]*[_:-]?\d{4,}|\d{4}-\d\d-\d\d.*)$/.test(name) ||
    (name.length >= 12 && looksGenerated(name)) ||
    shortenString('', name) !== name
  );
}

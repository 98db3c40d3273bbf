import type { ExchangePart } from '../recorders/table';
import type { Field } from '../recording/field';
import { fieldOf, shownPath } from '../text/path-shapes';

/** A name stands in a sentence whose end must stay in view, so a longer path loses its start. */
const LONGEST_PATH = 60;

/** A field for people, by its path in its part of an exchange: `"rates[].id" in the response's body`. */
export function describeField(field: Field): string {
  const { part } = field.column;
  const where = part && PART_WORDS[part];
  let depth = 0;
  for (let at = field; where && at.parent?.column.part === part; at = at.parent) depth++;
  // A recorder may keep a body in an object that says how it is encoded, and that is no step of the body's.
  for (let at = field, steps = 0; where && at.parent && steps < depth; at = at.parent, steps++)
    if (at.column.node?.part) depth = steps;
  const path = shownPath(field.path);
  const inside = where ? path.slice(path.length - depth) : path;
  const isHeader = part?.endsWith('Headers') === true && typeof inside[0] === 'string';
  const name = isHeader ? String(inside[0]) : fieldOf(inside).replace(/^\[\]\./, '');
  const quoted = JSON.stringify(name.length > LONGEST_PATH ? `…${name.slice(-LONGEST_PATH).toWellFormed()}` : name);
  if (name === '') return where ?? 'the file';
  return !where ? quoted : isHeader ? `${where} ${quoted}` : `${quoted} in ${where}`;
}

/** Where each part of an exchange is, in words. */
export const PART_WORDS: Readonly<Partial<Record<ExchangePart, string>>> = {
  url: "the request's URL",
  requestHeaders: "the request's header",
  requestBody: "the request's body",
  responseHeaders: "the response's header",
  responseBody: "the response's body",
};

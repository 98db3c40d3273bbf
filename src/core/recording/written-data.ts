import { memberOf, scalarText, type Value } from '../json/value';
import type { Field } from './field';
import { Role } from './names';

const LOG_LEVEL = /^(?:trace|debug|info(?:rmation)?|notice|warn(?:ing)?|error|critical|fatal)$/i;

const logEntries = new WeakMap<Field, boolean>();

/** Whether a document describes an API or a format, so that whatever it shows was written by its authors. */
export function isDescription(root: Value): boolean {
  const has = (name: string): boolean => memberOf(root, name) !== undefined;
  return (
    (has('info') && ['openapi', 'swagger', 'asyncapi'].some(has)) ||
    scalarText(memberOf(root, '$schema')).includes('//json-schema.org/') ||
    // One operation's example, in a file of its own.
    (has('parameters') && memberOf(root, 'responses')?.type === 'object')
  );
}

/** Whether a value is data by where it stands, unless something shows that a server answered with it. */
export function isKeptAsData(field: Field): boolean {
  return isInLog(field) || (field.is(Role.Stamp) && declaresFormat(field));
}

/** In a list of log records or of a trace's spans, times and ids are the data. */
function isInLog({ parent, column }: Field): boolean {
  if (!parent || !column.inList) return false;
  let known = logEntries.get(parent);
  if (known !== undefined) return known;
  const isSpan = parent.member('spanid') !== undefined && parent.member('name', 'operationname') !== undefined;
  const level = scalarText(parent.member('level', 'loglevel', 'levelname', 'severity'));
  known = isSpan || LOG_LEVEL.test(level) || isInLog(parent);
  logEntries.set(parent, known);
  return known;
}

/** A document in a published format, such as a bill of materials, is dated by its author. */
function declaresFormat(field: Field): boolean {
  return field.parent
    ? declaresFormat(field.parent)
    : ['$schema', 'specVersion'].some((key) => memberOf(field.value, key));
}

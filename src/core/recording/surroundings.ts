import { memberOf, scalarText, type Value } from '../json/value';
import { Exchange, type Layout } from '../recorders/exchange';
import { SIDE_NAMES } from '../recorders/table';
import { isFrozen } from '../rules/freshness';
import { readTime } from '../text/times';
import type { Field } from './field';
import { Role } from './names';

/** Whether an object holds a request and its response, whichever recorder wrote it. */
export function isExchange(field: Field | undefined): boolean {
  return (
    field !== undefined &&
    (field.memberRoles & Role.Wrapper) !== 0 &&
    field.member(...SIDE_NAMES.response) !== undefined &&
    field.member(...SIDE_NAMES.request) !== undefined
  );
}

/** The exchange that a field is in, where its recorder is known. */
export function exchangeAround(field: Field, { layout }: { readonly layout?: Layout }): Exchange | undefined {
  const at = exchangeFieldOf(field);
  return at && layout && new Exchange(layout, at.value);
}

/** The field of that exchange. */
export function exchangeFieldOf(field: Field | undefined): Field | undefined {
  return !field || field.column.node?.isExchange ? field : exchangeFieldOf(field.parent);
}

/** Whether a value is part of a recorded request, and so was written by the test. */
export function isInRequest({ parent, name, column }: Field): boolean {
  if (column.part === 'requestBody' || column.part === 'url') return true;
  return parent !== undefined && (SIDE_NAMES.sent.test(name.plain) || isInRequest(parent));
}

/** Whether a value is a parameter of a URL. */
export function isInQuery({ owner }: Field): boolean {
  return owner?.parent?.value.format === 'url';
}

const TIME_PARTS = ['year', 'month', 'day', 'hour', 'minute', 'second'];

/** The time that a field spells, unless a rule calls it frozen. The `second` of `{ year, month, … }` spells the whole. */
export function timeOf(field: Field): number | undefined {
  const time = field.step === 'second' && field.parent ? timeIn(field.parent.value) : readTime(field.text);
  return time === undefined || isFrozen(time, field.state) ? undefined : time;
}

/** The time that a value spells, as a scalar or as an object of its parts. */
export function timeIn(value: Value): number | undefined {
  if (value.type !== 'object') return readTime(scalarText(value));
  return readTime(TIME_PARTS.map((name) => scalarText(memberOf(value, name)).padStart(2, '0')).join(''));
}

const LOG_LEVEL = /^(?:trace|debug|info(?:rmation)?|notice|warn(?:ing)?|error|critical|fatal)$/i;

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
  if ((parent.memberRoles & Role.LogSign) === 0) return isInLog(parent);
  const isSpan = parent.member('spanid') !== undefined && parent.member('name', 'operationname') !== undefined;
  const level = scalarText(parent.member('level', 'loglevel', 'levelname', 'severity'));
  return isSpan || LOG_LEVEL.test(level) || isInLog(parent);
}

/** A document in a published format, such as a bill of materials, is dated by its author. */
function declaresFormat(field: Field): boolean {
  return field.parent
    ? declaresFormat(field.parent)
    : ['$schema', 'specVersion'].some((key) => memberOf(field.value, key));
}

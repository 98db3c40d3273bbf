import { Exchange } from '../recorders/exchange';
import type { Field } from './field';
import { Role } from './names';
import type { Recording } from './recording';

const REQUEST = ['request', 'httprequest', 'req', 'requesturi', 'uri'];
const RESPONSE = ['response', 'httpresponse', 'res', 'responsebody'];

/** Whether an object holds a request and its response, whichever recorder wrote it. */
export function isExchange(field: Field | undefined): boolean {
  return (
    field !== undefined &&
    (field.memberRoles & Role.Wrapper) !== 0 &&
    field.member(...RESPONSE) !== undefined &&
    field.member(...REQUEST) !== undefined
  );
}

/** The exchange that a field is in, where its recorder is known. */
export function exchangeAround(field: Field, { layout }: Recording): Exchange | undefined {
  let at: Field | undefined = field;
  while (at && !at.column.spot?.isExchange) at = at.parent;
  return at && layout && new Exchange(layout, at.value);
}

/** Whether a value is part of a recorded request, and so was written by the test. */
export function isInRequest({ parent, name }: Field): boolean {
  return parent !== undefined && (/^(?:http)?req(?:uest)?(?:body|uri)?$/.test(name.plain) || isInRequest(parent));
}

/** Whether a value is a parameter of a URL. */
export function isInQuery({ owner }: Field): boolean {
  return owner?.parent?.value.format === 'url';
}

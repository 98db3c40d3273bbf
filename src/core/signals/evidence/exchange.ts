import type { Field } from './field';
import { Role } from './names';

/** The plain names under which a recorder's entry holds its request. */
export const REQUEST = ['request', 'httprequest', 'req', 'requesturi', 'uri'];

const RESPONSE = ['response', 'httpresponse', 'res', 'responsebody'];

/** Whether an object is a recorder's entry: it holds a request and its response. */
export function isExchange(field: Field | undefined): boolean {
  return (
    field !== undefined &&
    (field.memberRoles & Role.Wrapper) !== 0 &&
    field.member(...RESPONSE) !== undefined &&
    field.member(...REQUEST) !== undefined
  );
}

/** Whether a value is part of a recorded request, and so was written by the test. */
export function isInRequest({ parent, name }: Field): boolean {
  return parent !== undefined && (/^(?:http)?req(?:uest)?(?:body|uri)?$/.test(name.plain) || isInRequest(parent));
}

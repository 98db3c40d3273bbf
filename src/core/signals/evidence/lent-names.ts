import { scalarText } from '../../json/value';
import type { Field } from './field';
import { classify, type Name, Role } from './names';

const LOOSE_HEADER = /-|^(?:date|etag|age|via|cookie|authorization)$/i;
const HOLDS_VALUE = /^(?:values?|equalTo|exactMatch)$/i;

/** Whether some of an object's members may go by a name other than their own. */
export function lendsNames(object: Field): boolean {
  const isPair = object.is(Role.Message) && typeof object.step === 'number';
  return isPair || object.is(Role.Header) || (object.memberRoles & Role.HeaderSign) !== 0;
}

/**
 * The name that says what a member is, where no rule reads it so: for a header among other members, a header's value
 * with notes beside it, and the value in a `{ key, value }` of headers or query parameters.
 */
export function lentName(object: Field, key: string): Name | undefined {
  if (object.memberRoles & Role.HeaderSign) return LOOSE_HEADER.test(key) ? classify(key, true) : undefined;
  if (!HOLDS_VALUE.test(key)) return undefined;
  if (object.is(Role.Header)) return object.name;
  const name = scalarText(object.member('key', 'name'));
  return name === '' ? undefined : classify(name, object.name.plain.includes('header'));
}

import { type Field, scalarText } from './field';
import { classify, type Name, Role } from './names';

const LOOSE_HEADER = /-|^(?:date|etag|age|via|cookie|authorization)$/i;

/** Whether some of an object's members may go by a name other than their own. */
export function lendsNames(object: Field): boolean {
  return (object.memberRoles & Role.HeaderSign) !== 0 || isPair(object);
}

/** No rule reads `{ key, value }`, or headers mixed with other members, but their names still say what they are. */
export function lentName(object: Field, key: string): Name | undefined {
  if (object.memberRoles & Role.HeaderSign) return LOOSE_HEADER.test(key) ? classify(key, true) : undefined;
  const header = /^values?$/i.test(key) ? scalarText(object.member('key', 'name')) : '';
  return header === '' ? undefined : classify(header, true);
}

function isPair(object: Field): boolean {
  return object.is(Role.Message) && typeof object.step === 'number';
}

import type { JsonDocument } from '../../json/document';
import { Slot } from '../../json/tape';
import type { TapeValue, Value } from '../../json/value';
import type { Column } from './column';

const FIRST_NON_ASCII = 0x80;

/** The columns of an object's members, in order. */
export function memberColumns(object: Value, column: Column): Column[] {
  const members: Column[] = [];
  for (let index = 0; index < object.size; index++)
    members.push(column.member(object.key(index), object.format === 'headers'));
  return members;
}

/** The same for an object on a tape that is not folded. Its keys mostly follow each other as they did last time. */
export function memberColumnsOnTape({ document, token }: TapeValue, column: Column): Column[] {
  const { tape } = document;
  const members: Column[] = [];
  let previous: Column | undefined;
  for (let key = tape[token + Slot.FirstKey]; key !== 0; key = tape[key + Slot.NextKey]) {
    let member = previous ? previous.lastFollower : column.lastFirstMember;
    if (!member || !spells(document, key, member.key ?? '')) {
      member = column.member(document.key(key), false);
      if (previous) previous.lastFollower = member;
      else column.lastFirstMember = member;
    }
    members.push((previous = member));
  }
  return members;
}

function spells({ bytes, tape }: JsonDocument, key: number, text: string): boolean {
  const start = tape[key] + 1;
  if (tape[key + Slot.End] - 1 - start !== text.length) return false;
  for (let at = 0; at < text.length; at++) {
    const byte = bytes[start + at];
    if (byte !== text.charCodeAt(at) || byte >= FIRST_NON_ASCII) return false;
  }
  return true;
}

/* eslint-disable @typescript-eslint/no-unsafe-enum-comparison -- bytes are compared with the enum that names them */
import type { JsonDocument } from '../core/json/document';
import { InputError } from '../core/json/input-error';
import { Ascii, Slot, Width } from '../core/json/tape';

/** A row that is valid JSON and still has no key to be matched by. */
export class KeyError extends InputError {}

/** The token of one key field in a row, read before any rule can hide it. */
export function keyToken(document: JsonDocument, row: number, field: string): number {
  const { bytes, tape } = document;
  if (bytes[tape[row]] !== Ascii.OpenBrace) throw new KeyError('the row is not an object');
  for (let key = tape[row + Slot.FirstKey]; key !== 0; key = tape[key + Slot.NextKey]) {
    if (document.key(key) !== field) continue;
    if (bytes[tape[key + Width.Key]] === Ascii.LowerN) break;
    return key + Width.Key;
  }
  throw new KeyError(`the key ${JSON.stringify(field)} is missing or null`);
}

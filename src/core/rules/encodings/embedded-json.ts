import { isUtf8 } from 'node:buffer';
import { rootOf } from '../../json/document';
import { InputError, LimitError } from '../../json/input';
import { readEmbedded } from '../../json/read';
import {
  builtArray,
  builtObject,
  builtString,
  isContainer,
  type Origin,
  somewhereIn,
  type Value,
} from '../../json/value';
import { sha256 } from '../../text/sha256';
import { MAX_DECODED_BYTES, tooLarge } from './limits';

/** The strict JSON that a string spells, `depth` containers deep in its file; `undefined` for any other text. */
export function readJson(host: Value, text: string, depth: number): Value | undefined {
  const bytes = Buffer.from(text);
  if (bytes.length > MAX_DECODED_BYTES) throw tooLarge();
  try {
    return rootOf(readEmbedded(host, bytes, depth));
  } catch (error) {
    if (error instanceof InputError && !(error instanceof LimitError)) return undefined;
    throw error;
  }
}

/** The object or array that one stretch of a string spells. */
export function readJsonPart(text: string, origin: Origin, depth: number): Value | undefined {
  const value = readJson(builtString(text, origin), text, depth);
  return value && isContainer(value) ? value : undefined;
}

/** One JSON object or array a line, as a list; `undefined` for any other text. */
export function readNdjson(host: Value, text: string, depth: number): Value | undefined {
  if (!/^\s*[[{]/.test(text)) return undefined;
  const items: Value[] = [];
  let start = 0;
  for (const line of text.split('\n')) {
    const end = start + Buffer.byteLength(line);
    const item = line.trim() === '' ? null : readJsonPart(line, { host, start, end }, depth + 1);
    if (item === undefined) return undefined;
    if (item) items.push(item);
    start = end + 1;
  }
  return builtArray(items, somewhereIn(host), 'ndjson');
}

const GUARD = /^(\)\]\}',?|while ?\(1\);|for ?\(;;\);|\{\} ?&&)\s*/;
const CALL = /^(?:\/\*\*\/ ?)?(?:typeof [\w$.]+ === 'function' && )?([A-Za-z_$][\w$.]*)\(\s*/;

/** JSON inside a call as `{ callback, data }`, or behind a guard against being run as `{ guard, data }`. */
export function readJsonp(host: Value, text: string, depth: number): Value | undefined {
  const guard = GUARD.exec(text);
  const opening = guard ?? CALL.exec(text);
  const end = guard ? text.length : text.lastIndexOf(')');
  if (!opening || end < 0 || (!guard && !/^\);?\s*$/.test(text.slice(end)))) return undefined;
  const json = text.slice(opening[0].length, end);
  const start = Buffer.byteLength(opening[0]);
  const data = readJsonPart(json, { host, start, end: start + Buffer.byteLength(json) }, depth + 1);
  const wrapper = [guard ? 'guard' : 'callback', builtString(opening[1], somewhereIn(host))] as const;
  return data && builtObject([wrapper, ['data', data]], somewhereIn(host), 'jsonp');
}

const JWT = /^(?:([A-Za-z]{2,12}) )?(ey[\w-]+)\.(ey[\w-]+|e30)\.([\w-]*)$/;

/**
 * A JSON Web Token as `{ header, claims, signature }`, with any `scheme` before it. The signature is given by its
 * hash, so that it still counts and can never be printed.
 */
export function readJwt(host: Value, text: string, depth: number): Value | undefined {
  const found = JWT.exec(text);
  if (!found) return undefined;
  const origin = somewhereIn(host);
  const [header, claims] = [found[2], found[3]].map((part) => {
    const bytes = Buffer.from(part, 'base64url');
    const isExact = isUtf8(bytes) && bytes.toString('base64url') === part;
    return isExact ? readJsonPart(bytes.toString(), origin, depth + 1) : undefined;
  });
  if (!header || !claims) return undefined;
  const signature = builtString(found[4] && `sha256:${sha256(found[4])}`, origin);
  const scheme = found.at(1) === undefined ? [] : [['scheme', builtString(found[1], origin)] as const];
  return builtObject([['header', header], ['claims', claims], ['signature', signature], ...scheme], origin, 'jwt');
}

import { builtObject, builtString, somewhereIn } from '../../json/built-value';
import type { Value } from '../../json/value';
import { readJsonPart } from './embedded-json';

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

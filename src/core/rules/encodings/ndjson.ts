import { builtArray, somewhereIn } from '../../json/built-value';
import type { Value } from '../../json/value';
import { readJsonPart } from './embedded-json';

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

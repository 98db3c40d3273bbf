import { builtArray, builtString, somewhereIn } from '../../json/built-value';
import type { Value } from '../../json/value';

// A comma inside quotes or angle brackets parts nothing.
const ITEM = /(?:"(?:[^"\\]|\\.){0,2000}"|<[^<>]*>|[^,])+/g;

/** The items of a header's comma-separated value. */
export function itemsOfList(text: string): string[] {
  return (text.match(ITEM) ?? []).map((item) => item.trim()).filter((item) => item !== '');
}

/** A header's comma-separated value as a list. */
export function readList(host: Value, text: string): Value {
  const origin = somewhereIn(host);
  return builtArray(
    itemsOfList(text).map((item) => builtString(item, origin)),
    origin,
    'list',
  );
}

import { appendTo, remembering } from '../json/collections';
import {
  builtArray,
  builtObject,
  builtString,
  builtTable,
  childrenOf,
  isContainer,
  somewhereIn,
  type Value,
} from '../json/value';

const HEADER_NAME = /^:?[\w!#$%&'*+.^`|~-]+$/;

const lowerNameOf = remembering((name) => (HEADER_NAME.test(name) ? name.toLowerCase() : name));

/** The members that may hold a header's name in a list of objects. Postman writes `key`. */
export const HEADER_LABELS: readonly string[] = ['name', 'key'];

type Entry = readonly [name: string, value: Value];

/** HTTP headers in any of their shapes, as one object with names in lower case; `undefined` for any other value. */
export function readHeaders(value: Value, labels = HEADER_LABELS): Value | undefined {
  const entries =
    value.type === 'object' ? mapEntries(value) : value.type === 'array' ? listEntries(value, labels) : undefined;
  if (!entries) return undefined;
  const valuesByName = new Map<string, Value[]>();
  for (const [name, header] of entries) {
    const lowerName = lowerNameOf(name);
    if (header.type !== 'array') appendTo(valuesByName, lowerName, header);
    else if (header.size === 0) valuesByName.set(lowerName, valuesByName.get(lowerName) ?? []);
    else for (const item of childrenOf(header)) appendTo(valuesByName, lowerName, item);
  }
  return builtTable(valuesByName, value, 'headers');
}

function mapEntries(map: Value): Entry[] {
  return childrenOf(map).map((child, index) => [map.key(index), child]);
}

function listEntries(list: Value, labels: readonly string[]): Entry[] | undefined {
  const items = childrenOf(list);
  const flat = items.length > 0 && !isContainer(items[0]);
  const entries: Entry[] = [];
  for (let index = 0; index < items.length; index += flat ? 2 : 1) {
    const [name, value] = flat ? [items[index], items.at(index + 1)] : nameAndValue(items[index], labels);
    if (name?.type !== 'string' || !value || !HEADER_NAME.test(name.text())) return undefined;
    entries.push([name.text(), value]);
  }
  return entries;
}

/** Reads `[name, value]` or `{ name, value }`. Any further members stay beside the value, so none is lost. */
function nameAndValue(item: Value, labels: readonly string[]): [Value?, Value?] {
  if (item.type === 'array') return item.size === 2 ? [item.child(0), item.child(1)] : [];
  if (item.type !== 'object') return [];
  const members = new Map(mapEntries(item));
  const label = labels.find((each) => members.has(each)) ?? labels[0];
  const name = members.get(label);
  const value = members.get('value');
  if (!value || members.size === 2) return [name, value];
  members.delete(label);
  return [name, builtObject([...members], item)];
}

// A comma inside quotes or angle brackets parts nothing. The bound keeps the search for a closing quote linear.
const ITEM = /(?:"(?:[^"\\]|\\.){0,2000}"|<[^<>]*>|[^,])+/g;

/** The items of a header's comma-separated value. */
export function itemsOfList(text: string): string[] {
  return (text.match(ITEM) ?? []).map((item) => item.trim()).filter((item) => item !== '');
}

/** A header's comma-separated value as a list. */
export function readList(host: Value, text: string): Value {
  const origin = somewhereIn(host);
  const items = itemsOfList(text).map((item) => builtString(item, origin));
  return builtArray(items, origin, 'list');
}

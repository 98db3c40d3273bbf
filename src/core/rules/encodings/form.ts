import { appendTo } from '../../json/collections';
import { builtObject, builtScalar, builtString, builtTable, somewhereIn, type Value } from '../../json/value';
import { XML_ORDER } from './xml';

const FORM_FIELD = /^([\w.[\]%+~*:$-]+)=(?!=)([!-~]*)$/;
const QUERY_FIELD = /^([^=]+)(?:=(.*))?$/;

/** A URL-encoded form as an object, repeated names in order; `undefined` for any other text. */
export function readForm(host: Value, text: string, keepsOrder: boolean): Value | undefined {
  // One name with no value is more likely padded base64.
  if (!text.includes('=') || text.indexOf('=') === text.length - 1) return undefined;
  return readFields(host, text, 0, FORM_FIELD, keepsOrder);
}

/** The fields of a form or a query that starts at `from` in its string. A name with no `=` is `null`. */
function readFields(host: Value, text: string, from: number, syntax: RegExp, keepsOrder: boolean): Value | undefined {
  const valuesByName = new Map<string, Value[]>();
  const names: string[] = [];
  let offset = from;
  for (const field of text.split('&')) {
    const found = syntax.exec(field);
    const written = found?.at(2);
    const name = found && unescaped(found[1]);
    const value = unescaped(written ?? '');
    if (name === null || value === null) return undefined;
    const end = offset + field.length;
    const origin = value === written ? { host, start: end - value.length, end } : somewhereIn(host);
    const member = written === undefined ? builtScalar('null', 'null', origin) : builtString(value, origin);
    appendTo(valuesByName, name, member);
    names.push(name);
    offset = end + 1;
  }
  if (keepsOrder) {
    if (valuesByName.has(XML_ORDER)) return undefined;
    const order = orderOf(names, valuesByName);
    if (order !== '') valuesByName.set(XML_ORDER, [builtString(order, somewhereIn(host))]);
  }
  return builtTable(valuesByName, somewhereIn(host), 'form');
}

/**
 * The order of some names, as far as it is data that each name's own list of values does not hold. It is empty for
 * distinct names, which may come in any order.
 */
function orderOf(names: readonly string[], valuesByName: ReadonlyMap<string, readonly Value[]>): string {
  // Servers build one list of all that starts with `items[]`, and where a name falls decides which item it joins.
  const byList = new Map<string, string[]>();
  for (const name of names) appendTo(byList, name.split('[]')[0], name);
  const lists = [...byList.values()].filter((list) => list.some((name) => name !== list[0]));
  // Repeated names that take turns are rows, as in `sku=A&qty=1&sku=B&qty=2`.
  const repeated = names.filter((name) => !name.includes('[]') && (valuesByName.get(name)?.length ?? 0) > 1);
  const runs = repeated.filter((name, index) => name !== repeated[index - 1]);
  if (runs.length > new Set(runs).size) lists.push(repeated);
  const spelt = (name: string): string => name.replace(/[%&;]/g, encodeURIComponent);
  return lists
    .map((list) => list.map(spelt).join('&'))
    .sort()
    .join(';');
}

function unescaped(written: string): string | null {
  try {
    return decodeURIComponent(written.replaceAll('+', ' '));
  } catch {
    return null;
  }
}

const URL_WITH_QUERY = /^((?:[A-Za-z][A-Za-z\d+.-]*:\/\/|\/)[!"$->@-z|~]*)\?([!"$-~]+)(?:#([!-~]*))?$/;

/** A URL that has a query as `{ address, query }`, with any `fragment`; `undefined` for any other text. */
export function readUrl(host: Value, text: string, keepsOrder: boolean): Value | undefined {
  const found = URL_WITH_QUERY.exec(text);
  const query = found && readFields(host, found[2], found[1].length + 1, QUERY_FIELD, keepsOrder);
  if (!query) return undefined;
  const address = builtString(found[1], { host, start: 0, end: found[1].length });
  const fragment = found.at(3) === undefined ? [] : [['fragment', builtString(found[3], somewhereIn(host))] as const];
  return builtObject([['address', address], ['query', query], ...fragment], somewhereIn(host), 'url');
}

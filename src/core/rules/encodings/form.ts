import { appendTo } from '../../json/collections';
import { builtObject, builtScalar, builtString, builtTable, somewhereIn, type Value } from '../../json/value';

const FORM_FIELD = /^([\w.[\]%+~*:$-]+)=(?!=)([!-~]*)$/;
const QUERY_FIELD = /^([^=]+)(?:=(.*))?$/;

/** A URL-encoded form as an object, repeated names in order; `undefined` for any other text. */
export function readForm(host: Value, text: string): Value | undefined {
  // One name with no value is more likely padded base64.
  if (!text.includes('=') || text.indexOf('=') === text.length - 1) return undefined;
  return readFields(host, text, 0, FORM_FIELD);
}

/** The fields of a form or a query that starts at `from` in its string. A name with no `=` is `null`. */
function readFields(host: Value, text: string, from: number, syntax: RegExp): Value | undefined {
  const valuesByName = new Map<string, Value[]>();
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
    offset = end + 1;
  }
  return builtTable(valuesByName, somewhereIn(host), 'form');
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
export function readUrl(host: Value, text: string): Value | undefined {
  const found = URL_WITH_QUERY.exec(text);
  const query = found && readFields(host, found[2], found[1].length + 1, QUERY_FIELD);
  if (!query) return undefined;
  const address = builtString(found[1], { host, start: 0, end: found[1].length });
  const fragment = found.at(3) === undefined ? [] : [['fragment', builtString(found[3], somewhereIn(host))] as const];
  return builtObject([['address', address], ['query', query], ...fragment], somewhereIn(host), 'url');
}

import { appendTo, builtString, builtTable, somewhereIn } from '../../json/built-value';
import type { Value } from '../../json/value';

const FIELD = /^([\w.[\]%+~*:$-]+)=(?!=)([!-~]*)$/;

/** A URL-encoded form as an object, repeated names in order; `undefined` for any other text. */
export function readForm(host: Value, text: string): Value | undefined {
  // One name with no value is more likely padded base64.
  if (!text.includes('=') || text.indexOf('=') === text.length - 1) return undefined;
  const valuesByName = new Map<string, Value[]>();
  let offset = 0;
  for (const field of text.split('&')) {
    const found = FIELD.exec(field);
    const name = found && unescaped(found[1]);
    const value = found && unescaped(found[2]);
    if (name === null || value === null) return undefined;
    const end = offset + field.length;
    const origin = value === found?.[2] ? { host, start: end - value.length, end } : somewhereIn(host);
    appendTo(valuesByName, name, builtString(value, origin));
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

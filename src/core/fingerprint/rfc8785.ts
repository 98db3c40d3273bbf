import { type JsonDocument, rootOf } from '../json/document';
import { errorAt } from '../json/input-error';
import { childrenOf, isContainer, type Value } from '../json/value';

/** RFC 8785 to the letter: numbers are rounded to doubles, and overflow and lone surrogates are refused. */
export function rfc8785Text(document: JsonDocument): string {
  const quote = (text: string, at: Value): string => {
    if (!text.isWellFormed()) throw errorAt(document.bytes, at.start, 'RFC 8785 does not allow a lone surrogate');
    return JSON.stringify(text);
  };
  const write = (value: Value): string => {
    if (value.type === 'string') return quote(value.text(), value);
    if (value.type === 'number') {
      if (Number.isFinite(Number(value.text()))) return String(Number(value.text()));
      throw errorAt(document.bytes, value.start, 'RFC 8785 does not allow a number that overflows a double');
    }
    if (!isContainer(value)) return value.text();
    const label = (child: Value, index: number): string =>
      value.type === 'object' ? `${quote(value.key(index), child)}:` : '';
    const children = childrenOf(value).map((child, index) => label(child, index) + write(child));
    if (value.format) return children.map((line) => `${line}\n`).join('');
    return value.type === 'object' ? `{${children.join()}}` : `[${children.join()}]`;
  };
  return write(rootOf(document));
}

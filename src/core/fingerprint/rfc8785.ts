import { type JsonDocument, rootOf } from '../json/document';
import { errorAt } from '../json/input-error';
import { childrenOf, type Value } from '../json/value';

/** RFC 8785 to the letter: numbers are rounded to doubles, and overflow and lone surrogates are refused. */
export function rfc8785Text(document: JsonDocument): string {
  const quote = (text: string, at: Value): string => {
    if (!text.isWellFormed()) throw errorAt(document.bytes, at.start, 'RFC 8785 does not allow a lone surrogate');
    return JSON.stringify(text);
  };
  const write = (value: Value): string => {
    switch (value.type) {
      case 'object':
        return `{${childrenOf(value)
          .map((child, index) => `${quote(value.key(index), child)}:${write(child)}`)
          .join(',')}}`;
      case 'array':
        return value.format
          ? childrenOf(value)
              .map((line) => `${write(line)}\n`)
              .join('')
          : `[${childrenOf(value).map(write).join(',')}]`;
      case 'string':
        return quote(value.text(), value);
      case 'number':
        if (Number.isFinite(Number(value.text()))) return String(Number(value.text()));
        throw errorAt(document.bytes, value.start, 'RFC 8785 does not allow a number that overflows a double');
      default:
        return value.text();
    }
  };
  return write(rootOf(document));
}

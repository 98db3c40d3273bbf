import { scalarText } from '../json/value';
import type { Field } from '../recording/field';
import type { Recording } from '../recording/recording';
import { exchangeAround } from '../recording/surroundings';
import type { Sign, Signal } from './signal';

/** A value that a recorder copies from the URL, a header or the body, where it is guarded: HAR's `queryString`. */
export const copiedValue: Signal = {
  kind: 'recorder',
  summary: 'repeats what the URL, a header or the body says',
  parts: ['copy'],
  detect: copyOf,
};

/** The sign for a part of an exchange that only repeats another. It goes on the whole part. */
export function copyOf(field: Field, recording: Recording): Sign | undefined {
  let target = field;
  while (target.parent?.column.part === 'copy') target = target.parent;
  const exchange = field.column.part === 'copy' ? exchangeAround(field, recording) : undefined;
  if (!exchange) return undefined;
  // Only a cookie's name and value stand in its header letter for letter.
  const copies =
    target.name.plain === 'cookies' && field.parent ? [field.parent.member('value')].map(scalarText) : [field.text];
  const originals = [
    exchange.url,
    exchange.textOf('requestBody'),
    exchange.header('requestHeaders', 'cookie'),
    ...['set-cookie', 'location'].map((name) => exchange.header('responseHeaders', name)),
  ].join('\n');
  const spellings = [originals, unescaped(originals), unescaped(originals.replaceAll('+', ' '))];
  if (!copies.every((copy) => spellings.some((original) => original.includes(copy)))) return undefined;
  return {
    reason: 'the recorder copied it from where it is guarded',
    effect: { kind: 'mask' },
    target,
    isDerived: true,
  };
}

function unescaped(text: string): string {
  return text.replace(/(?:%[\da-f]{2})+/gi, (escapes) => Buffer.from(escapes.replaceAll('%', ''), 'hex').toString());
}

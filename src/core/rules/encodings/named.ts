import type { Value } from '../../json/value';
import { readList } from '../headers';
import { readJsonp, readNdjson } from './embedded-json';
import { readUrl } from './form';
import { readJwt } from './jwt';
import { readMultipart } from './multipart';
import { readXml } from './xml';

/** The formats that only a rule's `as` opens, in the order in which they are tried. */
export const ENCODINGS = ['ndjson', 'jsonp', 'xml', 'multipart', 'jwt', 'url', 'list'] as const;

/** A format that only a rule's `as` opens. */
export type Encoding = (typeof ENCODINGS)[number];

const READERS: Readonly<Record<Encoding, (host: Value, text: string, depth: number) => Value | undefined>> = {
  ndjson: readNdjson,
  jsonp: readJsonp,
  xml: readXml,
  multipart: (host, text) => (/^\s*--/.test(text) ? readMultipart(host, Buffer.from(text)) : undefined),
  jwt: readJwt,
  url: readUrl,
  list: readList,
};

/** A string's text in the first of some formats that it fits, `depth` containers deep in its file. */
export function readNamed(encodings: readonly Encoding[], host: Value, text: string, depth: number): Value | undefined {
  for (const encoding of ENCODINGS) {
    const value = encodings.includes(encoding) ? READERS[encoding](host, text, depth) : undefined;
    if (value) return value;
  }
  return undefined;
}

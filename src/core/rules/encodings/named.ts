import { Ascii } from '../../json/tape';
import type { Value } from '../../json/value';
import { readList } from '../headers';
import { readJsonp, readJwt, readNdjson } from './embedded-json';
import { readEventStream, readEventStreamText } from './event-stream';
import { readUrl } from './form';
import { readMultipart } from './multipart';
import { readXml } from './xml';

/** The formats that only a rule's `as` opens, in the order in which they are tried. */
export const ENCODINGS = ['ndjson', 'jsonp', 'xml', 'multipart', 'eventstream', 'jwt', 'url', 'list'] as const;

/** A format that only a rule's `as` opens. */
export type Encoding = (typeof ENCODINGS)[number];

/** How one format is read, and where warnings and explanations try it though no rule asks for it. */
interface EncodingRow {
  readonly read: (host: Value, text: string, depth: number, isLossless: boolean) => Value | undefined;
  /** For a format that may hold bytes that are no text. */
  readonly readBytes?: (host: Value, bytes: Buffer, depth: number) => Value | undefined;
  /** Whether it is tried on whatever looks like a body. */
  readonly isBody?: boolean;
  /** It is tried under any name on a text that `opens` so. The prefilter must pass the bytes of every such text. */
  readonly anywhere?: {
    readonly opens: RegExp;
    readonly prefilter: (bytes: Uint8Array, start: number, end: number) => boolean;
  };
}

/** The longest word before a token, as `Bearer` is one. */
const LONGEST_SCHEME = 12;
const [LOWER_H, LOWER_Y, UPPER_J, QUESTION_MARK] = Buffer.from('hyJ?');

/** Each format's row. */
export const ENCODING_ROWS: Readonly<Record<Encoding, EncodingRow>> = {
  ndjson: { read: readNdjson, isBody: true },
  jsonp: { read: readJsonp, isBody: true },
  xml: { read: readXml, isBody: true },
  multipart: {
    read: (host, text) => (/^\s*--/.test(text) ? readMultipart(host, Buffer.from(text)) : undefined),
    readBytes: readMultipart,
    isBody: true,
  },
  eventstream: { read: readEventStreamText, readBytes: readEventStream, isBody: true },
  jwt: {
    read: readJwt,
    anywhere: {
      opens: new RegExp(`^(?:[A-Za-z]{2,${LONGEST_SCHEME}} )?eyJ[\\w-]+\\.`),
      prefilter(bytes, start, end) {
        const last = Math.min(start + LONGEST_SCHEME + 3, end);
        for (let at = start + 2; at <= last; at++)
          if ((bytes[at] === UPPER_J && bytes[at - 1] === LOWER_Y) || bytes[at - 1] === Ascii.Backslash) return true;
        return false;
      },
    },
  },
  url: {
    read: (host, text, _, isLossless) => readUrl(host, text, isLossless),
    anywhere: {
      opens: /^(?:https?:\/\/|\/)[^\s?]*\?[^\s=]+=/,
      prefilter(bytes, start, end) {
        if (bytes[start] !== LOWER_H && bytes[start] !== Ascii.Slash) return false;
        for (let at = start; at < end; at++)
          if (bytes[at] === QUESTION_MARK || bytes[at] === Ascii.Backslash) return true;
        return false;
      },
    },
  },
  list: { read: readList },
};

/** A string's text in the first of some formats that it fits, `depth` containers deep in its file. */
export function readNamed(
  encodings: readonly Encoding[],
  host: Value,
  text: string,
  depth: number,
  isLossless: boolean,
): Value | undefined {
  for (const encoding of ENCODINGS) {
    const value = encodings.includes(encoding)
      ? ENCODING_ROWS[encoding].read(host, text, depth, isLossless)
      : undefined;
    if (value) return value;
  }
  return undefined;
}

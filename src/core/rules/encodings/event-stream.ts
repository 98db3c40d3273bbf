import { isUtf8 } from 'node:buffer';
import { builtArray, builtObject, builtString, bytesAsString, somewhereIn, type Value } from '../../json/value';
import { readJsonPart } from './embedded-json';

/** A message opens with its own length and that of its headers, and their checksum. */
const PRELUDE = 12;
const CHECKSUM = 4;
const STRING = 7;
/** By its number: a header's type, and the size of its value where no length comes first. */
const HEADER_TYPES: readonly (readonly [name: string, size?: number])[] = [
  ['true', 0],
  ['false', 0],
  ['byte', 1],
  ['short', 2],
  ['integer', 4],
  ['long', 8],
  ['bytes'],
  ['string'],
  ['timestamp', 8],
  ['uuid', 16],
];
/** By a message's type, the header that says what kind of event it is. */
const KIND_HEADERS: ReadonlyMap<string | undefined, string> = new Map([
  ['event', ':event-type'],
  ['exception', ':exception-type'],
  ['error', ':error-code'],
]);

/** zlib has CRC-32 only from Node 20.15, and VS Code 1.90 runs an older one. */
const CRC_TABLE = Int32Array.from({ length: 256 }, (_, byte) => {
  let crc = byte;
  for (let bit = 0; bit < 8; bit++) crc = crc & 1 ? (crc >>> 1) ^ 0xedb88320 : crc >>> 1;
  return crc;
});

/**
 * AWS's binary event stream as a list of `{ event, data }`, with each message's other headers beside those.
 * Gives `undefined` unless every byte belongs to a message whose checksums hold.
 */
export function readEventStream(host: Value, bytes: Buffer, depth: number): Value | undefined {
  const events: Value[] = [];
  for (let rest = bytes; rest.length > 0;) {
    if (rest.length < PRELUDE + CHECKSUM || !endsInChecksum(rest.subarray(0, PRELUDE))) return undefined;
    const length = rest.readUInt32BE();
    const payloadAt = PRELUDE + rest.readUInt32BE(4);
    if (length > rest.length || payloadAt + CHECKSUM > length || !endsInChecksum(rest.subarray(0, length)))
      return undefined;
    const headers = readMessageHeaders(host, rest.subarray(PRELUDE, payloadAt));
    const event = headers && eventOf(host, headers, rest.subarray(payloadAt, length - CHECKSUM), depth);
    if (!event) return undefined;
    events.push(event);
    rest = rest.subarray(length);
  }
  return events.length > 0 ? builtArray(events, somewhereIn(host), 'eventstream') : undefined;
}

/** The same for a stream whose bytes happen to be text. YAML's reader doubles the zero byte that opens it. */
export function readEventStreamText(host: Value, text: string, depth: number): Value | undefined {
  if (!text.startsWith('\0\0')) return undefined;
  const bytes = Buffer.from(text);
  return readEventStream(host, bytes, depth) ?? readEventStream(host, bytes.subarray(1), depth);
}

function endsInChecksum(bytes: Buffer): boolean {
  const end = bytes.length - CHECKSUM;
  return crc32(bytes.subarray(0, end)) === bytes.readUInt32BE(end);
}

/** The CRC-32 of some bytes. */
export function crc32(bytes: Buffer): number {
  let crc = -1;
  for (const byte of bytes) crc = CRC_TABLE[(crc ^ byte) & 0xff] ^ (crc >>> 8);
  return ~crc >>> 0;
}

function eventOf(host: Value, headers: ReadonlyMap<string, Value>, payload: Buffer, depth: number): Value | undefined {
  if (headers.has('event') || headers.has('data')) return undefined;
  const origin = somewhereIn(host);
  const kindHeader = KIND_HEADERS.get(headers.get(':message-type')?.text());
  const members = [...headers].map(([name, value]) => [name === kindHeader ? 'event' : name, value] as const);
  const json = isUtf8(payload) ? readJsonPart(payload.toString(), origin, depth + 2) : undefined;
  return builtObject([...members, ['data', json ?? builtString(bytesAsString(payload), origin)]], origin);
}

/** A header that is no string is `{ TYPE: HEX }`. */
function readMessageHeaders(host: Value, bytes: Buffer): Map<string, Value> | undefined {
  const origin = somewhereIn(host);
  const headers = new Map<string, Value>();
  for (let at = 0; at < bytes.length;) {
    const typeAt = at + 1 + bytes[at];
    const name = bytesAsString(bytes.subarray(at + 1, typeAt));
    if (typeAt >= bytes.length || bytes[typeAt] >= HEADER_TYPES.length || headers.has(name)) return undefined;
    const [type, size] = HEADER_TYPES[bytes[typeAt]];
    const start = typeAt + (size === undefined ? 3 : 1);
    if (start > bytes.length) return undefined;
    at = start + (size ?? bytes.readUInt16BE(typeAt + 1));
    if (at > bytes.length) return undefined;
    const value = bytes.subarray(start, at);
    headers.set(
      name,
      bytes[typeAt] === STRING
        ? builtString(bytesAsString(value), origin)
        : builtObject([[type, builtString(value.toString('hex'), origin)]], origin),
    );
  }
  return headers;
}

import { crc32 } from 'node:zlib';

const u32 = (number: number) => Buffer.from(number.toString(16).padStart(8, '0'), 'hex');
const checked = (...parts: Buffer[]) => Buffer.concat([...parts, u32(crc32(Buffer.concat(parts)))]);

/** One message of AWS's event stream. A header is a string, or its type and value as bytes. */
export function awsMessage(headers: Record<string, string | number[]>, payload: object | Buffer) {
  const head = Buffer.from(
    Object.entries(headers).flatMap(([name, value]) => [
      name.length,
      ...Buffer.from(name),
      ...(typeof value === 'string' ? [7, 0, value.length, ...Buffer.from(value)] : value),
    ]),
  );
  const body = Buffer.isBuffer(payload) ? payload : Buffer.from(JSON.stringify(payload));
  return checked(checked(u32(16 + head.length + body.length), u32(head.length)), head, body);
}

/** An ordinary event of it. */
export const awsEvent = (type: string, payload: object | Buffer, more = {}) =>
  awsMessage({ ':event-type': type, ':message-type': 'event', ...more }, payload);

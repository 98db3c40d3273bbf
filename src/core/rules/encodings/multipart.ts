import { appendTo } from '../../json/collections';
import {
  builtArray,
  builtObject,
  builtString,
  builtTable,
  bytesAsString,
  somewhereIn,
  type Value,
} from '../../json/value';

/** RFC 2046 allows a boundary 70 characters; this leaves room for clients that write more. */
const OPENING = /^(?:\r?\n)?(--[\w'()+,./:=? -]{1,120})(\r?\n)/;
const LONGEST_OPENING = 130;
const HEADER_LINE = /^([\w-]+):[ \t]*(.*)$/;
const PART_NAME = /[;\s]name=(?:"([^"]+)"|([\w.-]+))/;
const HEADERS_KEY = ':headers';

/**
 * A multipart body as a list of its parts; `undefined` for any other bytes. A part has its `:headers`, and its content
 * under its field's name, or else under `body`. The boundary is not data.
 */
export function readMultipart(host: Value, bytes: Buffer): Value | undefined {
  const opening = OPENING.exec(bytes.toString('latin1', 0, LONGEST_OPENING));
  if (!opening) return undefined;
  const [{ length }, boundary, lineEnd] = opening;
  const [inner, ...epilogue] = bytes.toString('latin1', length).split(`${lineEnd}${boundary}--`);
  if (epilogue.length !== 1 || !/^[\r\n]*$/.test(epilogue[0])) return undefined;
  const parts = inner.split(lineEnd + boundary + lineEnd).map((part) => readPart(host, part, lineEnd));
  return parts.every((part) => part !== undefined) ? builtArray(parts, somewhereIn(host), 'multipart') : undefined;
}

/** `part` has one byte a character. */
function readPart(host: Value, part: string, lineEnd: string): Value | undefined {
  const origin = somewhereIn(host);
  const read = (raw: string): string => bytesAsString(Buffer.from(raw, 'latin1'));
  const blankLine = (lineEnd + part).indexOf(lineEnd + lineEnd);
  if (blankLine < 0) return undefined;
  const headers = new Map<string, Value[]>();
  for (const line of part.slice(0, blankLine).split(lineEnd).slice(0, -1)) {
    const found = HEADER_LINE.exec(line);
    if (!found) return undefined;
    appendTo(headers, found[1].toLowerCase(), builtString(read(found[2]), origin));
  }
  const named = PART_NAME.exec(headers.get('content-disposition')?.[0].text() ?? '');
  const name = named?.at(1) ?? named?.at(2) ?? 'body';
  const content = builtString(read(part.slice(blankLine + lineEnd.length)), origin);
  const table = [HEADERS_KEY, builtTable(headers, origin, 'headers')] as const;
  return builtObject([table, [name === HEADERS_KEY ? 'body' : name, content]], origin);
}

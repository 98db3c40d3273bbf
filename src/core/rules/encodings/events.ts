import { appendTo } from '../../json/collections';
import { builtArray, builtObject, builtString, oneOrList, somewhereIn, type Value } from '../../json/value';

const OPENING = /^[\r\n]*(?:data|event|id|retry|):/;
const LINE = /([^\r\n]*)(\r\n|\r|\n|$)/g;
const FIELD = /^(data|event|id|retry|)(?:: ?|$)/;

/** Server-sent events as a list of objects, with comments under `:`; `undefined` for any other text. */
export function readEvents(host: Value, text: string, decodeData: (data: Value) => Value): Value | undefined {
  if (!OPENING.test(text)) return undefined;
  const events: Map<string, Value[]>[] = [];
  let open: Map<string, Value[]> | undefined;
  let offset = 0;
  for (const [whole, line, lineEnd] of text.matchAll(LINE)) {
    const end = offset + Buffer.byteLength(line);
    if (line !== '') {
      const field = FIELD.exec(line);
      if (!field) return undefined;
      if (!open) events.push((open = new Map<string, Value[]>()));
      const [{ length }, name] = field;
      appendTo(open, name || ':', builtString(line.slice(length), { host, start: offset + length, end }));
    } else if (whole !== '') open = undefined;
    offset = end + lineEnd.length;
  }
  if (!events.some((event) => event.has('data')) || !/[\r\n]/.test(text)) return undefined;

  const items = events.map((event) => {
    const fields = [...event].map(([name, values]): [string, Value] => {
      return [name, name === 'data' ? decodeData(joinLines(values, host)) : oneOrList(values, somewhereIn(host))];
    });
    return builtObject(fields, somewhereIn(host));
  });
  // A client never sees an event that no blank line ends, so a stream cut there is other data.
  return builtArray(items, somewhereIn(host), open ? 'unfinished-events' : 'events');
}

function joinLines(lines: readonly Value[], host: Value): Value {
  return lines.length === 1 ? lines[0] : builtString(lines.map((line) => line.text()).join('\n'), somewhereIn(host));
}

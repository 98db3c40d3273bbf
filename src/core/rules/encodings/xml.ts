import { SaxesParser } from 'saxes';
import { appendTo } from '../../json/collections';
import { MAX_DEPTH } from '../../json/input';
import { builtObject, builtString, oneOrList, type Origin, somewhereIn, type Value } from '../../json/value';
import { DecodingLimit } from './limits';

const TEXT = '#text';

/** The member that gives the order of an element's children, where they have more than one name. */
export const XML_ORDER = '#order';

interface OpenElement {
  readonly attributes: Readonly<Record<string, string>>;
  readonly children: [name: string, value: Value][];
  readonly keepsSpace: boolean;
}

class NotPlainXml extends Error {}

/**
 * XML as an object: elements by name, a list where one repeats, attributes under `@name`, text under `#text`. An element
 * with only text is that string. A document with a DOCTYPE stays text, so no entity is ever expanded or fetched.
 */
export function readXml(host: Value, text: string, depth: number): Value | undefined {
  if (!/^\s*</.test(text)) return undefined;
  const parser = new SaxesParser();
  const open: OpenElement[] = [{ attributes: {}, children: [], keepsSpace: false }];
  const current = (): OpenElement => open[open.length - 1];
  const place = placeFinder(host, text);
  const addText = (piece: string): void => {
    const { children } = current();
    const earlier = children.at(-1)?.[0] === TEXT ? children.pop()?.[1].text() : undefined;
    const origin = earlier === undefined ? place(piece, parser.position - 1) : somewhereIn(host);
    children.push([TEXT, builtString((earlier ?? '') + piece, origin)]);
  };
  const refuse = (): never => {
    throw new NotPlainXml();
  };
  parser.on('error', refuse);
  parser.on('doctype', refuse);
  parser.on('text', addText);
  parser.on('cdata', addText);
  parser.on('processinginstruction', ({ target, body }) =>
    current().children.push([`?${target}`, builtString(body, somewhereIn(host))]),
  );
  parser.on('opentag', ({ attributes }) => {
    // An element is an object, and a list too where it repeats.
    if (depth + 2 * open.length > MAX_DEPTH) throw new DecodingLimit('this XML is nested past the limit');
    open.push({ attributes, children: [], keepsSpace: current().keepsSpace || attributes['xml:space'] === 'preserve' });
  });
  parser.on('closetag', ({ name }) => {
    const value = valueOf(current(), host);
    open.pop();
    current().children.push([name, value]);
  });
  try {
    parser.write(text).close();
  } catch (error) {
    if (error instanceof NotPlainXml) return undefined;
    throw error;
  }
  return builtObject(membersOf(open[0], host), somewhereIn(host), 'xml');
}

function valueOf(element: OpenElement, host: Value): Value {
  const isBare = Object.keys(element.attributes).length === 0 && element.children.every(([name]) => name === TEXT);
  if (isBare) return element.children.at(0)?.[1] ?? builtString('', somewhereIn(host));
  return builtObject(membersOf(element, host), somewhereIn(host));
}

function membersOf({ attributes, children, keepsSpace }: OpenElement, host: Value): [string, Value][] {
  const origin = somewhereIn(host);
  const elements = children.filter(([name]) => name !== TEXT);
  const isLayout =
    !keepsSpace &&
    elements.length > 0 &&
    children.every(([name, value]) => name !== TEXT || !/[^ \t\r\n]/.test(value.text()));
  const content = isLayout ? elements : children;
  const byName = new Map<string, Value[]>();
  for (const [name, value] of content) appendTo(byName, name, value);
  const names = content.map(([name]) => name);
  const runs = names.filter((name, index) => name !== names[index - 1]);
  if (byName.size > 1)
    byName.set(XML_ORDER, [builtString((runs.length === byName.size ? runs : names).join(' '), origin)]);
  return [
    ...Object.entries(attributes).map(([name, value]): [string, Value] => [`@${name}`, builtString(value, origin)]),
    ...[...byName].map(([name, values]): [string, Value] => [name, oneOrList(values, origin)]),
  ];
}

/** Gives where a text that ends at an offset stands, if it stands there letter for letter. Offsets must rise. */
function placeFinder(host: Value, text: string): (piece: string, end: number) => Origin {
  let [units, bytes] = [0, 0];
  return (piece, end) => {
    if (end - piece.length < units || !text.startsWith(piece, end - piece.length)) return somewhereIn(host);
    bytes += Buffer.byteLength(text.slice(units, end));
    units = end;
    return { host, start: bytes - Buffer.byteLength(piece), end: bytes };
  };
}

import { SaxesParser } from 'saxes';
import { appendTo } from '../../json/collections';
import { MAX_DEPTH } from '../../json/input';
import { builtObject, builtString, oneOrList, type Origin, somewhereIn, type Value } from '../../json/value';
import { DecodingLimit } from './limits';

const TEXT = '#text';

/** The member that gives the order of an element's children, where they have more than one name. A form has it too. */
export const XML_ORDER = '#order';

/** An element becomes a value only once the whole is read, since text after it can make its spaces data. */
type Child = readonly [name: string, content: Value | XmlElement];

interface XmlElement {
  readonly attributes: Readonly<Record<string, string>>;
  readonly children: Child[];
  readonly keepsSpace: boolean;
}

class NotPlainXml extends Error {}

/**
 * XML as an object: elements by name, a list where one repeats, attributes under `@name`, text under `#text`. An element
 * with only text is that string. A document with a DOCTYPE stays text, so no entity is ever expanded or fetched.
 */
export function readXml(host: Value, text: string, depth: number, isLossless: boolean): Value | undefined {
  if (!/^\s*</.test(text)) return undefined;
  const parser = new SaxesParser();
  const open: XmlElement[] = [{ attributes: {}, children: [], keepsSpace: false }];
  const current = (): XmlElement => open[open.length - 1];
  const place = placeFinder(host, text);
  const addText = (piece: string): void => {
    const { children } = current();
    const earlier = children.at(-1)?.[0] === TEXT ? textOf(children.pop()) : undefined;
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
    const element = current();
    open.pop();
    current().children.push([name, element]);
  });
  try {
    parser.write(text).close();
  } catch (error) {
    if (error instanceof NotPlainXml) return undefined;
    throw error;
  }
  return builtObject(membersOf(open[0], host, isLossless ? 'top' : 'lossy'), somewhereIn(host), 'xml');
}

/** Where an element stands, which says what its white space is. Before lock version 3, all of it was `lossy`. */
type Setting = 'top' | 'records' | 'prose' | 'lossy';

function textOf(child: Child | undefined): string {
  return child?.[0] === TEXT && 'type' in child[1] ? child[1].text() : '';
}

function valueOf(content: Value | XmlElement, host: Value, setting: Setting): Value {
  if ('type' in content) return content;
  const isBare = Object.keys(content.attributes).length === 0 && content.children.every(([name]) => name === TEXT);
  if (!isBare) return builtObject(membersOf(content, host, setting), somewhereIn(host));
  return content.children.length > 0
    ? valueOf(content.children[0][1], host, setting)
    : builtString('', somewhereIn(host));
}

/** Indentation is layout. A space with no line break is data, and so is a break among elements that start in line. */
function withoutLayout(children: readonly Child[], setting: Setting): readonly Child[] {
  if (children.every(([name]) => name === TEXT)) return children;
  if (setting !== 'records') return children.filter(([name]) => name !== TEXT);
  const isIndented = textOf(children[0]).includes('\n');
  return children.filter(
    (child, index) => !(textOf(child).includes('\n') && (isIndented || index === children.length - 1)),
  );
}

function membersOf({ attributes, children, keepsSpace }: XmlElement, host: Value, setting: Setting): [string, Value][] {
  const origin = somewhereIn(host);
  const isProse = keepsSpace || setting === 'prose' || children.some((child) => /[^ \t\r\n]/.test(textOf(child)));
  const content = isProse ? children : withoutLayout(children, setting);
  const inner = setting === 'lossy' ? setting : isProse ? 'prose' : 'records';
  const byName = new Map<string, Value[]>();
  for (const [name, child] of content) appendTo(byName, name, valueOf(child, host, inner));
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

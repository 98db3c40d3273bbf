import type { Part } from './parts';
import { AKAMAI, type Scheme } from './signed-url-schemes';

const QUERY = /\?([^\s"<>#?]+)/g;
const SEPARATOR = /(&amp;|\\u0026|&)/;
const HOST_AND_PATH = /\/\/([\w.-]+)(?::\d+)?(\/[^\s"<>]*)?$/;
/** How far before a `?` its host is sought: the length to which URLs are commonly held. */
const LONGEST_ADDRESS = 2048;

/** A signed URL within a string: from its host or `?` to its query's end. */
export interface SignedUrl {
  readonly scheme: string;
  readonly start: number;
  readonly end: number;
  /** What stands for that stretch under the rule. */
  readonly parts: readonly Part[];
}

interface Parameter {
  /** The separator before it, as written; empty for the first. */
  readonly separator: string;
  readonly name: string;
  readonly value: string;
  readonly written: string;
}

interface Address {
  readonly host: string;
  readonly hostStart: number;
  readonly path: string;
}

/** Finds the signed URLs in any text: alone, relative, or inside HTML, Markdown or prose. */
export function findSignedUrls(text: string, schemes: readonly Scheme[]): SignedUrl[] {
  if (!text.includes('?')) return [];
  const found: SignedUrl[] = [];
  let afterLastQuery = 0;
  for (const { index, 1: query } of text.matchAll(QUERY)) {
    const from = Math.max(afterLastQuery, index - LONGEST_ADDRESS);
    afterLastQuery = index + 1;
    if (!query.includes('=')) continue;
    const runsIntoNext = text[index + 1 + query.length] === '?';
    const parameters = splitQuery(runsIntoNext ? beforeNextAddress(query) : query);
    const address = addressBefore(text, from, index);
    const token = parameters.find(({ value }) => AKAMAI.marks(value));
    const candidates = token ? [...schemes, AKAMAI.schemeFor(token.name)] : schemes;
    for (const scheme of candidates) {
      const url =
        isMarked(scheme, parameters) && isAt(scheme, address) && unsigned(scheme, parameters, text, index, address);
      if (!url) continue;
      // A URL's last parameter can run into the next URL's host; the later one then stays data.
      if (url.start >= (found.at(-1)?.end ?? 0)) found.push(url);
      break;
    }
  }
  return found;
}

/** A string's parts with every signature left out, or `undefined` if it has none. */
export function hideSignatures(text: string, schemes: readonly Scheme[]): Part[] | undefined {
  const urls = findSignedUrls(text, schemes);
  if (urls.length === 0) return undefined;
  const parts: Part[] = [];
  const append = (part: Part): void => {
    const last = parts.at(-1);
    if (typeof part === 'string' && typeof last === 'string') parts[parts.length - 1] = last + part;
    else parts.push(part);
  };
  let done = 0;
  for (const url of urls) {
    [text.slice(done, url.start), ...url.parts].forEach(append);
    done = url.end;
  }
  append(text.slice(done));
  return parts;
}

/** Text with no spaces can join two URLs; the first one's query then stops short of the second one's host. */
function beforeNextAddress(query: string): string {
  const slashes = query.lastIndexOf('://');
  return slashes < 0 ? query : query.slice(0, slashes);
}

function splitQuery(query: string): Parameter[] {
  const pieces = ['', ...query.split(SEPARATOR)];
  const parameters: Parameter[] = [];
  for (let index = 0; index < pieces.length; index += 2) {
    const written = pieces[index + 1];
    const equals = written.indexOf('=');
    const [name, value] = equals < 0 ? ['', ''] : [written.slice(0, equals), written.slice(equals + 1)];
    parameters.push({ separator: pieces[index], name, value, written });
  }
  return parameters;
}

function addressBefore(text: string, from: number, to: number): Address {
  const before = text.slice(from, to);
  let wordStart = before.length;
  while (wordStart > 0 && before[wordStart - 1] > ' ' && !'"<>'.includes(before[wordStart - 1])) wordStart--;
  const lastScheme = Math.max(wordStart, before.lastIndexOf('://'));
  const found = HOST_AND_PATH.exec(before.slice(lastScheme));
  if (!found) return { host: '', hostStart: to, path: before.slice(wordStart) };
  return { host: found[1].toLowerCase(), hostStart: from + lastScheme + found.index + 2, path: found.at(2) ?? '' };
}

function isMarked({ markers, shapes = {} }: Scheme, parameters: readonly Parameter[]): boolean {
  return markers.every((marker) =>
    parameters.some(({ name, value }) => name === marker && (!Object.hasOwn(shapes, name) || shapes[name].test(value))),
  );
}

function isAt({ hosts, path }: Scheme, address: Address): boolean {
  const atHost = hosts?.some((domain) => `.${address.host}`.endsWith(`.${domain}`)) ?? true;
  return atHost && (path?.test(address.path) ?? true);
}

function writtenTextOf({ leaveOut, keep = [] }: Scheme, name: string): RegExp | undefined {
  if (name === '' || keep.includes(name)) return undefined;
  const matches = (key: string): boolean => key === name || (key.endsWith('*') && name.startsWith(key.slice(0, -1)));
  return Object.entries(leaveOut).find(([key]) => matches(key))?.[1];
}

/** Gives `undefined` where the URL ends before all its markers, or a marker has no value. */
function unsigned(
  scheme: Scheme,
  all: readonly Parameter[],
  text: string,
  mark: number,
  address: Address,
): SignedUrl | undefined {
  const separator = all.at(1)?.separator ?? '&';
  const read: Parameter[] = [];
  let kept = '';
  let end = mark + 1;
  for (const parameter of all) {
    const { name, value, written } = parameter;
    const writtenText = writtenTextOf(scheme, name);
    const hidden = writtenText?.exec(value)?.[0];
    end += parameter.separator.length + written.length;
    if (hidden !== '') read.push(parameter);
    if (hidden === undefined) {
      kept += separator + written;
      continue;
    }
    if (scheme.content && Object.hasOwn(scheme.content, name)) {
      const content = scheme.content[name](hidden);
      if (content === undefined) return undefined;
      kept += `${separator}${name}=${content}`;
    }
    end -= value.length - hidden.length;
    if (hidden.length < value.length) break;
  }
  if (!isMarked(scheme, read)) return undefined;

  const signature: Part = { kind: 'signature', label: scheme.name, original: text.slice(mark + 1, end) };
  const start = scheme.edgeHost ? address.hostStart : mark;
  const path = scheme.edgeHost ? text.slice(start + address.host.length, mark) : '';
  return { scheme: scheme.name, start, end, parts: [`${path}?`, signature, kept] };
}

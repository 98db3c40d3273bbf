import { remembering } from '../json/collections';
import { rootOf, TapeValue } from '../json/document';
import { LimitError } from '../json/input';
import { Ascii, Slot, Width } from '../json/tape';
import { binaryIn, builtString, isContainer, somewhereIn, type Value } from '../json/value';
import { decode } from './encodings/decode';
import type { Nesting } from './encodings/limits';
import { type Encoding, ENCODING_ROWS, ENCODINGS } from './encodings/named';
import { readHeaders } from './headers';
import type { Effect } from './rule';
import { NO_RULES, type RuleSet, schemesOf } from './rule-set';
import { findSignedUrls } from './signed-urls';
import { ViewNode } from './view-node';

const HEADERS_NAME = /^[\w -]{0,20}headers?$/i;
const TELLING_HEADER = /^(?:accept|authorization|connection|cookie|etag|host|server|vary|:[a-z]+|[a-z\d]+-[a-z\d-]+)$/;
const BODY_NAME = /body|base64|payload|^(?:response|request|data|text|content|string|raw|chunks|equalTo(?:Json|Xml))$/i;
const PACKED_TEXT_NAME = /body|base64/i;
const MARKUP = /^\s*<(?:html|div|p|span|a|ul|h\d|table|svg)\b/i;
const JSON_OPENING = /^\s*(?:\{\s*"|\[\s*[{["])/;
/** How a body starts, whatever its name: events, gzip and zstd in base64 and hex, JSON in base64, XML, raw bytes. */
const BODY_OPENINGS = [
  'data:\\s*\\{',
  'event:',
  'H4sI',
  '1f8b08',
  'KLUv/',
  '28b52ffd',
  'eyJ',
  'W3si',
  '<\\?xml',
  '\0bytes:',
];
const BODY_OPENING = new RegExp(`^(?:${BODY_OPENINGS.join('|')})`);
/** By a string's first two bytes: whether it may open so, or as JSON. A backslash may stand for anything. */
const FIRST_BYTES = new Uint8Array(0x10000);
for (const opening of BODY_OPENINGS) FIRST_BYTES[Buffer.from(opening.replace('\\', '')).readUInt16BE()] = 1;
for (const first of Buffer.from('{[ \\')) FIRST_BYTES.fill(1, first << 8, (first + 1) << 8);
const BODY_ENCODINGS = ENCODINGS.filter((encoding) => ENCODING_ROWS[encoding].isBody);
const TRIED_ANYWHERE = ENCODINGS.flatMap((as) => {
  const { anywhere } = ENCODING_ROWS[as];
  return anywhere ? { as, ...anywhere } : [];
});
const SIGNS_OF_ENCODING = new Uint8Array(256);
for (const byte of Buffer.from(':=<[{\\')) SIGNS_OF_ENCODING[byte] = 1;

/** What is inside a value, and the rule that would open it. */
export interface Opening {
  readonly effect: Effect;
  readonly value: Value;
  readonly nesting: Nesting;
}

/**
 * Opens a value that looks like headers, an encoded body, a token or a URL with a query, exactly as a rule would. It is
 * for warnings and explanations: a guess here never reaches a fingerprint. `name` is the member that holds the value.
 */
export function guessOpening(name: string, value: Value, nesting: Nesting, rules: RuleSet): Opening | undefined {
  if (value.format || (value.type === 'object' && !namesBodyOrHeaders(name))) return undefined;
  const headers =
    isContainer(value) && HEADERS_NAME.test(name) ? readHeaders(value, rules.meaning.headerLabels) : undefined;
  if (headers && looksLikeHeaders(headers)) return { effect: { kind: 'headers' }, value: headers, nesting };
  const first = value.type === 'array' && value.size > 0 ? value.child(0) : value;
  if (first.type !== 'string') return undefined;
  const text = first.text();
  const as = first === value ? TRIED_ANYWHERE.find(({ opens }) => opens.test(text))?.as : undefined;
  // A signature is known by the whole of its URL.
  if (as === 'url' && findSignedUrls(text, schemesOf(rules)).length > 0) return undefined;
  if (as) return openAs(value, nesting, rules, [as]);
  if (!JSON_OPENING.test(text) && !BODY_OPENING.test(text) && !BODY_NAME.test(name)) return undefined;
  const plainText = PACKED_TEXT_NAME.test(name) || binaryIn(text.slice(0, 16)) !== undefined;
  return openAs(value, nesting, rules, MARKUP.test(text) ? [] : BODY_ENCODINGS, { plainText });
}

/** Whether `guessOpening` tries more under this name than under any other. */
export const namesBodyOrHeaders = remembering((name) => BODY_NAME.test(name) || HEADERS_NAME.test(name));

/** Whether `guessOpening` may open the string that these bytes spell, quotes aside. It spares most strings a reading. */
export function mayOpenString(bytes: Uint8Array, start: number, end: number, isNamedSo: boolean): boolean {
  if (FIRST_BYTES[(bytes[start] << 8) | bytes[start + 1]] === 1 || (isNamedSo && !isProse(bytes, start, end)))
    return true;
  for (const { prefilter } of TRIED_ANYWHERE) if (prefilter(bytes, start, end)) return true;
  return false;
}

/** Packed text has no spaces, and every other encoding has one of a few signs. */
function isProse(bytes: Uint8Array, start: number, end: number): boolean {
  let hasSpace = false;
  for (let at = start; at < end; at++) {
    if (SIGNS_OF_ENCODING[bytes[at]] === 1) return false;
    hasSpace ||= bytes[at] === Ascii.Space;
  }
  return hasSpace;
}

/** Opens a value in one of some formats. With `body`, it is also read as a plain `decode` rule would read it. */
export function openAs(
  value: Value,
  nesting: Nesting,
  { meaning }: RuleSet,
  encodings: readonly Encoding[],
  body?: { readonly plainText: boolean },
): Opening | undefined {
  try {
    const decoded = decode(value, nesting, { plain: body !== undefined, encodings, decoders: meaning });
    if (!decoded || !(isContainer(decoded.value) || decoded.compressed || body?.plainText)) return undefined;
    const as = ENCODINGS.find((encoding) => encoding === decoded.value.format);
    const inside = { depth: nesting.depth, layers: decoded.layers };
    return { effect: { kind: 'decode', ...(as && { as }) }, value: decoded.value, nesting: inside };
  } catch (error) {
    if (error instanceof LimitError) return undefined;
    throw error;
  }
}

/**
 * A node opened for reading, where no rule opens it. Rules do not reach into what it decodes, just as they do not
 * in the fingerprint; what they hid in the node itself stays hidden.
 */
export function reveal(name: string, node: ViewNode): { readonly effect: Effect; readonly node: ViewNode } | undefined {
  if (node.isShape || (!isContainer(node) && node.type !== 'string')) return undefined;
  const hidesText = node.type === 'string' && node.parts().some((part) => typeof part !== 'string');
  const readable = isContainer(node)
    ? node
    : hidesText
      ? builtString(node.text(), somewhereIn(node.value))
      : node.value;
  if (!isContainer(readable) && !mayOpen(readable, namesBodyOrHeaders(name))) return undefined;
  const opening = guessOpening(name, readable, node.nesting, node.view.rules);
  // Opened, a URL would need its hidden parts hidden again.
  if (!opening || (hidesText && opening.effect.as === 'url' && node.state.has('signedUrls'))) return undefined;
  return { effect: opening.effect, node: new ViewNode(node.view, opening.value, NO_RULES.start, opening.nesting) };
}

/** A table's column titles are called headers too, but have no HTTP header among them. */
function looksLikeHeaders(headers: Value): boolean {
  for (let index = 0; index < headers.size; index++) {
    const name = headers.key(index);
    const date = name === 'date' ? headers.child(index) : undefined;
    if (TELLING_HEADER.test(name) || (date?.type === 'string' && date.text().endsWith(' GMT'))) return true;
  }
  return false;
}

/** The same for any value. */
export function mayOpen(value: Value, isNamedSo: boolean): boolean {
  if (isContainer(value) && isNamedSo) return true;
  if (value.type === 'array') return value.size > 0 && (!(value instanceof TapeValue) || mayOpenFirstItem(value));
  if (value.type !== 'string') return false;
  return (
    !(value instanceof TapeValue) || mayOpenString(value.document.bytes, value.start + 1, value.end - 1, isNamedSo)
  );
}

/** Asking a list for a child would index all its items. */
function mayOpenFirstItem({ document, token }: TapeValue): boolean {
  if (document.tape[token + Slot.End] < 0) return mayOpenFirstItem(rootOf(document.unfold(token)));
  const first = new TapeValue(document, token + Width.Container);
  return first.type === 'string' && mayOpen(first, false);
}

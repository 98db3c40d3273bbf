import { binaryIn } from '../json/binary';
import { LimitError } from '../json/input-error';
import { builtString, isContainer, somewhereIn, type Value } from '../json/value';
import { decode } from './encodings/decode';
import type { Nesting } from './encodings/limits';
import { type Encoding, ENCODINGS } from './encodings/named';
import { readHeaders } from './headers';
import type { Effect } from './rule';
import { NO_RULES, type RuleSet, schemesOf } from './rule-set';
import { findSignedUrls } from './signed-urls';
import { ViewNode } from './view-node';

const HEADERS_NAME = /^[\w -]{0,20}headers?$/i;
const TELLING_HEADER = /^(?:accept|authorization|connection|cookie|etag|host|server|vary|:[a-z]+|[a-z\d]+-[a-z\d-]+)$/;
const BODY_NAME = /body|base64|payload|^(?:response|request|data|text|content|string|raw|chunks|equalTo(?:Json|Xml))$/i;
const PACKED_TEXT_NAME = /body|base64/i;
// JSON, server-sent events, gzip and zstd in base64 and in hex, JSON in base64, and raw bytes.
const TELLING_OPENING =
  /^(?:\s*\{\s*"|\s*\[\s*[{["]|data:\s*\{|event:|H4sI|1f8b08|KLUv\/|28b52ffd|eyJ|W3si|<\?xml|\0bytes:)/;
const JWT_OPENING = /^(?:[A-Za-z]{2,12} )?eyJ[\w-]+\./;
const URL_OPENING = /^(?:https?:\/\/|\/)[^\s?]*\?[^\s=]+=/;
const BODY_ENCODINGS: readonly Encoding[] = ['ndjson', 'jsonp', 'xml', 'multipart'];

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
  if (value.format) return undefined;
  const headers = isContainer(value) && HEADERS_NAME.test(name) ? readHeaders(value) : undefined;
  if (headers && looksLikeHeaders(headers)) return { effect: { kind: 'headers' }, value: headers, nesting };
  const first = value.type === 'array' && value.size > 0 ? value.child(0) : value;
  if (first.type !== 'string') return undefined;
  const text = first.text();
  if (first === value && JWT_OPENING.test(text)) return openAs(value, nesting, rules, ['jwt']);
  if (first === value && URL_OPENING.test(text))
    return findSignedUrls(text, schemesOf(rules)).length > 0 ? undefined : openAs(value, nesting, rules, ['url']);
  if (!TELLING_OPENING.test(text) && !BODY_NAME.test(name)) return undefined;
  const isMarkup = /^\s*<(?:html|div|p|span|a|ul|h\d|table|svg)\b/i.test(text);
  const isPackedText = PACKED_TEXT_NAME.test(name) || binaryIn(text.slice(0, 16)) !== undefined;
  return openAs(value, nesting, rules, isMarkup ? [] : BODY_ENCODINGS, { plainText: isPackedText });
}

/** Opens a value in one of some formats. With `body`, it is also read as a plain `decode` rule would read it. */
export function openAs(
  value: Value,
  nesting: Nesting,
  { meaning: { decompressors } }: RuleSet,
  encodings: readonly Encoding[],
  body?: { readonly plainText: boolean },
): Opening | undefined {
  try {
    const decoded = decode(value, nesting, { plain: body !== undefined, encodings, decompressors });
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

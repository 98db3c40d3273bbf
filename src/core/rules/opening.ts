import { builtString, somewhereIn } from '../json/built-value';
import { LimitError } from '../json/input-error';
import { isContainer, type Value } from '../json/value';
import { decode, type Nesting } from './encodings/decode';
import { readHeaders } from './headers';
import { NO_RULES } from './rule-set';
import { ViewNode } from './view';

const HEADERS_NAME = /^[\w -]{0,20}headers?$/i;
const TELLING_HEADER = /^(?:accept|authorization|connection|cookie|etag|host|server|vary|:[a-z]+|[a-z\d]+-[a-z\d-]+)$/;
const BODY_NAME = /body|base64|payload|^(?:response|request|data|text|content|string|raw|chunks)$/i;
const PACKED_TEXT_NAME = /body|base64/i;
// JSON, server-sent events, gzip in base64 and in hex, and JSON in base64.
const TELLING_OPENING = /^(?:\s*\{\s*"|\s*\[\s*[{["]|data:\s*\{|event:|H4sI|1f8b08|eyJ|W3si)/;

/** What is inside a value, and the rule that would open it. */
export interface Opening {
  readonly kind: 'headers' | 'decode';
  readonly value: Value;
  readonly nesting: Nesting;
}

/**
 * Opens a value that looks like headers or an encoded body, exactly as the rule would. It is for warnings and
 * explanations: a guess here never reaches a fingerprint. `name` is the member that holds the value.
 */
export function guessOpening(name: string, value: Value, nesting: Nesting): Opening | undefined {
  if (value.format) return undefined;
  const headers = isContainer(value) && HEADERS_NAME.test(name) ? readHeaders(value) : undefined;
  if (headers && looksLikeHeaders(headers)) return { kind: 'headers', value: headers, nesting };

  const first = value.type === 'array' && value.size > 0 ? value.child(0) : value;
  if (first.type !== 'string' || !(TELLING_OPENING.test(first.text()) || BODY_NAME.test(name))) return undefined;
  try {
    const decoded = decode(value, nesting);
    if (!decoded || !(isContainer(decoded.value) || decoded.compressed || PACKED_TEXT_NAME.test(name)))
      return undefined;
    return { kind: 'decode', value: decoded.value, nesting: { depth: nesting.depth, layers: decoded.layers } };
  } catch (error) {
    if (error instanceof LimitError) return undefined;
    throw error;
  }
}

/**
 * A node opened for reading, where no rule opens it. Rules do not reach into what it decodes, just as they do not
 * in the fingerprint; what they hid in the node itself stays hidden.
 */
export function reveal(
  name: string,
  node: ViewNode,
): { readonly kind: Opening['kind']; readonly node: ViewNode } | undefined {
  if (!isContainer(node) && node.type !== 'string') return undefined;
  const hidesText = node.type === 'string' && node.parts().some((part) => typeof part !== 'string');
  const readable = isContainer(node)
    ? node
    : hidesText
      ? builtString(node.text(), somewhereIn(node.value))
      : node.value;
  const opening = guessOpening(name, readable, node.nesting);
  return (
    opening && { kind: opening.kind, node: new ViewNode(node.view, opening.value, NO_RULES.start, opening.nesting) }
  );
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

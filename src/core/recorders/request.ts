import { createHash } from 'node:crypto';
import { childrenOf, isContainer, memberOf, scalarText, type Value } from '../json/value';
import { TOP_NESTING } from '../rules/encodings/limits';
import { guessOpening } from '../rules/opening';
import { NO_RULES } from '../rules/rule-set';
import { isRecordKey } from '../text/id-forms';
import { isDataKey } from '../text/path-shapes';
import { holdsSecret, shortenString } from '../text/secrets';
import { looksGenerated } from '../text/tokens';

/** Postman writes a variable in the origin's place. */
const ORIGIN = /^(?:[a-z][a-z\d+.-]*:\/\/|\{\{)[^/?#]*/i;
/** A format or a verb after an id, as in `7.json` and `7:cancel`. */
const SUFFIX = /(?:\.(?:json|xml|csv|html|txt|pdf)|:[a-z]{2,12}(?:[A-Z][a-z]{2,12}){0,3})$/;
/** An operation goes into a title, which must stay short. */
const OPERATION = /^[A-Za-z_$][\w./:$-]{0,79}$/;
const GRAPHQL = /^\s*(?:#.*\n\s*)*(?:query|mutation|subscription|fragment|\{\s*[A-Za-z_])/;
const NAMED_OPERATION = /(?:^|[\n}])[ \t]*(?:query|mutation|subscription)\s+([A-Za-z_]\w*)/;
const FIRST_FIELD = /\{\s*(?:\w+\s*:\s*)?([A-Za-z_]\w*)/;
/** A title has room for a few of a batch's operations. */
const MOST_IN_BATCH = 3;

/** A URL from its path on. */
export function withoutOrigin(url: string): string {
  return url.replace(ORIGIN, '');
}

/** A URL without the port that its scheme implies, which only some recorders write. */
export function withoutDefaultPort(url: string): string {
  return url.replace(/^((?:https|wss):\/\/[^/?#]*):443(?=[/?#]|$)|^((?:http|ws):\/\/[^/?#]*):80(?=[/?#]|$)/i, '$1$2');
}

/** A URL's path with its ids and secrets taken out: `/orders/{id}/lines`. */
export function pathTemplateOf(url: string): string {
  const path = withoutOrigin(url)
    .replace(/[?#].*/s, '')
    .replace(/;[^/]*/g, '');
  const template = shortenString('', path).replace(/[^/]+/g, (segment) => {
    const stem = segment.replace(SUFFIX, '');
    const isId = isRecordKey(stem) || isDataKey(stem) || /…|.(?:@|%40).+\.|^-?\d+(?:(?:,|%2C)\d+)*$/i.test(stem);
    return isId ? `{id}${segment.slice(stem.length)}` : segment;
  });
  return template || '/';
}

/** Which of the many things that one URL serves a request asks for; empty for most. `target` is `X-Amz-Target`. */
export function operationOf(url: string, body: Value | undefined, target: string): string {
  const text = scalarText(body);
  const query = /\?([^#]*)/.exec(url)?.[1] ?? '';
  const parameters = new URLSearchParams(/(?:^|&)Action=/.test(text) ? text : query);
  const named =
    target.slice(target.lastIndexOf('.') + 1) ||
    (parameters.get('Action') ?? parameters.get('operationName') ?? graphqlOperation(parameters.get('query') ?? ''));
  // Most bodies name no operation, and are spared the opening. Packed text has no quotes to tell by.
  const mayName = !text.includes('"') || /"(?:query|operationName|method)\\*"/.test(text);
  const sent = named === '' && body && mayName ? opened(body) : undefined;
  const calls = sent?.type === 'array' ? childrenOf(sent) : sent ? [sent] : [];
  const names = [named, ...calls.map(operationIn)].filter(
    (name) => OPERATION.test(name) && !looksGenerated(name) && !holdsSecret(name),
  );
  return [...new Set(names)].sort().slice(0, MOST_IN_BATCH).join('+');
}

function operationIn(call: Value): string {
  const text = (name: string): string => scalarText(memberOf(call, name));
  const has = (name: string): boolean => memberOf(call, name) !== undefined;
  if (has('jsonrpc') || (has('method') && has('params') && has('id'))) return text('method');
  const isGraphql = has('query') || has('variables') || has('extensions');
  return isGraphql ? text('operationName') || graphqlOperation(text('query')) : '';
}

/** An operation with no name goes by the first field that it selects. */
function graphqlOperation(document: string): string {
  if (!GRAPHQL.test(document) || !document.includes('{')) return '';
  return (NAMED_OPERATION.exec(document) ?? FIRST_FIELD.exec(document))?.[1] ?? '';
}

/** A digest of what a request asks. The order of its parameters, and the spelling of its body, do not count. */
export function digestOfRequest(method: string, url: string, parameters: readonly Value[], body?: Value): string {
  const [address, ...queries] = withoutDefaultPort(url).split('?');
  const query = new URLSearchParams(queries.join('?'));
  query.sort();
  const hash = createHash('sha256').update(JSON.stringify([method, address, query.toString()]));
  const add = (value: Value): void => {
    hash.update(`${value.type} ${isContainer(value) ? value.size : JSON.stringify(value.text())} `);
    childrenOf(value).forEach((child, index) => {
      if (value.type === 'object') hash.update(JSON.stringify(value.key(index)));
      add(child);
    });
  };
  parameters.forEach(add);
  if (body) add(opened(body));
  return hash.digest('base64url');
}

function opened(body: Value): Value {
  return guessOpening('body', body, TOP_NESTING, NO_RULES)?.value ?? body;
}

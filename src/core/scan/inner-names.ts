import type { Finding } from '../signals/finding';

const XML_TAG = /<(\/?)([A-Za-z_][\w:.-]*)(?:[\s/][^<>]*)?>/g;
const JSON_TOKEN = /"([^"\\]*(?:\\.[^"\\]*)*)"?\s*(:?)|[{}]/g;
const DEEPEST = 100;

type Follow = (open: string[], token: RegExpExecArray) => void;

/**
 * Notes where each piece stands in a text that no rule can open, since the rest of that text is data: XML, or JSON
 * that a scrubber has broken with a bare `<ID>`.
 */
export function withInnerNames(text: string, findings: readonly Finding[]): readonly Finding[] {
  const isXml = /^\s*<(?!html)[?A-Z]/i.test(text);
  if (!isXml && !/^[\s[]*\{\s*"/.test(text)) return findings;
  const follow = isXml ? followTag : followJsonToken;
  const tokens = text.matchAll(isXml ? XML_TAG : JSON_TOKEN);
  const open: string[] = [];
  let token = tokens.next().value;
  const inOrder = findings.toSorted((a, b) => (a.piece?.start ?? 0) - (b.piece?.start ?? 0));
  return inOrder.map((finding) => {
    const { piece } = finding;
    if (!piece) return finding;
    for (; token && token.index < piece.start; token = tokens.next().value) follow(open, token);
    return { ...finding, piece: { ...piece, names: open.slice(0, DEEPEST) } };
  });
}

const followTag: Follow = (open, [tag, slash, name]) => {
  if (slash === '/') open.pop();
  else if (!tag.endsWith('/>')) open.push(name);
};

const followJsonToken: Follow = (open, [token, name, colon]) => {
  if (token === '{') open.push('');
  else if (token === '}') open.pop();
  else if (colon === ':') open.splice(-1, 1, name);
};

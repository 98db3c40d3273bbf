import type { Finding } from '../signals/signal';

const JSON_TOKEN = /"([^"\\]*(?:\\.[^"\\]*)*)"?\s*(:?)|[{}]/g;
const DEEPEST = 100;

/** Notes in which members each piece stands, in JSON that a scrubber has broken with a bare `<ID>` and no rule can open. */
export function withInnerNames(text: string, findings: readonly Finding[]): readonly Finding[] {
  if (!/^[\s[]*\{\s*"/.test(text)) return findings;
  const tokens = text.matchAll(JSON_TOKEN);
  const open: string[] = [];
  let token = tokens.next().value;
  const inOrder = findings.toSorted((a, b) => (a.piece?.start ?? 0) - (b.piece?.start ?? 0));
  return inOrder.map((finding) => {
    const { piece } = finding;
    if (!piece) return finding;
    for (; token && token.index < piece.start; token = tokens.next().value) {
      if (token[0] === '{') open.push('');
      else if (token[0] === '}') open.pop();
      else if (token[2] === ':') open.splice(-1, 1, token[1]);
    }
    return { ...finding, piece: { ...piece, names: open.slice(0, DEEPEST) } };
  });
}

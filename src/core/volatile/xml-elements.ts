import type { Finding } from './finding';

const TAG = /<(\/?)([A-Za-z_][\w:.-]*)[^<>]*>/g;
const DEEPEST = 100;

/** Notes which elements hold each piece of an XML text, since the rest of the text is data. */
export function withElements(text: string, findings: readonly Finding[]): readonly Finding[] {
  if (!/^\s*<[?A-Za-z]/.test(text) || /^\s*<html/i.test(text)) return findings;
  const open: string[] = [];
  const tags = text.matchAll(TAG);
  let tag = tags.next().value;
  const inOrder = findings.toSorted((a, b) => (a.piece?.start ?? 0) - (b.piece?.start ?? 0));
  return inOrder.map((finding) => {
    const { piece } = finding;
    if (!piece) return finding;
    for (; tag && tag.index < piece.start; tag = tags.next().value) {
      if (tag[1] === '/') open.pop();
      else if (!tag[0].endsWith('/>')) open.push(tag[2]);
    }
    return { ...finding, piece: { ...piece, elements: open.slice(0, DEEPEST) } };
  });
}

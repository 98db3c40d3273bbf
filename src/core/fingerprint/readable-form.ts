import { compareText } from '../json/key-order';
import { childrenOf, isContainer } from '../json/value';
import { reveal } from '../rules/opening';
import { type Part, placeholderText } from '../rules/parts';
import type { View } from '../rules/view';
import type { ViewNode } from '../rules/view-node';
import { numberIds } from './id-numbers';

const INDENT = '  ';

/**
 * The content form for people: indented JSON with placeholders as strings. With `openAll`, headers and bodies are
 * shown opened even where no rule opens them.
 */
export function readableForm(view: View, openAll = false, numbers = numberIds(view)): string {
  const spell = (parts: readonly Part[]): string =>
    parts
      .map((part) =>
        typeof part === 'string'
          ? part
          : part.kind === 'id'
            ? `<id ${numbers.get(part.original) ?? 0}>`
            : placeholderText(part),
      )
      .join('');

  const write = (given: ViewNode, name: string, margin: string): string => {
    const node = (openAll ? reveal(name, given)?.node : undefined) ?? given;
    if (!isContainer(node)) {
      const parts = node.parts();
      return node.type !== 'string' && typeof parts[0] === 'string' ? parts[0] : JSON.stringify(spell(parts));
    }
    const inner = node.format === 'lines' ? margin : margin + INDENT;
    let lines: string[];
    if (node.type === 'array') {
      lines = childrenOf(node).map((item) => write(item, name, inner));
      if (node.unordered) lines.sort();
    } else {
      const members = childrenOf(node).map((child, index) => ({
        child,
        key: spell(node.keyParts(index) ?? [node.key(index)]),
      }));
      lines = members
        .sort((a, b) => compareText(a.key, b.key))
        .map(({ child, key }) => `${JSON.stringify(key)}: ${write(child, key, inner)}`);
    }
    if (node.format === 'lines') return lines.join('\n');
    const [open, close] = node.type === 'array' ? '[]' : '{}';
    return lines.length === 0 ? open + close : `${open}\n${inner}${lines.join(`,\n${inner}`)}\n${margin}${close}`;
  };
  return `${write(view.root, '', '')}\n`;
}

import type { FileFormat } from '../formats/file-format';
import { type JsonDocument, rootOf } from '../json/document';
import { errorAt, InputError } from '../json/input';
import { compareText } from '../json/key-order';
import { type LayoutHints, prettyText } from '../json/pretty';
import { childrenOf, isContainer, type Value } from '../json/value';
import { reveal } from '../rules/opening';
import { type Part, placeholderText } from '../rules/parts';
import type { View } from '../rules/view';
import type { ViewNode } from '../rules/view-node';
import { fingerprintDocument } from './fingerprint';
import { numberIds } from './id-numbers';

const INDENT = '  ';

/**
 * The content form for people: indented JSON with placeholders as strings. With `openAll`, headers and bodies are
 * shown opened even where no rule opens them.
 */
export function prettyContentForm(view: View, openAll = false): string {
  const numbers = numberIds(view);
  const spellPart = (part: Part): string => {
    if (typeof part === 'string') return part;
    return part.kind === 'id' ? `<id ${numbers.get(part.original) ?? 0}>` : placeholderText(part);
  };
  const spell = (parts: readonly Part[]): string => parts.map(spellPart).join('');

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

/** The pretty form of a file's bytes or text, proved to hold the same data and as many comments. */
export function checkedPrettyText(input: Uint8Array | string, format: FileFormat, hints?: LayoutHints): string {
  if (format.neverRewritten !== undefined) throw new InputError(format.neverRewritten);
  const before = format.read(input);
  const text = prettyText(before, hints);
  const after = format.read(text);
  if (fingerprintDocument(after) !== fingerprintDocument(before) || after.comments.length !== before.comments.length) {
    throw new Error('laying the text out would have changed it, so it was left as it is');
  }
  return text;
}

/** RFC 8785 to the letter: numbers are rounded to doubles, and overflow and lone surrogates are refused. */
export function rfc8785Text(document: JsonDocument): string {
  const quote = (text: string, at: Value): string => {
    if (!text.isWellFormed()) throw errorAt(document.bytes, at.start, 'RFC 8785 does not allow a lone surrogate');
    return JSON.stringify(text);
  };
  const write = (value: Value): string => {
    if (value.type === 'string') return quote(value.text(), value);
    if (value.type === 'number') {
      if (Number.isFinite(Number(value.text()))) return String(Number(value.text()));
      throw errorAt(document.bytes, value.start, 'RFC 8785 does not allow a number that overflows a double');
    }
    if (!isContainer(value)) return value.text();
    const label = (child: Value, index: number): string =>
      value.type === 'object' ? `${quote(value.key(index), child)}:` : '';
    const children = childrenOf(value).map((child, index) => label(child, index) + write(child));
    if (value.format) return children.map((line) => `${line}\n`).join('');
    return value.type === 'object' ? `{${children.join()}}` : `[${children.join()}]`;
  };
  return write(rootOf(document));
}

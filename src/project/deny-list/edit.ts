import { findNodeAtLocation, getNodeValue, type Node, stripComments } from 'jsonc-parser';
import type { Path } from '../../core/json/value';
import { KINDS } from '../../core/rules/kinds';
import { type DenyList, entryOf, listRules, type Rule } from '../../core/rules/rule';
import { replaces } from '../../core/rules/selector';
import { type Addition, commentOf, placed, type PlacedProposal } from './addition';
import { parseDenyListTree } from './file';

/** A deny-list with no rules, and with these fixture globs if any are given. */
export function newDenyListText(fixtures: readonly string[] = []): string {
  const globs =
    fixtures.length > 0
      ? [`  "fixtures": [${fixtures.map((glob) => JSON.stringify(glob)).join(', ')}]`]
      : [
          '  // Fixtures are the JSON files and cassettes in folders such as fixtures/, cassettes/ and testdata/. To choose others:',
          '  // "fixtures": ["test/data/**/*.json"],',
        ];
  return [
    '// Fixture Guard: only the rules in this file take anything out of a fingerprint.',
    '// "mask" may move but must stay; "fresh" is a time near the "clock"; "keep" is data, and is never warned about.',
    '{',
    ...globs,
    '}',
    '',
  ].join('\n');
}

/** Adds rules to a valid deny-list's text, keeping its comments and layout. Rules that it has are passed over. */
export function withAdditions(text: string, additions: readonly Addition[]): { text: string; added: Addition[] } {
  const editor = new DenyListEditor(text);
  const added = additions.filter((addition) => editor.add(addition));
  return { text: editor.text, added };
}

class DenyListEditor {
  private readonly lineEnd: string;
  private readonly indent: string;
  private tree: Node;

  constructor(public text: string) {
    this.lineEnd = /\r\n?|\n/.exec(text)?.[0] ?? '\n';
    this.indent = /^[ \t]+(?=")/m.exec(text)?.[0] ?? '  ';
    this.tree = parseDenyListTree(text);
  }

  add(addition: Addition): boolean {
    const content = getNodeValue(this.tree) as DenyList;
    if ('rule' in addition) return this.addRule(addition, content);
    const { key, entry, reason } = addition;
    if (content[key]?.includes(entry)) return false;
    this.require([], key, '[]');
    this.append([key], JSON.stringify(entry), reason);
    return true;
  }

  private addRule(proposal: PlacedProposal, content: DenyList): boolean {
    const { rule, globs } = placed(proposal);
    const { overrides = [] } = content;
    const found = overrides.findIndex(({ files }) => JSON.stringify(files) === JSON.stringify(globs));
    const present = [...listRules(content), ...(found < 0 ? [] : listRules(overrides[found]))];
    const { isKeyed } = KINDS[rule.kind];
    const same = (other: Rule): boolean =>
      isKeyed ? other.kind === rule.kind && other.selector === rule.selector : replaces(other, rule);
    if (present.some(same)) return false;

    const owner = globs ? ['overrides', found < 0 ? overrides.length : found] : [];
    if (globs && found < 0) {
      this.require([], 'overrides', '[]');
      this.append(['overrides'], '{}');
      const spelt = globs.map((glob) => JSON.stringify(glob));
      this.append(owner, `"files": [${spelt.length > 1 ? '' : spelt.join()}]`);
      if (spelt.length > 1) this.append([...owner, 'files'], spelt.join(`,${this.lineEnd}${this.indent.repeat(4)}`));
    }
    this.require(owner, rule.kind, isKeyed ? '{}' : '[]');
    this.append([...owner, rule.kind], spell(rule), commentOf(proposal));
    return true;
  }

  private require(object: Path, key: string, empty: string): void {
    if (!findNodeAtLocation(this.tree, [...object, key])) this.append(object, `"${key}": ${empty}`);
  }

  /** Puts an entry on a line of its own at a container's end, after any comment that belongs to the entry before. */
  private append(path: Path, entry: string, comment = ''): void {
    const { text, lineEnd } = this;
    const { offset, length, children = [] } = findNodeAtLocation(this.tree, [...path]) ?? this.tree;
    const closer = offset + length - 1;
    const lineStart = Math.max(text.lastIndexOf('\n', offset), text.lastIndexOf('\r', offset)) + 1;
    const margin = /^[ \t]*/.exec(text.slice(lineStart, offset))?.[0] ?? '';
    const newLine = lineEnd + margin + this.indent;

    const last = children.at(-1);
    const lastEnd = last ? last.offset + last.length : offset + 1;
    const tail = text.slice(lastEnd, closer).trimEnd();
    const trailingComma = stripComments(tail).includes(',');
    const entries = text.slice(offset + 1, lastEnd);
    const inline = !/[\r\n]/.test(entries) && stripComments(entries) === entries;
    const head = inline
      ? children.map((child) => newLine + text.slice(child.offset, child.offset + child.length)).join(',')
      : entries;
    const comma = children.length > 0 && !trailingComma ? ',' : '';
    const note = comment && ` // ${comment.replace(/[\p{Cc}\p{Cf}\p{Cs}\p{Zl}\p{Zp}]+/gu, ' ')}`;
    const added = newLine + entry + (trailingComma ? ',' : '') + note;
    this.text = text.slice(0, offset + 1) + head + comma + tail + added + lineEnd + margin + text.slice(closer);
    this.tree = parseDenyListTree(this.text);
  }
}

function spell(rule: Rule): string {
  if (rule.tolerance) return `${JSON.stringify(rule.selector)}: ${JSON.stringify(rule.tolerance)}`;
  const entry = entryOf(rule);
  const spelt = (value: unknown): string =>
    Array.isArray(value) ? `[${value.map(spelt).join(', ')}]` : JSON.stringify(value);
  if (typeof entry === 'string') return spelt(entry);
  const members = Object.entries(entry).map(([key, value]) => `"${key}": ${spelt(value)}`);
  return `{ ${members.join(', ')} }`;
}

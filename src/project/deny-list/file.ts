import { findNodeAtLocation, getNodeValue, type Node, parseTree } from 'jsonc-parser';
import { type Position, positionInText, type Range } from '../../core/json/input';
import { readDocument } from '../../core/json/read';
import type { Path } from '../../core/json/value';
import { denyListProblems } from '../../core/rules/deny-list-schema';
import { type DenyList, keyedRules, type Rule, type Rules } from '../../core/rules/rule';
import { ProblemError, withFile } from '../host';

/** A rule as a deny-list holds it. */
export interface ListedRule extends PlacedRule {
  /** The comment at the end of its line; empty if there is none. */
  readonly comment: string;
  /** The index of its override, if it is in one. */
  readonly override: number | undefined;
  readonly range: Range;
}

/** A valid deny-list file. */
export class DenyListFile {
  readonly content: DenyList;
  readonly text: string;
  private readonly tree: Node;

  /** Throws a `ProblemError` with everything that is wrong in it. */
  constructor(
    readonly file: string,
    bytes: Uint8Array,
  ) {
    // Our own reader goes first: it refuses duplicate keys and cut-off text, which jsonc-parser forgives.
    this.text = withFile(file, () => readDocument(bytes)).bytes.toString();
    this.tree = parseDenyListTree(this.text);
    const content: unknown = getNodeValue(this.tree);
    const problems = denyListProblems(content).map(({ path, atKey, reason }) => ({
      file,
      ...this.positionOf(path, atKey),
      reason,
    }));
    if (problems.length > 0) throw new ProblemError(problems.sort((a, b) => a.line - b.line));
    this.content = content as DenyList;
  }

  /** Where a value or its key is written; for one that is absent, where its parent is. */
  positionOf(path: Path, atKey = false): Position {
    const node = findNodeAtLocation(this.tree, [...path]);
    if (!node) return this.positionOf(path.slice(0, -1));
    return positionInText(this.text, (atKey ? (node.parent ?? node) : node).offset);
  }

  /** Every rule, with its place. */
  listed(): ListedRule[] {
    const overrides = (this.content.overrides ?? []).flatMap((override, index) => this.listedIn(override, index));
    return [...this.listedIn(this.content, undefined), ...overrides].sort(
      (a, b) => a.range.start.line - b.range.start.line,
    );
  }

  private listedIn(rules: Rules, override: number | undefined): ListedRule[] {
    const owner = override === undefined ? [] : ['overrides', override];
    return keyedRules(rules).map(({ rule, key }) => {
      const value = findNodeAtLocation(this.tree, [...owner, rule.kind, key]) ?? this.tree;
      const { offset, length } = value.parent?.type === 'property' ? value.parent : value;
      const range = { start: positionInText(this.text, offset), end: positionInText(this.text, offset + length) };
      const comment = /^[ \t,]*\/\/(.*)/.exec(this.text.slice(offset + length))?.[1].trim() ?? '';
      return {
        rule,
        override,
        globs: override === undefined ? undefined : this.content.overrides?.[override].files,
        range,
        comment,
      };
    });
  }
}

/** The syntax tree of valid JSON with comments. Offsets count a BOM. */
export function parseDenyListTree(text: string): Node {
  const tree = parseTree(text.replace(/^\ufeff/, ' '), [], { allowTrailingComma: true });
  if (!tree) throw new Error('the deny-list holds no value');
  return tree;
}

/** A rule, with the `files` of its override if it is in one. */
export interface PlacedRule {
  readonly rule: Rule;
  readonly globs?: readonly string[] | undefined;
}

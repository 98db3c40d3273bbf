import { bomLength, type Position, type Range, rangesOf, type Span } from '../core/json/positions';
import { type Covered, forEachCovered } from '../core/rules/coverage';
import { describeRule, ruleKey, type RuleKind } from '../core/rules/rule';
import { viewOfFile } from '../project/fixtures/fixture-file';
import { selectFixture } from '../project/fixtures/selection';
import { withFile } from '../project/problem';
import { withUsableRules } from './inspect';
import type { OpenFolders } from './open-folders';

const MOST_RULES = 8;

const MEANINGS: Readonly<Record<RuleKind, string>> = {
  deny: 'Left out of the fingerprint.',
  mask: 'May move, but must stay and keep its type.',
  keep: 'Data: it counts, and is never warned about.',
  unordered: 'Its order does not count.',
  headers: 'Read as HTTP headers.',
  decode: 'Read as the document that is encoded in it.',
  signedUrls: 'Its signature is left out; the rest counts.',
  ids: 'May move, if every reappearance moves with it.',
  patterns: 'The matching part may move; the rest counts.',
  tolerance: 'May move within its tolerance.',
};

/** The rules that cover the field under the pointer. */
export interface RuleHover {
  readonly range: Range;
  readonly denyListFile: string;
  readonly rules: readonly { readonly text: string; readonly meaning: string; readonly line: number }[];
}

/** The hover at a position of a fixture, if a rule takes effect there. */
export function hoverAt(open: OpenFolders, file: string, position: Position): RuleHover | undefined {
  const project = selectFixture(withUsableRules(open).workspaceOf(file), file).parts.at(0)?.project;
  if (!project?.denyList) return undefined;
  const path = project.pathOf(file);
  const view = withFile(file, () => viewOfFile(project.host, file, project.rulesFor(path)));
  const { bytes } = view.document;
  const { lineStart, offset } = locate(bytes, position);

  let innermost: Covered[] = [];
  withFile(file, () => {
    forEachCovered(view, (covered) => {
      const { span, rule } = covered;
      // A list that is only opened or unordered is still data, so its hover stays on its first line.
      if (offset < span.start || offset > span.end || (span.start < lineStart && rule.kind !== 'deny')) return;
      const narrower = innermost.length === 0 ? 1 : lengthOf(innermost[0].span) - lengthOf(span);
      if (narrower > 0) innermost = [covered];
      else if (narrower === 0 && !innermost.some((other) => other.rule === rule)) innermost.push(covered);
    });
  });
  if (innermost.length === 0) return undefined;

  const overrides = project.overridesFor(path);
  const listed = project.denyList
    .listed()
    .filter(({ override }) => override === undefined || overrides.includes(override));
  const rules = innermost.slice(0, MOST_RULES).map(({ rule }) => {
    const line = listed.find((other) => ruleKey(other.rule) === ruleKey(rule))?.range.start.line ?? 1;
    return { text: describeRule(rule), meaning: MEANINGS[rule.kind], line };
  });
  return { range: rangesOf(bytes, [innermost[0].span])[0], denyListFile: project.denyListFile, rules };
}

function lengthOf({ start, end }: Span): number {
  return end - start;
}

/** The byte offsets of a position and of the start of its line. */
function locate(bytes: Buffer, { line, column }: Position): { lineStart: number; offset: number } {
  let lineStart = bomLength(bytes);
  for (let left = line - 1; left > 0 && lineStart < bytes.length;) {
    const byte = bytes[lineStart++];
    if (byte === 0x0a || (byte === 0x0d && bytes[lineStart] !== 0x0a)) left--;
  }
  // One UTF-16 unit takes at most three bytes.
  const before = bytes.toString('utf8', lineStart, lineStart + 3 * column).slice(0, column - 1);
  return { lineStart, offset: lineStart + Buffer.byteLength(before) };
}

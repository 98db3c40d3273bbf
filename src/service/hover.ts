import { dirname } from 'node:path';
import { type Position, type Range, rangesOf, type Span } from '../core/json/input';
import { fileBytesOf } from '../core/json/spans';
import type { Covered } from '../core/rules/coverage';
import { describeRule, KINDS, ruleKey } from '../core/rules/kinds';
import type { Rule } from '../core/rules/rule';
import { forEachInEffect } from '../core/scan/judge';
import { counted } from '../core/text/tokens';
import { ruleUsage } from '../project/deny-list/rule-usage';
import { viewOfFile } from '../project/fixtures/fixture-file';
import { selectFixture, selectFixtures } from '../project/fixtures/selection';
import { type Progress, withFile } from '../project/host';
import type { Project } from '../project/project';
import { locate } from './fields-at';
import { withUsableRules } from './inspect';
import type { OpenFolders } from './open-folders';

// A hover has room for about this many rules or fields before it scrolls.
const MOST_LISTED = 8;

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
  const view = withFile(file, () => viewOfFile(project.fixtureAt(path)));
  const bytes = fileBytesOf(view.document);
  const { lineStart, offset } = locate(bytes, position);

  let innermost: Covered[] = [];
  withFile(file, () => {
    forEachInEffect(view, (found) => {
      const { rule } = found;
      const span = view.document.source?.spanOf(found.span) ?? found.span;
      if (offset < span.start || offset > span.end) return;
      // A list that is only opened or unordered is still data, so its hover stays on its first line.
      if (span.start < lineStart && rule.kind !== 'deny' && rule.kind !== 'shape') return;
      const covered = { ...found, span };
      const narrower = innermost.length === 0 ? 1 : lengthOf(innermost[0].span) - lengthOf(span);
      if (narrower > 0) innermost = [covered];
      else if (narrower === 0 && !innermost.some((other) => other.rule === rule)) innermost.push(covered);
    });
  });
  if (innermost.length === 0) return undefined;

  const rules = innermost.slice(0, MOST_LISTED).map(({ rule }) => rule);
  const [range] = rangesOf(bytes, [innermost[0].span]);
  return { range, denyListFile: project.denyListFile, rules: describeRules(project, path, rules) };
}

/** Some of a fixture's rules as a hover tells of them. */
export function describeRules(project: Project, path: string, rules: readonly Rule[]): RuleHover['rules'] {
  const overrides = project.overridesFor(path);
  const listed = project.denyList
    ?.listed()
    .filter(({ override }) => override === undefined || overrides.includes(override));
  return rules.map((rule) => {
    const line = listed?.find((other) => ruleKey(other.rule) === ruleKey(rule))?.range.start.line ?? 1;
    return { text: describeRule(rule), meaning: KINDS[rule.kind].meaning, line };
  });
}

function lengthOf({ start, end }: Span): number {
  return end - start;
}

/** What one rule of a deny-list takes effect on. */
export interface RuleNote {
  readonly range: Range;
  readonly isDead: boolean;
  readonly message: string;
  /** The first few path shapes that it reaches. */
  readonly fields: readonly string[];
}

/** A note for each rule of a deny-list. A rule is only called dead once every fixture could be read. */
export function ruleNotes(open: OpenFolders, denyListFile: string, progress?: Progress): RuleNote[] {
  const { parts } = selectFixtures(open.workspaceOf(denyListFile), [dirname(denyListFile)]);
  const part = parts.find(({ project }) => project.denyListFile === denyListFile);
  if (!part) return [];
  const { usage, problems } = ruleUsage(part, progress);
  return usage.flatMap(({ range, places, files, fields }) => {
    const isDead = places === 0;
    if (isDead && (problems.length > 0 || part.unsure)) return [];
    const reach = `Takes effect on ${counted(places, 'place')} in ${counted(files, 'fixture')}.`;
    const message = isDead ? 'This rule matches nothing in any fixture.' : reach;
    return { range, isDead, message, fields: fields.slice(0, MOST_LISTED) };
  });
}

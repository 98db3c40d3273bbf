import type { ChangeGroup, Explanation } from '../core/explain/change';
import { pathToSelector } from '../core/json/paths';
import { describeRule } from '../core/rules/rule';
import { counted } from '../core/text/counted';
import type { Verdict } from '../project/check/verdict';
import type { FileWarning } from '../project/check/warnings';
import { describeChange, describeReach } from './change-text';
import {
  examplesPerGroup,
  explanationNotes,
  foldLine,
  location,
  notableVerdicts,
  type Report,
  splitGroups,
  summaryLine,
  verdictDetail,
} from './report';
import { clipped, codeSpan } from './safe-text';

// A job summary may hold 1 MiB.
const MOST_ITEMS = 200;
const LONGEST_SPAN = 400;

/** A report for a job summary or a pull request. All of users' text is in code spans. */
export function markdownReport(report: Report): string {
  const { verdicts = [], explanation, warnings = [], problems } = report;
  const sections = [
    `## Fixture Guard: ${summaryLine(report)}`,
    section(
      'Could not tell',
      list(problems, (problem) => `${code(location(problem))} ${code(problem.reason)}`),
    ),
    ...(explanation ? explanationSections(explanation) : []),
    section('Fixtures', list(notableVerdicts(verdicts), verdictItem)),
    folded(counted(warnings.length, 'warning'), list(warnings, warningItem)),
  ];
  return `${sections.filter(Boolean).join('\n\n')}\n`;
}

function explanationSections(explanation: Explanation): string[] {
  const { shown, folded: noise } = splitGroups(explanation);
  return [
    section(
      'Changes',
      list(shown, (group) => groupItem(group, examplesPerGroup(shown))),
    ),
    folded(
      foldLine(noise),
      list(noise, (group) => groupItem(group, 0)),
    ),
    section(
      'Notes',
      list(explanationNotes(explanation), ({ file, note }) => (file === undefined ? note : `${code(file)}: ${note}`)),
    ),
  ];
}

function groupItem(group: ChangeGroup, examples: number): string {
  return [
    `${code(group.label)} **${group.op}**, ${describeReach(group)}`,
    ...group.changes
      .slice(0, examples)
      .map(
        (change) => `${code(location(change))} ${code(pathToSelector(change.path))}: ${code(describeChange(change))}`,
      ),
    ...(group.offer.length > 0
      ? [
          `on offer: ${group.offer
            .slice(0, 5)
            .map((rule) => code(describeRule(rule)))
            .join(', ')}`,
        ]
      : []),
  ].join('\n  - ');
}

function verdictItem(verdict: Verdict): string {
  const detail = verdictDetail(verdict);
  return `**${verdict.status}** ${code(verdict.path)}${detail && `: ${code(detail)}`}`;
}

function warningItem({ file, places, kind, selector, reason }: FileWarning): string {
  return `${code(location({ file, ...places[0].range.start }))} ${kind} at ${code(selector)}: ${code(reason)}`;
}

function code(text: string): string {
  return codeSpan(clipped(text, LONGEST_SPAN));
}

function list<Item>(items: readonly Item[], write: (item: Item) => string): string {
  const rest = items.length > MOST_ITEMS ? [`… and ${items.length - MOST_ITEMS} more`] : [];
  return [...items.slice(0, MOST_ITEMS).map(write), ...rest].map((item) => `- ${item}`).join('\n');
}

function section(heading: string, body: string): string {
  return body && `### ${heading}\n\n${body}`;
}

function folded(summary: string, body: string): string {
  return body && `<details><summary>${summary}</summary>\n\n${body}\n\n</details>`;
}

import type { ChangeGroup } from '../core/explain/change';
import { IMPACTS } from '../core/rules/deny-list-schema';
import { pathToSelector } from '../core/text/path-shapes';
import type { Verdict } from '../project/check/verdict';
import type { FileWarning } from '../project/check/warnings';
import { describeChange, describeContext } from './change-text';
import { type Item, Page, Section, sectionOfLines } from './page';
import {
  explanationNotes,
  IMPACT_HEADINGS,
  impactLine,
  isListedAsHidden,
  location,
  notableVerdicts,
  offerText,
  type Report,
  ruleChangeLines,
  verdictDetail,
  verdictLine,
} from './report';
import { clipped, codeSpan } from './safe-text';

// A pull request's comment holds 65,536 characters. The rest is left for headings.
const ROOM_BYTES = 56_000;
const LONGEST_SPAN = 300;
const MOST_EXAMPLES = 3;

/** A report for a job summary or a pull request's comment. All of users' text is in code spans. */
export function markdownReport(report: Report): string {
  const { verdicts = [], explanation, warnings = [], problems, next } = report;
  const groups = explanation?.groups ?? [];
  const ofGroups = (heading: string, some: readonly ChangeGroup[]): Section =>
    new Section(
      heading,
      some.map((group) => groupItem(group, report)),
    );
  const [breaking, added, ...harmless] = IMPACTS.map((impact) =>
    ofGroups(
      IMPACT_HEADINGS[impact],
      groups.filter((group) => group.impact === impact && !isListedAsHidden(group)),
    ),
  );
  const notes = explanation ? explanationNotes(explanation) : [];
  const open = [
    sectionOfLines(
      'Could not tell',
      problems.map((problem) => `${code(location(problem))} ${code(problem.reason)}`),
    ),
    breaking,
    added,
    ofGroups('Hidden by new rules', groups.filter(isListedAsHidden)),
    sectionOfLines('Rules', ruleChangeLines(report).map(code)),
  ];
  const folded = [
    ...harmless,
    sectionOfLines('Fixtures', notableVerdicts(verdicts).map(verdictItem)),
    sectionOfLines(
      'Notes',
      notes.map(({ file, note }) => (file === undefined ? note : `${code(file)}: ${note}`)),
    ),
    sectionOfLines('Warnings', warnings.map(warningItem)),
  ];
  const page = new Page(ROOM_BYTES, (line) => Buffer.byteLength(line) + 5);
  page.show(open[0], 10);
  page.show(breaking);
  for (const section of [...open, ...folded]) page.show(section, 20);
  for (const section of open) page.show(section);
  for (const section of [...open, ...folded]) page.detail(section, 1);
  for (const section of folded) page.show(section, 200);
  for (const section of [...open, ...folded]) page.detail(section, MOST_EXAMPLES + 1);
  const blocks = [
    `## Fixture Guard: ${verdictLine(report)}`,
    explanation?.equal === false ? `Groups of changes: ${impactLine(explanation)}` : '',
    ...open.map((section) => section.items.length > 0 && `### ${section.heading}\n\n${list(section)}`),
    ...folded.map(
      (section) =>
        section.items.length > 0 &&
        `<details><summary>${section.heading} (${section.items.length})</summary>\n\n${list(section)}\n\n</details>`,
    ),
    next?.replace(/fixture-guard .*/s, code),
  ];
  return `${blocks.filter(Boolean).join('\n\n')}\n`;
}

function groupItem(group: ChangeGroup, { offers }: Report): Item {
  const examples = group.changes.slice(0, MOST_EXAMPLES).map((change) => {
    const values = describeChange(change);
    return `${code(location(change))} ${code(pathToSelector(change.path))}${values && `: ${code(values)}`}`;
  });
  const offer = offerText(offers?.get(group), 'on offer');
  const context = describeContext(group, code);
  return {
    line: () => `**${code(group.title)}**, ${context}`,
    details: offer === undefined ? examples : [examples[0], code(offer)],
  };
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

function list({ items, shown }: Section): string {
  const lines = shown.map((count, index) =>
    [items[index].line(count > 0), ...items[index].details.slice(0, count)].join('\n  - '),
  );
  const rest = items.length > shown.length ? [`… and ${items.length - shown.length} more`] : [];
  return [...lines, ...rest].map((line) => `- ${line}`).join('\n');
}

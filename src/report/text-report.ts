import { createColors } from 'picocolors';
import type { ChangeGroup } from '../core/explain/change';
import type { Impact } from '../core/rules/deny-list-schema';
import { pathToSelector } from '../core/text/path-shapes';
import { fails, type Verdict } from '../project/check/verdict';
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
  summaryLine,
  verdictDetail,
  verdictLine,
} from './report';
import { clipped, printable } from './safe-text';

const PAGE_LINES = 68;
const LONGEST_SAMPLE = 90;

/** How many examples a group gets on the page. */
export const MOST_EXAMPLES = 5;

/** How a report is shown on a terminal. */
export interface TextOptions {
  readonly colour: boolean;
  /** Lists everything. Otherwise the report fits one page. */
  readonly verbose: boolean;
}

type Paint = ReturnType<typeof createColors>;

/** A report for people: the verdict, what matters most, and the next command. Problems are left to the caller. */
export function textReport(report: Report, { colour, verbose }: TextOptions): string {
  const paint = createColors(colour);
  const { verdicts, explanation, warnings = [], next } = report;
  if (!verdicts && !explanation) {
    const lines = warnings
      .map((warning) => warningItem(warning, report, paint))
      .flatMap(({ line, details }) => [line(true), ...details]);
    return `${[...lines, ...(lines.length > 0 ? [''] : []), summaryLine(report)].join('\n')}\n`;
  }
  const tint = report.problems.length > 0 || report.fails ? paint.red : paint.green;
  const head = [
    paint.bold(tint(verdictLine(report))),
    ...(explanation?.equal === false ? [`Groups of changes: ${impactLine(explanation)}`] : []),
  ];
  const sections = fitted(
    sectionsOf(
      verbose ? report : { ...report, explanation: explanation && { ...explanation, truncated: false } },
      paint,
    ),
    verbose ? Infinity : PAGE_LINES - head.length - 2,
  );
  const blocks = sections.map(({ heading, items, shown }) => {
    const share = shown.length > 0 ? `${shown.length} of ${items.length}` : items.length;
    return [
      paint.bold(heading) + (shown.length < items.length ? paint.dim(` (${share}; --verbose lists all)`) : ''),
      ...shown
        .flatMap((count, index) => [items[index].line(count > 0), ...items[index].details.slice(0, count)])
        .map((line) => `  ${line}`),
    ];
  });
  return `${[head, ...blocks, ...(next === undefined ? [] : [[printable(next)]])].map((lines) => lines.join('\n')).join('\n\n')}\n`;
}

type Sections = Record<Impact | 'hidden' | 'rules' | 'unexplained' | 'explained' | 'notes' | 'warnings', Section>;

/** In the order of the page. */
function sectionsOf(report: Report, paint: Paint): Sections {
  const { verdicts = [], explanation, warnings = [] } = report;
  const groups = explanation?.groups ?? [];
  const ofGroups = (heading: string, some: readonly ChangeGroup[]): Section =>
    new Section(
      heading,
      some.map((group) => groupItem(group, report, paint)),
    );
  const ofImpact = (impact: Impact): Section =>
    ofGroups(
      IMPACT_HEADINGS[impact],
      groups.filter((group) => group.impact === impact && !isListedAsHidden(group)),
    );
  const ofVerdicts = (heading: string, some: readonly Verdict[]): Section =>
    sectionOfLines(
      heading,
      some.map((verdict) => verdictText(verdict, paint)),
    );
  const notable = notableVerdicts(verdicts);
  const isExplained = ({ status, impacts }: Verdict): boolean =>
    status === 'noise' || (status === 'changed' && impacts !== undefined);
  const notes = explanation
    ? explanationNotes(explanation).map(({ file, note }) =>
        paint.dim(printable(file === undefined ? note : `${file}: ${note}`)),
      )
    : [];
  return {
    breaking: ofImpact('breaking'),
    added: ofImpact('added'),
    hidden: ofGroups('Hidden by new rules', groups.filter(isListedAsHidden)),
    rules: sectionOfLines(
      'Rules',
      ruleChangeLines(report).map((line) => printable(clipped(line, 200))),
    ),
    value: ofImpact('value'),
    transport: ofImpact('transport'),
    noise: ofImpact('noise'),
    unexplained: ofVerdicts(
      'Fixtures to look at',
      notable.filter((verdict) => !isExplained(verdict)),
    ),
    explained: ofVerdicts('Fixtures that moved', notable.filter(isExplained)),
    notes: sectionOfLines('Notes', notes),
    warnings: new Section(
      'Warnings',
      warnings.map((warning) => warningItem(warning, report, paint)),
    ),
  };
}

/** What can break a client gets its room first, and a breaking group is never dropped. */
function fitted(sections: Sections, lines: number): Section[] {
  const filled = Object.values(sections).filter(({ items }) => items.length > 0);
  const page = new Page(lines - 2 * filled.length, () => 1);
  const { breaking, added, hidden, rules, value, transport, noise, unexplained, explained, notes, warnings } = sections;
  page.show(breaking, Infinity, true);
  for (const section of [hidden, rules, added, unexplained, value, noise, transport, notes]) page.show(section, 3);
  for (const section of [added, hidden]) page.show(section);
  page.detail(breaking, 1);
  for (const section of [rules, unexplained, value, noise]) page.show(section, 10);
  for (const section of [transport, warnings, notes]) page.show(section, 5);
  // A wall of file names says nothing, so they are listed only where there are few.
  if (explained.items.length <= 10) page.show(explained);
  for (const section of [hidden, added, value]) page.detail(section, 1);
  for (const section of [rules, unexplained, value, noise, transport]) page.show(section);
  for (const section of [breaking, hidden, added, value, transport]) page.detail(section, MOST_EXAMPLES);
  for (const section of lines === Infinity ? filled : []) {
    page.show(section);
    page.detail(section, Infinity);
  }
  return filled;
}

function groupItem(group: ChangeGroup, { offers }: Report, paint: Paint): Item {
  const { impact, title, changes } = group;
  const tint = {
    breaking: paint.red,
    added: paint.green,
    value: paint.cyan,
    transport: paint.cyan,
    noise: paint.yellow,
  }[impact];
  const head = `${tint(printable(clipped(title, 200)))}, ${printable(describeContext(group))}`;
  const sample = printable(clipped(describeChange(changes[0], LONGEST_SAMPLE / 2 - 2), LONGEST_SAMPLE));
  const examples = changes.map((change) => {
    const place = `${location(change)} ${clipped(pathToSelector(change.path), 120)}`;
    return `  ${paint.dim(printable(place))}  ${printable(describeChange(change))}`.trimEnd();
  });
  const offer = offerText(offers?.get(group), 'on offer');
  return {
    line: (hasDetail) => (hasDetail || sample === '' ? head : `${head}  ${paint.dim(sample)}`),
    details: offer === undefined ? examples : [...examples, `  ${printable(offer)}`],
  };
}

function verdictText(verdict: Verdict, paint: Paint): string {
  const status = (fails(verdict) ? paint.red : paint.green)(verdict.status.padEnd(8));
  const detail = verdictDetail(verdict);
  return `${status} ${printable(verdict.path)}${detail && `  ${paint.dim(printable(detail))}`}`;
}

function warningItem(warning: FileWarning, { offers }: Report, paint: Paint): Item {
  const { file, kind, reason, selector, places } = warning;
  const facts = [
    selector + (places.length > 1 ? `, ${places.length} places` : ''),
    offerText(offers?.get(warning), 'proposed'),
  ];
  return {
    line: () =>
      `${printable(location({ file, ...places[0].range.start }))}: ${paint.yellow(`warning (${kind})`)}: ${printable(reason)}`,
    details: [paint.dim(`  ${printable(facts.filter(Boolean).join('; '))}`)],
  };
}

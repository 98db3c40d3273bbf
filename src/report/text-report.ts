import { createColors } from 'picocolors';
import type { ChangeGroup } from '../core/explain/change';
import type { Offer } from '../core/propose/plan';
import { fails, type Verdict } from '../project/check/verdict';
import { isSure } from '../project/deny-list/addition';
import type { FileSecret, FileWarning } from '../project/fixtures/reading';
import { describeChange, describeContext, describePlace, describeWhy } from './change-text';
import { describeRuleChange, reportOutline, type Section } from './outline';
import { type Block, type Item, Page, shownLines } from './page';
import {
  impactLines,
  location,
  offerText,
  type Report,
  secretAdvice,
  summaryLine,
  verdictDetail,
  verdictLine,
} from './report';
import { clipped, printable } from './safe-text';

// About what a terminal shows at full height, so that the verdict does not scroll away.
const PAGE_LINES = 68;
// Sections take their items in rounds, so that a long one leaves room for the others.
const FIRST_ITEMS = 3;
const MORE_ITEMS = 10;
// Warnings and notes are asides to the changes, and transport waits for the rest.
const ASIDE_ITEMS = 5;
// A wall of file names says nothing, so fixtures that the groups explain are listed only where there are few.
const MOST_EXPLAINED = 10;
// A sample shares its line with a title, and each of its two values gets half, less the arrow.
const LONGEST_SAMPLE = 90;
// Titles, rules and paths hold users' keys, which may be of any length.
const LONGEST_TITLE = 200;
const LONGEST_PATH = 120;

/** How many examples a group gets on the page: enough to show a pattern. */
export const MOST_EXAMPLES = 5;

const TINTS = { breaking: 'red', added: 'green', value: 'cyan', transport: 'cyan', noise: 'yellow' } as const;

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
  const { verdicts, explanation, warnings = [], secrets = [], next } = report;
  if (!verdicts && !explanation) {
    const items = [...secretItems(secrets, paint), ...warnings.map((warning) => warningItem(warning, report, paint))];
    const lines = items.flatMap(({ line, details = [] }) => [line, ...details]);
    return `${[...lines, ...(lines.length > 0 ? [''] : []), summaryLine(report)].join('\n')}\n`;
  }
  const tint = report.problems.length > 0 || report.fails ? paint.red : paint.green;
  const head = [paint.bold(tint(verdictLine(report))), ...impactLines(report)];
  // The page's headings say what it leaves out, so only a verbose report needs a note on that.
  const noted = verbose ? report : { ...report, explanation: explanation && { ...explanation, truncated: false } };
  const outline = reportOutline(noted, 'text');
  // Each heading, and the next command, takes a line and a blank one.
  const room = verbose ? Infinity : PAGE_LINES - head.length - 2 * (outline.length + 1);
  const page = new Page(
    outline,
    (section) => itemsOf(section, report, paint),
    room,
    () => 1,
  );
  if (verbose) {
    page.show(page.blocks);
    page.detail(page.blocks);
  } else shareOut(page);
  const paragraphs = [head, ...page.blocks.map((block) => blockLines(block, paint))];
  if (next !== undefined) paragraphs.push([printable(next)]);
  return `${paragraphs.map((lines) => lines.join('\n')).join('\n\n')}\n`;
}

/** What is urgent gets its room first, and is never dropped. */
function shareOut(page: Page): void {
  const urgent = page.blocks.filter(({ weight }) => weight === 'urgent');
  page.show(page.named('new secrets'), MORE_ITEMS, true);
  page.detail(page.named('new secrets'));
  page.show(urgent, Infinity, true);
  page.show(page.named('hidden', 'rules', 'added', 'fixtures', 'value', 'noise', 'transport', 'notes'), FIRST_ITEMS);
  page.show(page.named('added', 'hidden'));
  page.detail(urgent, 1);
  page.show(page.named('rules', 'fixtures', 'value', 'noise'), MORE_ITEMS);
  page.show(page.named('secrets'), FIRST_ITEMS);
  page.detail(page.named('secrets'));
  page.show(page.named('transport', 'warnings', 'notes'), ASIDE_ITEMS);
  page.show(page.named('explained').filter(({ items }) => items.length <= MOST_EXPLAINED));
  page.detail(page.named('hidden', 'added', 'value'), 1);
  page.show(page.named('rules', 'fixtures', 'value', 'noise', 'transport'));
  page.detail([...urgent, ...page.named('hidden', 'added', 'value', 'transport')], MOST_EXAMPLES);
}

function blockLines(block: Block, paint: Paint): string[] {
  const { heading, items, shown } = block;
  const share = shown.length > 0 ? `${shown.length} of ${items.length}` : items.length;
  const hint = shown.length < items.length ? paint.dim(` (${share}; --verbose lists all)`) : '';
  return [paint.bold(heading) + hint, ...shownLines(block).flatMap((lines) => lines.map((line) => `  ${line}`))];
}

function itemsOf({ kind, entries }: Section, report: Report, paint: Paint): Item[] {
  if (kind === 'groups') return entries.map((group) => groupItem(group, report, paint));
  if (kind === 'rules')
    return entries.map((rule) => ({ line: printable(clipped(describeRuleChange(rule), LONGEST_TITLE)) }));
  if (kind === 'verdicts') return entries.map((verdict) => ({ line: verdictText(verdict, paint) }));
  if (kind === 'secrets') return secretItems(entries, paint);
  if (kind === 'warnings') return entries.map((warning) => warningItem(warning, report, paint));
  if (kind === 'problems' || kind === 'files') return [];
  return entries.map(({ file, note }) => ({
    line: paint.dim(printable(file === undefined ? note : `${file}: ${note}`)),
  }));
}

function groupItem(group: ChangeGroup, { offers }: Report, paint: Paint): Item {
  const { impact, title, changes } = group;
  const why = describeWhy(group);
  const sample = printable(clipped(why ?? describeChange(changes[0], LONGEST_SAMPLE / 2 - 2), LONGEST_SAMPLE));
  const examples = changes.map((change) => {
    const place = `${location(change)} ${describePlace(change, LONGEST_PATH)}`;
    return `  ${paint.dim(printable(place))}  ${printable(describeChange(change))}`.trimEnd();
  });
  const offer = offerText(offers?.get(group), leadOf(offers?.get(group), 'on offer'));
  return {
    line: `${paint[TINTS[impact]](printable(clipped(title, LONGEST_TITLE)))}, ${printable(describeContext(group))}`,
    sample: sample && `  ${paint.dim(sample)}`,
    preface: why && `  ${printable(why)}`,
    details: offer === undefined ? examples : [...examples, `  ${printable(offer)}`],
  };
}

function verdictText(verdict: Verdict, paint: Paint): string {
  const status = (fails(verdict) ? paint.red : paint.green)(verdict.status.padEnd(8));
  const detail = verdictDetail(verdict);
  return `${status} ${printable(verdict.path)}${detail && `  ${paint.dim(printable(detail))}`}`;
}

function warningItem(warning: FileWarning, { offers }: Report, paint: Paint): Item {
  const { file, kind, reason, selector, sample, places } = warning;
  const facts = [
    selector + (sample ? `, as ${sample}` : '') + (places.length > 1 ? `, ${places.length} places` : ''),
    offerText(offers?.get(warning), leadOf(offers?.get(warning), 'proposed')),
  ];
  return {
    line: `${printable(location({ file, ...places[0].range.start }))}: ${paint.yellow(`warning (${kind})`)}: ${printable(reason)}`,
    details: [paint.dim(`  ${printable(facts.filter(Boolean).join('; '))}`)],
  };
}

/** The same advice is given once. */
function secretItems(secrets: readonly FileSecret[], paint: Paint): Item[] {
  const given = new Set<string>();
  return secrets.map((secret) => {
    const { file, reason, selector, places, isNew } = secret;
    const label = isNew ? paint.red('new (secret)') : paint.yellow('warning (secret)');
    const advice = secretAdvice(secret);
    const details = [paint.dim(`  ${printable(selector)}${places.length > 1 ? `, ${places.length} places` : ''}`)];
    if (!given.has(advice)) details.push(`  ${printable(advice)}`);
    given.add(advice);
    return {
      line: `${printable(location({ file, ...places[0].range.start }))}: ${label}: ${printable(reason)}`,
      details,
    };
  });
}

function leadOf(offer: Offer | undefined, usual: string): string {
  return offer?.proposals.every(isSure) === false ? 'your choice' : usual;
}

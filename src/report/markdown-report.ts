import type { ChangeGroup } from '../core/explain/change';
import type { Verdict } from '../project/check/verdict';
import type { FileSecret, FileWarning } from '../project/fixtures/reading';
import { describeChange, describeContext, describePlace, describeWhy } from './change-text';
import { describeRuleChange, reportOutline, type Section } from './outline';
import { type Block, type Item, Page, shownLines } from './page';
import { impactLines, location, offerText, type Report, secretAdvice, verdictDetail, verdictLine } from './report';
import { clipped, codeSpan } from './safe-text';

// A pull request's comment holds 65,536 characters. The rest is left for headings.
const ROOM_BYTES = 56_000;
// One long name or value must not use up the room of many items.
const LONGEST_SPAN = 300;
// A comment shows what a change looks like; the pull request's own diff has the rest.
const MOST_EXAMPLES = 3;
// What a list puts before a line at most: a line end, an indent and a dash.
const BULLET_BYTES = '\n  - '.length;
// One fault can make a problem of every file, so only this many go before the breaking changes.
const FIRST_PROBLEMS = 10;
// Each section gets this many items before any but an urgent one gets more.
const FIRST_ITEMS = 20;
// A folded section stops here, which leaves room for examples.
const MOST_FOLDED = 200;

/** A report for a job summary or a pull request's comment. All of users' text is in code spans. */
export function markdownReport(report: Report): string {
  const sizeOf = (line: string): number => Buffer.byteLength(line) + BULLET_BYTES;
  const page = new Page(reportOutline(report, 'markdown'), (section) => itemsOf(section, report), ROOM_BYTES, sizeOf);
  const { blocks } = page;
  page.show(page.named('problems', 'new secrets'), FIRST_PROBLEMS);
  page.show(blocks.filter(({ weight }) => weight === 'urgent'));
  page.show(blocks, FIRST_ITEMS);
  page.show(blocks.filter(({ weight }) => weight === 'open'));
  page.detail(blocks, 1);
  page.show(blocks, MOST_FOLDED);
  page.detail(blocks);
  const paragraphs = [
    `## Fixture Guard: ${verdictLine(report)}`,
    ...impactLines(report),
    ...blocks.map(blockText),
    report.next?.replace(/fixture-guard .*/s, code),
  ];
  return `${paragraphs.filter(Boolean).join('\n\n')}\n`;
}

function itemsOf({ kind, entries }: Section, report: Report): Item[] {
  if (kind === 'groups') return entries.map((group) => groupItem(group, report));
  if (kind === 'problems') return entries.map((each) => ({ line: `${code(location(each))} ${code(each.reason)}` }));
  if (kind === 'rules') return entries.map((change) => ({ line: code(describeRuleChange(change)) }));
  if (kind === 'verdicts') return entries.map(verdictItem);
  if (kind === 'warnings') return entries.map(warningItem);
  if (kind === 'secrets') return entries.map(secretItem);
  if (kind === 'files') return [];
  return entries.map(({ file, note }) => ({ line: file === undefined ? note : `${code(file)}: ${note}` }));
}

function groupItem(group: ChangeGroup, { offers }: Report): Item {
  const examples = group.changes.slice(0, MOST_EXAMPLES).map((change) => {
    const values = describeChange(change);
    return `${code(location(change))} ${code(describePlace(change))}${values && `: ${code(values)}`}`;
  });
  const offer = offerText(offers?.get(group), 'on offer');
  const why = describeWhy(group);
  return {
    line: `**${code(group.title)}**, ${describeContext(group, code)}`,
    preface: why && code(why),
    details: offer === undefined ? examples : [examples[0], code(offer)],
  };
}

function verdictItem(verdict: Verdict): Item {
  const detail = verdictDetail(verdict);
  return { line: `**${verdict.status}** ${code(verdict.path)}${detail && `: ${code(detail)}`}` };
}

function warningItem({ file, places, kind, selector, reason }: FileWarning): Item {
  return {
    line: `${code(location({ file, ...places[0].range.start }))} ${kind} at ${code(selector)}: ${code(reason)}`,
  };
}

function secretItem(secret: FileSecret): Item {
  const { file, places, selector, reason } = secret;
  return {
    line: `${code(location({ file, ...places[0].range.start }))} secret at ${code(selector)}: ${code(reason)}`,
    details: [code(secretAdvice(secret))],
  };
}

function code(text: string): string {
  return codeSpan(clipped(text, LONGEST_SPAN));
}

function blockText(block: Block): string {
  const { heading, weight, items, shown } = block;
  const rest = items.length > shown.length ? [[`… and ${items.length - shown.length} more`]] : [];
  const list = [...shownLines(block), ...rest].map((lines) => `- ${lines.join('\n  - ')}`).join('\n');
  if (weight !== 'folded') return `### ${heading}\n\n${list}`;
  return `<details><summary>${heading} (${items.length})</summary>\n\n${list}\n\n</details>`;
}

import { createColors } from 'picocolors';
import type { Operation } from '../core/diff/place';
import type { ChangeGroup, Explanation } from '../core/explain/change';
import { pathToSelector } from '../core/json/paths';
import { describeRule } from '../core/rules/rule';
import { fails, type Verdict } from '../project/check/verdict';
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
import { clipped, printable } from './safe-text';

const SHORT_LIST = 10;
const LONG_LIST = 50;

/** How a report is shown on a terminal. */
export interface TextOptions {
  readonly colour: boolean;
  /** Lists everything, the fold too. */
  readonly verbose: boolean;
}

type Paint = ReturnType<typeof createColors>;

/** A report for people, ending in its summary line. Problems are left to the caller, for standard error. */
export function textReport(report: Report, options: TextOptions): string {
  const writer = new TextWriter(createColors(options.colour), options.verbose);
  const { verdicts, explanation, warnings = [] } = report;
  const sections = [
    writer.verdicts(verdicts ?? []),
    ...(explanation ? writer.explanation(explanation) : []),
    writer.warnings(warnings, verdicts ? SHORT_LIST : Infinity),
    [summaryLine(report)],
  ];
  return `${sections.flatMap((lines) => (lines.length > 0 ? lines.join('\n') : [])).join('\n\n')}\n`;
}

class TextWriter {
  constructor(
    private readonly paint: Paint,
    private readonly verbose: boolean,
  ) {}

  verdicts(verdicts: readonly Verdict[]): string[] {
    const { paint } = this;
    const line = (verdict: Verdict): string => {
      const status = (fails(verdict) ? paint.red : paint.green)(verdict.status.padEnd(8));
      const detail = verdictDetail(verdict);
      return `${status} ${printable(verdict.path)}${detail && `  ${paint.dim(printable(detail))}`}`;
    };
    const notable = notableVerdicts(verdicts);
    const passing = notable.filter((verdict) => !fails(verdict));
    return [
      ...notable.filter(fails).map(line),
      ...this.some(passing, SHORT_LIST, (verdict) => [line(verdict)], 'with only noise'),
    ];
  }

  explanation(explanation: Explanation): string[][] {
    const { paint } = this;
    const { shown, folded, offers } = splitGroups(explanation);
    const examples = examplesPerGroup(shown);
    const fold = [
      paint.yellow(foldLine(folded)),
      ...(this.verbose ? folded.flatMap((group) => this.group(group, examples)) : []),
      ...this.some(offers, SHORT_LIST, (offer) => [`  on offer: ${printable(offer)}`], 'on offer'),
    ];
    const notes = explanationNotes(explanation).map(({ file, note }) =>
      printable(file === undefined ? note : `${location({ file })}: ${note}`),
    );
    return [
      shown.flatMap((group) => this.group(group, examples)),
      folded.length > 0 ? fold : [],
      this.some(notes, LONG_LIST, (note) => [paint.dim(note)], 'notes'),
    ];
  }

  warnings(warnings: readonly FileWarning[], most: number): string[] {
    const { paint } = this;
    const lines = ({ file, kind, reason, selector, places, rules }: FileWarning): string[] => [
      `${printable(location({ file, ...places[0].range.start }))}: ${paint.yellow(`warning (${kind})`)}: ${printable(reason)}`,
      paint.dim(
        printable(
          `  ${selector}${places.length > 1 ? `, ${places.length} places` : ''}; proposed: ${rules.map(describeRule).join(', ')}`,
        ),
      ),
    ];
    return this.some(warnings, most, lines, 'warnings');
  }

  private group(group: ChangeGroup, examples: number): string[] {
    const { paint } = this;
    const colours: Record<Operation, (text: string) => string> = {
      removed: paint.red,
      retyped: paint.red,
      added: paint.green,
      changed: paint.cyan,
      moved: paint.cyan,
    };
    const listed = this.verbose ? group.changes : group.changes.slice(0, examples);
    return [
      `${paint.bold(printable(location({ file: group.label })))} ${colours[group.op](group.op)}, ${describeReach(group)}`,
      ...listed.map((change) => {
        const place = `${location(change)} ${clipped(pathToSelector(change.path), 120)}`;
        return `  ${paint.dim(printable(place))}  ${printable(describeChange(change))}`;
      }),
      ...(group.likelyNoise ? [] : group.offer.map((rule) => `  on offer: ${printable(describeRule(rule))}`)),
    ];
  }

  private some<Item>(items: readonly Item[], most: number, lines: (item: Item) => string[], what: string): string[] {
    if (this.verbose || items.length <= most) return items.flatMap(lines);
    return [
      ...items.slice(0, most).flatMap(lines),
      this.paint.dim(`… and ${items.length - most} more ${what} (--verbose lists all)`),
    ];
  }
}

import { isatty } from 'node:tty';
import { InvalidArgumentError, Option } from 'commander';
import { version } from '../../package.json';
import { IMPACTS } from '../core/rules/rule';
import { pathFrom } from '../project/file-paths';
import { gitOf, ifGitAnswers, type Progress } from '../project/host';
import type { Workspace } from '../project/project';
import { type FromTop, githubReport } from '../report/annotations';
import { jsonReport, jsonText } from '../report/json-report';
import { markdownReport } from '../report/markdown-report';
import type { Report } from '../report/report';
import { printable } from '../report/safe-text';
import { sarifReport } from '../report/sarif-report';
import { textReport } from '../report/text-report';

/** Work that ends sooner would only flash its progress, and the eye follows no quicker redrawing. */
const QUIET_MS = 500;
const REDRAW_MS = 100;

let lastDrawn = 0;
let isDrawn = false;

/** Whether results get colour: only on a terminal, and never against NO_COLOR. */
export function wantsColour(): boolean {
  return isatty(process.stdout.fd) && !process.env.NO_COLOR && process.env.TERM !== 'dumb';
}

/** Writes a result to standard output. */
export function print(result: string | Uint8Array): void {
  clearStatus();
  process.stdout.write(result);
}

/** Writes a line that is not a result to standard error. It may hold users' text. */
export function tell(line: string): void {
  clearStatus();
  process.stderr.write(`${printable(line)}\n`);
}

/** Shows what is going on, in one line that the next output replaces; only on a terminal. */
export function showStatus(text: string): void {
  if (!process.stderr.isTTY || process.env.TERM === 'dumb') return;
  process.stderr.write(`\r\x1b[K${printable(text).slice(0, (process.stderr.columns || 80) - 1)}`);
  isDrawn = true;
  lastDrawn = performance.now();
}

/** Takes the status line away. */
export function clearStatus(): void {
  if (isDrawn) process.stderr.write('\r\x1b[K');
  isDrawn = false;
}

/** Progress for work that may turn out long; quick work shows none. */
export function progressOf(doing: string): Progress {
  return (done, total) => {
    const now = performance.now();
    if (now > QUIET_MS && now - lastDrawn > REDRAW_MS && total > 0)
      showStatus(`${doing} ${Math.floor((100 * done) / total)}%`);
  };
}

interface Setting {
  readonly verbose: boolean;
  readonly fromTop: FromTop;
}

const RENDERERS = {
  text: (report: Report, { verbose }: Setting): string => textReport(report, { colour: wantsColour(), verbose }),
  json: (report: Report): string => jsonText(jsonReport(report)),
  markdown: (report: Report): string => markdownReport(report),
  github: (report: Report, { fromTop }: Setting): string => githubReport(report, fromTop),
  sarif: (report: Report, { fromTop }: Setting): string => jsonText(sarifReport(report, version, fromTop)),
};

/** A format that any report can take. */
export type ReportFormat = keyof typeof RENDERERS;

/** Every such format. */
export const REPORT_FORMATS = Object.keys(RENDERERS) as readonly ReportFormat[];

/** The `--format` option. */
export function formatOption(choices: readonly string[]): Option {
  return new Option('--format <format>', 'how to print the result').choices(choices).default('text');
}

/** An option that takes a list of impacts. `none` is no impact, and so names an empty list. */
export function impactsOption(flag: string, description: string): Option {
  return listOption(`${flag} <impacts>`, description, [...IMPACTS, 'none']);
}

/** An option that takes some of these words, with commas between them. It may be given several times. */
export function listOption(flags: string, description: string, choices: readonly string[]): Option {
  return new Option(flags, `${description}: ${choices.join(', ')}`).argParser((text, earlier?: string[]) => {
    const words = text.split(',').map((word) => word.trim());
    if (!words.every((word) => choices.includes(word)))
      throw new InvalidArgumentError(`Give some of ${choices.join(', ')}, with commas between them.`);
    return [...(earlier ?? []), ...words];
  });
}

/** Prints a report. */
export function printReport(workspace: Workspace, report: Report, format: ReportFormat, verbose = false): void {
  let top: string | undefined;
  const fromTop = (name: string): string => {
    top ??= ifGitAnswers(() => gitOf(workspace.host).locate(workspace.folder).top) ?? workspace.folder;
    return pathFrom(top, workspace.resolve(name));
  };
  print(RENDERERS[format](report, { verbose, fromTop }));
}

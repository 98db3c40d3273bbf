import { Option } from 'commander';
import { version } from '../../package.json';
import { githubReport } from '../report/github-report';
import { jsonReport, jsonText } from '../report/json-report';
import { markdownReport } from '../report/markdown-report';
import type { Report } from '../report/report';
import { sarifReport } from '../report/sarif-report';
import { textReport } from '../report/text-report';
import { print, wantsColour } from './terminal';

const RENDERERS = {
  text: (report: Report, verbose: boolean): string => textReport(report, { colour: wantsColour(), verbose }),
  json: (report: Report): string => jsonText(jsonReport(report)),
  markdown: markdownReport,
  github: githubReport,
  sarif: (report: Report): string => jsonText(sarifReport(report, version)),
};

/** A format that any report can take. */
export type ReportFormat = keyof typeof RENDERERS;

/** Every such format. */
export const REPORT_FORMATS = Object.keys(RENDERERS) as readonly ReportFormat[];

/** The `--format` option. */
export function formatOption(choices: readonly string[]): Option {
  return new Option('--format <format>', 'how to print the result').choices(choices).default('text');
}

/** Prints a report. */
export function printReport(report: Report, format: ReportFormat, verbose = false): void {
  print(RENDERERS[format](report, verbose));
}

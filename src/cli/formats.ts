import { InvalidArgumentError, Option } from 'commander';
import { version } from '../../package.json';
import { type Impact, IMPACTS } from '../core/rules/rule';
import { pathFrom } from '../project/file-paths';
import { gitOf, ifGitAnswers } from '../project/host';
import type { Workspace } from '../project/project';
import { type FromTop, githubReport } from '../report/annotations';
import { jsonReport, jsonText } from '../report/json-report';
import { markdownReport } from '../report/markdown-report';
import type { Report } from '../report/report';
import { sarifReport } from '../report/sarif-report';
import { textReport } from '../report/text-report';
import { print, wantsColour } from './terminal';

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

/** An option that takes a list of impacts. */
export function impactsOption(flag: string, description: string): Option {
  return new Option(`${flag} <impacts>`, `${description}: ${IMPACTS.join(', ')}`).argParser(
    (text, earlier?: Impact[]) => [
      ...(earlier ?? []),
      ...text.split(',').map((word) => {
        const impact = IMPACTS.find((each) => each === word.trim());
        if (!impact) throw new InvalidArgumentError(`Give some of ${IMPACTS.join(', ')}, with commas between them.`);
        return impact;
      }),
    ],
  );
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

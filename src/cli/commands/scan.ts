import type { Command } from 'commander';
import { readDocument } from '../../core/json/read';
import { View } from '../../core/rules/view';
import { type FileWarning, scanSelection, warningsOf } from '../../project/check/warnings';
import { proposeRules } from '../../project/deny-list/propose';
import { selectFiles } from '../../project/fixtures/selection';
import { STANDARD_INPUT } from '../../project/host';
import { withFile } from '../../project/problem';
import type { Workspace } from '../../project/workspace';
import { applyAdditions } from '../additions';
import { finish, named, UsageError, workspaceOf } from '../context';
import { formatOption, printReport, REPORT_FORMATS, type ReportFormat } from '../formats';
import { inputFile } from '../input-file';
import { progressOf } from '../terminal';

interface Options {
  readonly format: ReportFormat;
  readonly apply?: boolean;
  readonly lines?: boolean;
}

/** `scan`: the fields that are likely to move and have no rule. */
export function addScan(program: Command): void {
  program
    .command('scan')
    .description('warn about fields that will move at the next recording, and propose rules')
    .argument('[paths...]', 'only these files and folders; a file need not be a fixture; - is stdin')
    .option('--apply', 'add the proposed rules to the deny-list')
    .option('--lines', 'read stdin as JSON Lines')
    .addOption(formatOption(REPORT_FORMATS))
    .action(scan);
}

function scan(paths: string[], { format, apply, lines }: Options, command: Command): void {
  const workspace = workspaceOf(command);
  if (paths.includes(STANDARD_INPUT)) {
    if (apply || paths.length > 1) throw new UsageError('standard input is scanned alone, and without --apply');
    printReport({ warnings: scanStandardInput(workspace, lines), problems: [] }, format);
    return;
  }
  const selection = selectFiles(workspace, paths);
  const { warnings, problems: unread } = scanSelection(workspace, selection, progressOf('Scanning'));
  const problems = [...selection.problems, ...selection.unmatched, ...unread];
  printReport({ warnings, problems: named(workspace, problems) }, format);
  finish(workspace, problems);
  // Rules are judged against every fixture, so none are written while some cannot be read.
  if (!apply || problems.length > 0) return;
  for (const part of selection.parts.filter(({ paths: files }) => files.length > 0)) {
    applyAdditions(workspace, part.project, proposeRules(part, progressOf('Proposing rules')));
  }
}

function scanStandardInput(workspace: Workspace, asLines: boolean | undefined): FileWarning[] {
  const input = inputFile(workspace, STANDARD_INPUT, asLines);
  const { file, lines } = input;
  return withFile(file, () =>
    warningsOf(file, new View(readDocument(workspace.host.read(file), { lines }), input.rules())),
  );
}

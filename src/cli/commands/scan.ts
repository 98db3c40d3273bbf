import type { Command } from 'commander';
import { scanSelection } from '../../project/check/check';
import { sideOf } from '../../project/compare/versions';
import { offersForOneView, offersForWarnings } from '../../project/deny-list/offers';
import { proposeRules } from '../../project/deny-list/propose';
import { warningsOf } from '../../project/fixtures/reading';
import { selectFiles } from '../../project/fixtures/selection';
import { STANDARD_INPUT } from '../../project/host';
import { type FormatFlags, ruledInput, withFormatFlags } from '../arguments';
import { applyAdditions, finish, named, UsageError, workspaceOf } from '../context';
import { formatOption, printReport, progressOf, REPORT_FORMATS, type ReportFormat } from '../output';

interface Options extends FormatFlags {
  readonly format: ReportFormat;
  readonly apply?: boolean;
}

/** `scan`: the fields that are likely to move and have no rule. */
export function addScan(program: Command): void {
  withFormatFlags(program.command('scan'), 'stdin')
    .description('warn about fields that will move at the next recording, and propose rules')
    .argument('[paths...]', 'only these files and folders; a file need not be a fixture; - is stdin')
    .option('--apply', 'add the proposed rules to the deny-list')
    .addOption(formatOption(REPORT_FORMATS))
    .action(scan);
}

function scan(paths: string[], { format, apply, ...flags }: Options, command: Command): void {
  const workspace = workspaceOf(command);
  if (paths.includes(STANDARD_INPUT)) {
    if (apply || paths.length > 1) throw new UsageError('standard input is scanned alone, and without --apply');
    const view = sideOf(ruledInput(workspace, STANDARD_INPUT, flags))();
    const warnings = warningsOf(STANDARD_INPUT, view);
    printReport(workspace, { warnings, offers: offersForOneView(view, warnings), problems: [] }, format);
    return;
  }
  const selection = selectFiles(workspace, paths);
  const { warnings, problems: unread } = scanSelection(workspace, selection, progressOf('Scanning'));
  const problems = [...selection.problems, ...selection.unmatched, ...unread];
  printReport(
    workspace,
    {
      warnings,
      offers: offersForWarnings(workspace, selection.parts, warnings, progressOf('Proposing rules')),
      problems: named(workspace, problems),
    },
    format,
  );
  finish(workspace, problems);
  // Rules are judged against every fixture, so none are written while some cannot be read.
  if (!apply || problems.length > 0) return;
  for (const part of selection.parts.filter(({ paths: files }) => files.length > 0)) {
    applyAdditions(workspace, part.project, proposeRules(part, progressOf('Proposing rules')));
  }
}

import type { Command } from 'commander';
import type { Proposal } from '../../core/propose/plan';
import { checkPart, lockProblemOf, scanSelection } from '../../project/check/check';
import { Comparer } from '../../project/check/comparer';
import { sideOf } from '../../project/compare/versions';
import { type Addition, describeAddition, isSure, sureAmong } from '../../project/deny-list/addition';
import { offersForOneView, offersForScan } from '../../project/deny-list/offers';
import { proposeRules } from '../../project/deny-list/propose';
import { secretsOf, warningsOf } from '../../project/fixtures/reading';
import { type Selected, selectFiles, wholeOf } from '../../project/fixtures/selection';
import { STANDARD_INPUT } from '../../project/host';
import type { Workspace } from '../../project/project';
import { jsonReport, jsonText, proposalJson } from '../../report/json-report';
import { printable } from '../../report/safe-text';
import { type FormatFlags, ruledInput, withFormatFlags } from '../arguments';
import { additionLine, applyAndTell, DOUBTFUL_HEADING, finish, named, UsageError, workspaceOf } from '../context';
import { formatOption, print, printReport, progressOf, REPORT_FORMATS, type ReportFormat, tell } from '../output';

interface Options extends FormatFlags {
  readonly format: ReportFormat;
  readonly apply?: boolean;
}

/** `scan`: the fields that are likely to move and have no rule. */
export function addScan(program: Command): void {
  withFormatFlags(program.command('scan'), 'stdin')
    .description('warn about credentials, and about fields that will move at the next recording; propose rules')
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
    printReport(
      workspace,
      { warnings, secrets: secretsOf(STANDARD_INPUT, view), offers: offersForOneView(view, warnings), problems: [] },
      format,
    );
    return;
  }
  const selection = selectFiles(workspace, paths);
  const { warnings, secrets, problems: unread } = scanSelection(workspace, selection, progressOf('Scanning'));
  const problems = [...selection.problems, ...selection.unmatched, ...unread];
  const comparer = presentChanges(workspace, selection.parts);
  const { offers, unwarned } = offersForScan(
    workspace,
    selection.parts,
    warnings,
    progressOf('Proposing rules'),
    comparer,
  );
  const report = { warnings, secrets, offers, problems: named(workspace, problems) };
  if (format === 'json') print(jsonText({ ...jsonReport(report), proposals: unwarned.map(proposalJson) }));
  else printReport(workspace, report, format);
  if (format === 'text')
    print(
      proposalsText(
        [...offers.values()].flatMap(({ proposals }) => proposals),
        unwarned,
      ),
    );
  finish(workspace, problems);
  // Rules are judged against every fixture, so none are written while some cannot be read.
  if (!apply || problems.length > 0) return;
  for (const part of selection.parts.filter(({ paths: files }) => files.length > 0)) {
    const proposed = proposeRules(part, progressOf('Proposing rules'));
    const harmful = new Set<Addition>(
      comparer.harmfulAmong(
        part.project,
        proposed.filter((each) => 'rule' in each),
      ),
    );
    const additions = sureAmong(proposed.filter((each) => !harmful.has(each)));
    applyAndTell(workspace, part.project, { additions, narrowings: [] });
    for (const each of harmful) tell(`Left out, since it would hide a listed change: ${describeAddition(each)}`);
    for (const each of proposed.filter((one) => !isSure(one))) tell(`Left to you: ${additionLine(each)}`);
  }
}

/** A rule reaches every fixture of its project, so all of their changes have a say. */
function presentChanges(workspace: Workspace, parts: readonly Selected[]): Comparer {
  const comparer = new Comparer(true, { examples: 1 });
  for (const { project } of parts)
    if (!lockProblemOf(project) && project.lock)
      checkPart(workspace, wholeOf(project), { comparer, progress: progressOf('Comparing') });
  return comparer;
}

/** Each warning names its rules. What they rest on is said once, below them all. */
function proposalsText(offered: readonly Proposal[], unwarned: readonly Proposal[]): string {
  const sections = [
    ['What the proposed rules rest on:', offered.filter((each) => isSure(each) && each.evidence !== undefined)],
    ["Proposed from earlier recordings in git's history, with no warning:", unwarned.filter(isSure)],
    [DOUBTFUL_HEADING, [...offered, ...unwarned].filter((each) => !isSure(each))],
  ] as const;
  return sections
    .filter(([, proposals]) => proposals.length > 0)
    .map(([heading, proposals]) => {
      const lines = [...new Set(proposals)].map((each) => `  ${printable(additionLine(each))}\n`);
      return `\n${heading}\n${lines.join('')}`;
    })
    .join('');
}

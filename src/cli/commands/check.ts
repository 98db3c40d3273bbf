import type { Command } from 'commander';
import type { ChangeGroup } from '../../core/explain/change';
import type { Offer } from '../../core/propose/plan';
import type { Impact } from '../../core/rules/rule';
import { checkSelection } from '../../project/check/check';
import { Comparer } from '../../project/check/comparer';
import { fails } from '../../project/check/verdict';
import { offersForWarnings } from '../../project/deny-list/offers';
import type { FileWarning } from '../../project/fixtures/reading';
import { selectFixtures } from '../../project/fixtures/selection';
import { Snapshot } from '../../project/git/snapshot';
import { logRecord } from '../../project/log/run-log';
import { Workspace } from '../../project/project';
import { canRestore } from '../../project/restore/restore';
import { hasNewSecret, NEXT_AFTER_SECRET, nextAfterCheck } from '../../report/report';
import { MOST_EXAMPLES } from '../../report/text-report';
import { namesOnlyFiles } from '../arguments';
import { finish, logWriter, named, tellNotes, workspaceOf } from '../context';
import {
  formatOption,
  impactsOption,
  printReport,
  progressOf,
  REPORT_FORMATS,
  type ReportFormat,
  tell,
} from '../output';

interface Options {
  readonly format: ReportFormat;
  readonly failOn?: readonly Impact[];
  readonly staged?: boolean;
  readonly strict?: boolean;
  readonly verbose?: boolean;
  readonly log?: string;
}

/** `check`: every fixture against the lock. */
export function addCheck(program: Command): void {
  program
    .command('check')
    .description('compare fixtures with the lock, and explain what changed')
    .argument('[paths...]', 'only these files and folders')
    .addOption(impactsOption('--fail-on', 'fail only on changes with these impacts'))
    .option('--staged', "check git's index: the fixtures, the deny-list and the lock as they would be committed")
    .option('--strict', 'fail on warnings too, and where nothing is guarded yet')
    .option('--log <file>', 'append this run to a log, for "stats"')
    .option('--verbose', 'list every change and warning')
    .addOption(formatOption(REPORT_FORMATS))
    .action(check);
}

function check(
  paths: string[],
  { format, failOn, staged, strict, verbose: asked, log }: Options,
  command: Command,
): void {
  const onDisk = workspaceOf(command);
  const appendLog = logWriter(onDisk, log, 'check');
  const workspace = staged
    ? new Workspace(new Snapshot(onDisk.host, onDisk.folder), onDisk.folder, onDisk.config)
    : onDisk;
  const selection = selectFixtures(workspace, paths);
  const verbose = asked === true || namesOnlyFiles(workspace, paths);
  // Offers are checked against every fixture, which the page that most runs print has no need of.
  const withOffers = format === 'json' || format === 'markdown' || verbose;
  const isPage = format === 'text' && !verbose;
  const comparer = new Comparer(withOffers, isPage ? { examples: MOST_EXAMPLES } : {});
  const result = checkSelection(workspace, selection, {
    warnings: true,
    comparer,
    failOn,
    progress: progressOf('Checking'),
  });
  const { verdicts } = result;
  const problems = [...result.problems, ...selection.unmatched, ...verdicts.flatMap(({ problem }) => problem ?? [])];
  const warnings = verdicts.flatMap((verdict) => verdict.warnings);
  const secrets = verdicts.flatMap((verdict) => verdict.secrets ?? []);
  const failed =
    verdicts.some(fails) ||
    hasNewSecret({ secrets }) ||
    (strict === true && (warnings.length + secrets.length > 0 || verdicts.some(({ firstRun }) => firstRun)));
  const offers = new Map<ChangeGroup | FileWarning, Offer>([
    ...comparer.offers(progressOf('Checking the rules')),
    ...(withOffers && format !== 'markdown'
      ? offersForWarnings(workspace, selection.parts, warnings, progressOf('Proposing rules'), comparer)
      : []),
  ]);
  const report = {
    verdicts,
    explanation: comparer.explanation,
    warnings,
    secrets,
    offers,
    problems: named(workspace, problems),
    fails: failed,
  };
  const next = hasNewSecret(report)
    ? NEXT_AFTER_SECRET
    : staged && failed && problems.length === 0
      ? 'Accept what is intended, and stage the lock with it: fixture-guard accept'
      : nextAfterCheck(report, () => !staged && canRestore(workspace, verdicts));
  tellNotes(workspace, selection.notes);
  finish(workspace, problems, failed);
  printReport(workspace, { ...report, next }, format, verbose);
  if (
    next !== undefined &&
    format !== 'text' &&
    format !== 'markdown' &&
    (failed || verdicts.some(({ firstRun }) => firstRun))
  )
    tell(next);
  appendLog(verdicts.map(logRecord));
}

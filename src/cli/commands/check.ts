import type { Command } from 'commander';
import { Explainer } from '../../core/explain/explainer';
import { checkSelection } from '../../project/check/check';
import { fails, type Verdict } from '../../project/check/verdict';
import { selectFixtures } from '../../project/fixtures/selection';
import { logRecord } from '../../project/log/run-log';
import { appendLog, finish, named, workspaceOf } from '../context';
import { formatOption, printReport, REPORT_FORMATS, type ReportFormat } from '../formats';
import { progressOf, tell } from '../terminal';

interface Options {
  readonly format: ReportFormat;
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
    .option('--strict', 'fail on warnings too')
    .option('--log <file>', 'append this run to a log, for "stats"')
    .option('--verbose', 'list every change and warning')
    .addOption(formatOption(REPORT_FORMATS))
    .action(check);
}

function check(paths: string[], options: Options, command: Command): void {
  const workspace = workspaceOf(command);
  const selection = selectFixtures(workspace, paths);
  const explainer = new Explainer();
  const result = checkSelection(workspace, selection, { warnings: true, explainer, progress: progressOf('Checking') });
  const { verdicts } = result;
  const problems = [...result.problems, ...selection.unmatched, ...verdicts.flatMap(({ problem }) => problem ?? [])];
  const warnings = verdicts.flatMap((verdict) => verdict.warnings);
  const hint = nextStep(verdicts);
  if (hint !== undefined && problems.length === 0) tell(hint);
  finish(workspace, problems, verdicts.some(fails) || (options.strict === true && warnings.length > 0));
  printReport(
    { verdicts, explanation: explainer.finish(), warnings, problems: named(workspace, problems) },
    options.format,
    options.verbose,
  );
  if (options.log !== undefined) appendLog(workspace, options.log, 'check', verdicts.map(logRecord));
}

function nextStep(verdicts: readonly Verdict[]): string | undefined {
  if (verdicts.some(fails))
    return 'Some fixtures differ from the lock. If that is intended, run "fixture-guard accept".';
  return verdicts.some(({ firstRun }) => firstRun)
    ? 'Nothing is guarded yet. Run "fixture-guard init" to start.'
    : undefined;
}

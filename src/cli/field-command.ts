import type { Command } from 'commander';
import { applyEdit } from '../project/deny-list/add-rules';
import { previewLines, previewOf } from '../project/deny-list/preview';
import type { FieldChoice, RuleEdit } from '../project/deny-list/rule-edit';
import { selectFixtures } from '../project/fixtures/selection';
import type { Progress } from '../project/host';
import type { Project, Workspace } from '../project/project';
import { printable } from '../report/safe-text';
import { finish, tellIfUnguarded, UsageError, workspaceOf } from './context';
import { print, progressOf, tell } from './output';

type PlanEdit = (workspace: Workspace, project: Project, choice: FieldChoice, progress?: Progress) => RuleEdit;

interface Options {
  readonly in?: readonly string[];
  readonly dryRun?: boolean;
}

/** Adds a command that takes a person's word on some fields: it says all that follows, and then writes it. */
export function addFieldCommand(program: Command, name: string, description: string, plan: PlanEdit): void {
  program
    .command(name)
    .description(description)
    .argument('<selectors...>', 'as reports print them, or the bare names of members')
    .option('--in <paths...>', 'only in these files and folders')
    .option('--dry-run', 'say what it would do, and write nothing')
    .action((selectors: string[], options: Options, command: Command) =>
      carryOut(workspaceOf(command), selectors, options, plan),
    );
}

function carryOut(workspace: Workspace, selectors: string[], options: Options, plan: PlanEdit): void {
  const { parts, problems, unmatched } = selectFixtures(workspace, options.in);
  finish(workspace, [...problems, ...unmatched]);
  if (problems.length + unmatched.length > 0) return;
  const editsFor = (project: Project, choice: FieldChoice): RuleEdit =>
    plan(workspace, project, choice, progressOf('Trying rules'));
  // Among nested projects, each takes the selectors that find something in it.
  const planned = parts.map(({ project, paths: own }) => {
    const paths = options.in && own;
    const edit = editsFor(project, { selectors, paths });
    const found = selectors.filter((selector) => !edit.unmatched?.includes(selector));
    const isPartial = found.length > 0 && found.length < selectors.length;
    return { project, found, edit: isPartial ? editsFor(project, { selectors: found, paths }) : edit };
  });
  const lost = selectors.filter((selector) => !planned.some(({ found }) => found.includes(selector)));
  if (lost.length > 0) throw new UsageError(`no fixture has a field at ${lost.join(', ')}; nothing was written`);
  const edits = planned.filter(({ found }) => found.length > 0);
  const refused = edits.find(({ edit }) => edit.whyNot !== undefined && !edit.isDone);
  if (refused) throw new UsageError(`${refused.edit.whyNot ?? ''}; nothing was written`);
  for (const { project, edit } of edits) {
    const preview = previewOf(workspace, project, edit, progressOf('Trying rules'));
    print(`${previewLines(preview).map(printable).join('\n')}\n`);
    if (preview.added.length + preview.narrowed.length === 0) continue;
    if (options.dryRun) tell('Nothing was written.');
    else {
      applyEdit(workspace, project, edit, progressOf('Refreshing the lock'));
      tell(`Wrote ${workspace.nameOf(project.denyListFile)}.`);
      tellIfUnguarded(project);
    }
  }
}

import type { Command } from 'commander';
import { CAUSES } from '../../core/explain/impact/causes';
import { IMPACTS } from '../../core/rules/rule';
import { counted } from '../../core/text/tokens';
import { type AcceptOptions, acceptSelection } from '../../project/check/accept';
import { selectFixtures } from '../../project/fixtures/selection';
import { printable } from '../../report/safe-text';
import { finish, tellNotes, workspaceOf } from '../context';
import { listOption, print, progressOf, tell } from '../output';

/** `accept`: stores fingerprints in the lock. */
export function addAccept(program: Command): void {
  program
    .command('accept')
    .description('store the fingerprints of fixtures that differ, and drop missing ones')
    .argument('[paths...]', 'only these files and folders')
    .addOption(
      listOption(
        '--only <kinds>',
        'accept just the fixtures whose changes are all noise, or have these impacts or causes',
        [...IMPACTS, ...Object.keys(CAUSES)],
      ),
    )
    .action(accept);
}

function accept(paths: string[], { only }: Pick<AcceptOptions, 'only'>, command: Command): void {
  const workspace = workspaceOf(command);
  const selection = selectFixtures(workspace, paths);
  const { accepted, left, repaired, followed, problems } = acceptSelection(workspace, selection, {
    only,
    progress: progressOf('Accepting'),
  });
  for (const lock of repaired) tell(`Repaired the merge conflict in ${workspace.nameOf(lock)}.`);
  for (const denyList of followed) tell(`The overrides in ${workspace.nameOf(denyList)} now name the new paths.`);
  tellNotes(workspace, selection.notes);
  finish(workspace, problems);
  const lines = accepted.map(
    ({ status, path }) => `${status === 'missing' ? 'dropped ' : 'accepted'} ${printable(path)}\n`,
  );
  print(`${lines.join('')}${counted(accepted.length, 'fixture')} accepted\n`);
  if (left.length > 0) tell(`That leaves ${counted(left.length, 'fixture')} to look at: fixture-guard check`);
}

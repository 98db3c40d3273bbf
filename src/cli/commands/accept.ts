import type { Command } from 'commander';
import { counted } from '../../core/text/counted';
import { acceptSelection } from '../../project/check/accept';
import { selectFixtures } from '../../project/fixtures/selection';
import { printable } from '../../report/safe-text';
import { finish, workspaceOf } from '../context';
import { print, progressOf, tell } from '../terminal';

/** `accept`: stores fingerprints in the lock. */
export function addAccept(program: Command): void {
  program
    .command('accept')
    .description('store the fingerprints of fixtures that differ, and drop missing ones')
    .argument('[paths...]', 'only these files and folders')
    .action(accept);
}

function accept(paths: string[], _options: object, command: Command): void {
  const workspace = workspaceOf(command);
  const { accepted, repaired, problems } = acceptSelection(workspace, selectFixtures(workspace, paths), {
    progress: progressOf('Accepting'),
  });
  for (const lock of repaired) tell(`Repaired the merge conflict in ${workspace.nameOf(lock)}.`);
  finish(workspace, problems);
  const lines = accepted.map(
    ({ status, path }) => `${status === 'missing' ? 'dropped ' : 'accepted'} ${printable(path)}\n`,
  );
  print(`${lines.join('')}${counted(accepted.length, 'fixture')} accepted\n`);
}

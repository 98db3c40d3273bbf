import type { Command } from 'commander';
import { counted } from '../../core/text/tokens';
import { selectFixtures } from '../../project/fixtures/selection';
import { restoreSelection } from '../../project/restore/restore';
import { printable } from '../../report/safe-text';
import { finish, tellNotes, workspaceOf } from '../context';
import { print, progressOf, tell } from '../output';
import { undoLast } from '../undo';

/** `restore`: git's version back in the place of each fixture in which only noise moved. */
export function addRestore(program: Command): void {
  program
    .command('restore')
    .description("put git's version back where only noise moved")
    .argument('[paths...]', 'only these files and folders')
    .option('--undo', 'return the bytes that the last restore replaced')
    .action(restore);
}

function restore(paths: string[], { undo }: { readonly undo?: boolean }, command: Command): void {
  const workspace = workspaceOf(command);
  if (undo) {
    undoLast(workspace, 'restore', paths);
    return;
  }
  const { restored, notes, problems } = restoreSelection(
    workspace,
    selectFixtures(workspace, paths),
    undefined,
    progressOf('Checking'),
  );
  tellNotes(workspace, notes);
  finish(workspace, problems);
  print(
    `${restored.map((name) => `restored ${printable(name)}\n`).join('')}${counted(restored.length, 'fixture')} restored\n`,
  );
  if (restored.length > 0) tell('To take this back: fixture-guard restore --undo');
}

import type { Command } from 'commander';
import { counted } from '../../core/text/tokens';
import { selectFiles } from '../../project/fixtures/selection';
import { scrubSelection } from '../../project/secrets/scrub';
import { printable } from '../../report/safe-text';
import { finish, tellNotes, workspaceOf } from '../context';
import { print, progressOf, tell } from '../output';
import { undoLast } from '../undo';

/** `scrub`: a placeholder in the place of each credential. */
export function addScrub(program: Command): void {
  program
    .command('scrub')
    .description('put a placeholder for each credential, however the recorder packed it')
    .argument('[paths...]', 'only these files and folders; a file need not be a fixture')
    .option('--undo', 'return the bytes that the last scrub replaced')
    .action(scrub);
}

function scrub(paths: string[], { undo }: { readonly undo?: boolean }, command: Command): void {
  const workspace = workspaceOf(command);
  if (undo) {
    undoLast(workspace, 'scrub', paths);
    return;
  }
  const result = scrubSelection(workspace, selectFiles(workspace, paths), progressOf('Scrubbing'));
  const { scrubbed, count, filters, notes, problems, canUndo } = result;
  const lines = scrubbed.map((file) => `scrubbed ${printable(file.name)} (${counted(file.count, 'secret')})\n`);
  print(`${lines.join('')}${counted(count, 'secret')} scrubbed in ${counted(scrubbed.length, 'file')}\n`);
  tellNotes(workspace, notes);
  finish(workspace, problems);
  if (scrubbed.length === 0) return;
  tell("Stage the files again, and revoke each secret that was ever pushed: git's history keeps it.");
  for (const filter of filters) tell(`Filter at the source, ${filter}`);
  tell(canUndo ? 'To take this back: fixture-guard scrub --undo' : 'Outside a git repository, this cannot be undone.');
}

import { counted } from '../core/text/tokens';
import type { Workspace } from '../project/project';
import { type Rewrite, UndoStore } from '../project/restore/undo-store';
import { printable } from '../report/safe-text';
import { UsageError } from './context';
import { print } from './output';

/** `--undo`: returns the bytes that a command's last run replaced. */
export function undoLast(workspace: Workspace, command: Rewrite, paths: readonly string[]): void {
  if (paths.length > 0) throw new UsageError(`--undo takes back the whole of the last ${command}, and takes no path`);
  const files = new UndoStore(workspace, command).undo();
  const lines = files.map((file) => `returned ${printable(workspace.nameOf(file))}\n`);
  print(`${lines.join('')}${counted(files.length, 'file')} returned\n`);
}

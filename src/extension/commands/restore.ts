import * as vscode from 'vscode';
import { counted } from '../../core/text/words';
import { log, mention, Refusal, tell, tellProblems, withProgress } from '../messages';
import { openFolders } from '../worker-thread';
import { fileOf, folderOf, type Parts, type Target } from './target';
import { saveBeforeWriting } from './unsaved-work';

/** Puts git's version back where only noise moved: in a row's fixtures, in one that is named, or in all. */
export async function restore(parts: Parts, target: Target): Promise<void> {
  if (openFolders().length === 0) throw new Refusal('Open a folder first.');
  const file = target && fileOf(parts, target);
  const fixtures = (target instanceof vscode.Uri ? undefined : target?.fixtures) ?? {
    files: file === undefined ? undefined : [file],
  };
  await saveBeforeWriting(parts, fixtures.files ?? openFolders(), () => restore(parts, target));
  const { restored, notes, problems, folders } = await withProgress('Restoring', (options) =>
    parts.worker.run('restore', fixtures, options),
  );
  parts.watch.refresh();
  await parts.openFiles.settled();
  tellProblems(problems);
  const warnings = notes.map(({ file: noted, reason }) => `${vscode.workspace.asRelativePath(noted)}: ${reason}.`);
  for (const warning of warnings) log.warn(warning);
  if (warnings.length > 0)
    tell(warnings[0], warnings.length > 1 ? { 'Show All': () => log.show() } : {}, vscode.window.showWarningMessage);
  if (restored.length > 0)
    tell(`Restored ${counted(restored.length, 'fixture')}.`, { Undo: () => undo(parts, folders) });
  else if (problems.length + notes.length === 0)
    tell('There is no fixture to put back: none differs from git by noise alone.');
}

/** Returns the bytes that the last restore replaced. */
export async function undoRestore(parts: Parts, target: Target): Promise<void> {
  await undo(parts, [await folderOf(parts, target)]);
}

async function undo({ worker, watch }: Parts, folders: readonly string[]): Promise<void> {
  const count = await worker.run('undoRestore', folders);
  watch.refresh();
  mention(`Returned ${counted(count, 'file')}.`);
}

import { counted } from '../../core/text/tokens';
import type { Rewrite } from '../../project/restore/undo-store';
import { mention, Refusal, requireTrust, tell, tellNotes, tellProblems } from '../messages';
import { openFolders } from '../worker-thread';
import { afterWriting, fileOf, folderOf, type Parts, rowOf, runTask, type Target } from './target';
import { saveBeforeWriting } from './unsaved-work';

/** Puts git's version back where only noise moved: in a row's fixtures, in one that is named, or in all. */
export async function restore(parts: Parts, target: Target): Promise<void> {
  if (openFolders().length === 0) throw new Refusal('Open a folder first.');
  requireTrust('there is no version to put back');
  const file = target && fileOf(parts, target);
  const fixtures = rowOf(target)?.fixtures ?? { files: file === undefined ? undefined : [file] };
  await saveBeforeWriting(parts, fixtures.files ?? openFolders(), () => restore(parts, target));
  const { restored, notes, problems, folders } = await runTask(parts, 'Restoring', 'restore', fixtures);
  await afterWriting(parts);
  tellProblems(problems);
  tellNotes(notes);
  if (restored.length > 0)
    tell(`Restored ${counted(restored.length, 'fixture')}.`, { Undo: () => undo(parts, 'restore', folders) });
  else if (problems.length + notes.length === 0)
    tell('There is no fixture to put back: none differs from git by noise alone.');
}

/** Returns the bytes that a command's last run replaced: in some folders, or in the one that is meant. */
export async function undo(parts: Parts, command: Rewrite, folders?: readonly string[]): Promise<void> {
  const { worker, watch } = parts;
  const count = await worker.run('undo', { command, folders: folders ?? [await folderOf(parts, undefined)] });
  watch.refresh();
  mention(`Returned ${counted(count, 'file')}.`);
}

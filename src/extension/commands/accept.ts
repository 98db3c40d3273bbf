import * as vscode from 'vscode';
import { counted } from '../../core/text/tokens';
import type { Rewrite } from '../../project/restore/undo-store';
import type { SomeFixtures } from '../../service/view-rows';
import { mention, Refusal, tell, tellNotes, tellProblems } from '../messages';
import { openFolders } from '../worker-thread';
import { proposeRules } from './set-up';
import { afterWriting, fileOf, folderOf, type Parts, requireFile, rowOf, runTask, type Target } from './target';
import { saveBeforeWriting } from './unsaved-work';

/** Stores the fingerprints of one fixture or of a row's, or drops the entries of missing ones. */
export function accept(parts: Parts, target: Target): Promise<void> {
  return store(parts, rowOf(target)?.fixtures ?? requireFile(parts, target));
}

/** Accepts one fixture, or some of those in the open folders. */
export async function store(parts: Parts, what: string | SomeFixtures): Promise<void> {
  if (typeof what !== 'string' && openFolders().length === 0) throw new Refusal('Open a folder first.');
  const named = typeof what === 'string' ? [what] : (what.files ?? []);
  await saveBeforeWriting(parts, named.length > 0 ? named : openFolders(), () => store(parts, what));
  const { count, left, files, repaired, setUps, problems } = await runTask(parts, 'Accepting', 'accept', what);
  await parts.explanations.close(files);
  await afterWriting(parts, files);
  const accepted = count === 0 ? 'Nothing was accepted.' : `Accepted ${counted(count, 'fixture')}.`;
  const done = setUps.length > 0 ? setUps.join(' ') : accepted;
  if (problems.length > 0) tellProblems(problems, `${done} `);
  else if (setUps.length > 0) tell(done, { 'Propose Rules': () => proposeRules(parts, vscode.Uri.file(files[0])) });
  else if (repaired) tell(`${done} The merge conflict in the lock is repaired.`);
  else if (left > 0) tell(`${done} That leaves ${counted(left, 'fixture')} in which something worse changed.`);
  else if (count === 0) tell('There is nothing to accept.');
  else mention(done);
}

/** Puts git's version back where only noise moved: in a row's fixtures, in one that is named, or in all. */
export async function restore(parts: Parts, target: Target): Promise<void> {
  if (openFolders().length === 0) throw new Refusal('Open a folder first.');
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

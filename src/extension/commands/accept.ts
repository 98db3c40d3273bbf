import * as vscode from 'vscode';
import { counted } from '../../core/text/words';
import { HARMLESS } from '../../project/check/verdict';
import type { SomeFixtures } from '../../service/outline';
import { log, mention, Refusal, tell, tellProblems, withProgress } from '../messages';
import { openFolders } from '../worker-thread';
import { fileOf, folderOf, type Parts, type Target } from './target';
import { saveBeforeWriting } from './unsaved-work';

/** Stores the fingerprints of one fixture or of a row's, or drops the entries of missing ones. */
export async function accept(parts: Parts, target: Target): Promise<void> {
  const fixtures = target instanceof vscode.Uri ? undefined : target?.fixtures;
  const what = fixtures ?? fileOf(parts, target);
  if (what === undefined) throw new Refusal('Open a fixture first, or choose one in the Fixtures view.');
  await store(parts, what);
}

/** Accepts every fixture of the open folders. */
export async function acceptAll(parts: Parts): Promise<void> {
  await store(parts, {});
}

/** Accepts the changed fixtures in which nothing can break a client. */
export async function acceptHarmless(parts: Parts): Promise<void> {
  await store(parts, { only: HARMLESS });
}

/** Settles a lock's merge conflict, and accepts nothing. */
export async function repairLock(parts: Parts): Promise<void> {
  await store(parts, { files: [] });
}

async function store(parts: Parts, what: string | SomeFixtures): Promise<void> {
  const { worker, watch, openFiles, explanations } = parts;
  if (typeof what !== 'string' && openFolders().length === 0) throw new Refusal('Open a folder first.');
  await saveBeforeWriting(
    parts,
    typeof what === 'string' ? [what] : what.files?.length ? what.files : openFolders(),
    () => store(parts, what),
  );
  const { count, left, files, repaired, problems } = await withProgress('Accepting', (options) =>
    worker.run('accept', what, options),
  );
  await explanations.close(files);
  watch.refresh(files);
  await openFiles.settled();
  const done = count === 0 ? 'Nothing was accepted.' : `Accepted ${counted(count, 'fixture')}.`;
  if (problems.length > 0) tellProblems(problems, `${done} `);
  else if (repaired) tell(`${done} The merge conflict in the lock is repaired.`);
  else if (left > 0) tell(`${done} That leaves ${counted(left, 'fixture')} in which something worse changed.`);
  else if (count === 0) tell('There is nothing to accept.');
  else mention(done);
}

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

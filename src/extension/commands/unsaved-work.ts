import { basename, dirname } from 'node:path';
import type * as vscode from 'vscode';
import { DENY_LIST_NAME, isWithin, LOCK_NAME } from '../../project/file-paths';
import { unsavedDocuments } from '../documents';
import { Refusal } from '../messages';
import type { Parts } from './target';

/**
 * The lock stores what is on disk, so the fixtures at or below `paths` are saved first. Unsaved rules are not ours
 * to save: the command stops, and offers to go on once they are.
 */
export async function saveBeforeWriting(parts: Parts, paths: readonly string[], again: () => unknown): Promise<void> {
  const governs = (file: string): boolean =>
    paths.some((path) => isWithin(dirname(file), path) || isWithin(path, file));
  requireSaved([DENY_LIST_NAME, LOCK_NAME], governs, again);
  for (const document of unsavedDocuments()) {
    const isMeant = paths.some((path) => isWithin(path, document.uri.fsPath));
    if (isMeant && (await parts.openFiles.reportOf(document.uri))?.standing) await save(document);
  }
}

/** Stops a command that would read past, or write under, unsaved edits to one of our own files. */
export function requireSaved(names: readonly string[], isMeant: (file: string) => boolean, again: () => unknown): void {
  const unsaved = unsavedDocuments().find(({ uri }) => names.includes(basename(uri.fsPath)) && isMeant(uri.fsPath));
  if (!unsaved) return;
  const buttons = { 'Save and Continue': () => save(unsaved).then(again) };
  throw new Refusal(`${basename(unsaved.uri.fsPath)} has unsaved changes. Save it first.`, buttons);
}

async function save(document: vscode.TextDocument): Promise<void> {
  if (await document.save()) return;
  throw new Refusal(`${basename(document.uri.fsPath)} could not be saved, so the command did not run.`);
}

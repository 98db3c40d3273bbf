import { dirname } from 'node:path';
import * as vscode from 'vscode';
import type { Row } from '../../service/outline';
import { activeUri } from '../active-file';
import type { Explanations } from '../explanations';
import type { FixturesView } from '../fixtures-view';
import { Refusal } from '../messages';
import type { OpenFiles } from '../open-files';
import type { Reports } from '../reports';
import type { ScratchFolder } from '../scratch-folder';
import { type WorkerThread, openFolders } from '../worker-thread';
import type { WorkspaceWatch } from '../workspace-watch';

/** The parts of the running extension that commands work with. */
export interface Parts {
  /** Commands have a worker of their own, so that no survey holds them up. */
  readonly worker: WorkerThread;
  readonly reports: Reports;
  readonly openFiles: OpenFiles;
  readonly watch: WorkspaceWatch;
  readonly explanations: Explanations;
  readonly view: FixturesView;
  readonly scratch: ScratchFolder;
}

/** What a command is called on: a URI, a row of the Fixtures view, or with neither, the active editor. */
export type Target = vscode.Uri | Row | undefined;

/** The URI that a command is to work on. */
export function uriOf(target: Target): vscode.Uri | undefined {
  if (target instanceof vscode.Uri) return target;
  return target?.file === undefined ? activeUri() : vscode.Uri.file(target.file);
}

/** The fixture that a command is to work on, also where a diff editor shows a version of it. */
export function fileOf({ explanations }: Parts, target: Target): string | undefined {
  const uri = uriOf(target);
  return uri?.scheme === 'git' ? uri.fsPath : explanations.fileBehind(uri);
}

/** The open folder that a command is to work on; with none open, the active file's own. */
export async function folderOf(parts: Parts, target: Target): Promise<string> {
  const file = fileOf(parts, target);
  const holder = file === undefined ? undefined : vscode.workspace.getWorkspaceFolder(vscode.Uri.file(file));
  const folders = openFolders();
  if (holder || folders.length === 1) return holder?.uri.fsPath ?? folders[0];
  if (folders.length === 0) {
    if (file === undefined) throw new Refusal('Open a folder or a fixture first.');
    return dirname(file);
  }
  const picked = await vscode.window.showWorkspaceFolderPick();
  if (!picked) throw new vscode.CancellationError();
  return picked.uri.fsPath;
}

/** The deny-list that governs what a command is called on. */
export async function denyListFor(parts: Parts, target: Target): Promise<string> {
  const file = fileOf(parts, target);
  const isOurs =
    file !== undefined && (parts.reports.get(file) ?? vscode.workspace.getWorkspaceFolder(vscode.Uri.file(file)));
  return parts.worker.run('denyListOf', isOurs ? file : await folderOf(parts, target));
}

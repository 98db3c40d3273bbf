import { dirname } from 'node:path';
import * as vscode from 'vscode';
import { type FileFormat, fileFormatOf } from '../../core/formats/file-format';
import type { Row } from '../../service/row';
import type { Source } from '../../service/tasks/forms';
import type { ContractDocuments } from '../contracts';
import { activeUri, pathOf } from '../documents';
import type { Explanations } from '../explanations';
import type { FixturesView } from '../fixtures-view';
import { Refusal, withProgress } from '../messages';
import type { OpenFiles } from '../open-files';
import type { Input, Output, TaskName } from '../protocol';
import type { Recordings } from '../recordings';
import type { Reports } from '../reports';
import type { ReviewState } from '../review-state';
import type { ReviewWalk } from '../review-walk';
import { openFolders, type RunOptions, type ScratchFolder, type WorkerThread } from '../worker-thread';
import type { WorkspaceWatch } from '../workspace-watch';

/** The parts of the running extension that commands work with. */
export interface Parts {
  /** Commands have a worker of their own, so that no survey holds them up. */
  readonly worker: WorkerThread;
  readonly reports: Reports;
  readonly openFiles: OpenFiles;
  readonly watch: WorkspaceWatch;
  readonly explanations: Explanations;
  readonly recordings: Recordings;
  readonly contracts: ContractDocuments;
  readonly review: ReviewState;
  readonly view: FixturesView;
  readonly walk: ReviewWalk;
  readonly scratch: ScratchFolder;
}

/** What a command is called on: a URI, a row of the Fixtures view, or with neither, the active editor. */
export type Target = vscode.Uri | Row | undefined;

const WRITING_TASKS: ReadonlySet<TaskName> = new Set([
  'accept',
  'applyToFile',
  'createDenyList',
  'init',
  'layOutOnDisk',
  'restore',
  'scrub',
] as const);

/** Runs a task in the commands' worker, with its progress under a title. */
export function runTask<Name extends TaskName>(
  { worker }: Parts,
  title: string,
  name: Name,
  input: Input<Name>,
  drafts?: RunOptions['drafts'],
): Promise<Output<Name>> {
  return withProgress(title, (options) => worker.run(name, input, { ...options, drafts }), WRITING_TASKS.has(name));
}

/** Checks everything again after a write, `first` before the rest, and waits for the active file's verdict. */
export function afterWriting({ watch, openFiles }: Parts, first?: readonly string[]): Promise<void> {
  watch.refresh(first);
  return openFiles.settled();
}

/** The row that a command was called on, if any. */
export function rowOf(target: Target): Row | undefined {
  return target instanceof vscode.Uri ? undefined : target;
}

/** The URI that a command is to work on. */
function uriOf(target: Target): vscode.Uri | undefined {
  if (target instanceof vscode.Uri) return target;
  return target?.file === undefined ? activeUri() : vscode.Uri.file(target.file);
}

/** The fixture that a command is to work on, also where a diff editor shows a version of it. */
export function fileOf({ explanations }: Parts, target: Target): string | undefined {
  const uri = uriOf(target);
  return uri?.scheme === 'git' ? uri.fsPath : explanations.fileBehind(uri);
}

/** The same, for a command that cannot run without one. */
export function requireFile(parts: Parts, target: Target): string {
  const file = fileOf(parts, target);
  if (file === undefined) throw new Refusal('Open a fixture first, or choose one in the Fixtures view.');
  return file;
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

const FORMATS_BY_LANGUAGE: Partial<Record<string, FileFormat['name']>> = { jsonl: 'json-lines', yaml: 'yaml' };

/** JSON that a command was called on. */
export interface Subject {
  readonly uri: vscode.Uri;
  /** Absent for a file that is not open, or is past the editor's size limit. */
  readonly document: vscode.TextDocument | undefined;
  readonly source: Source;
}

/** What a command that takes any JSON is to work on, with its selections and layout. */
export async function subjectOf(target: Target): Promise<Subject> {
  const uri = uriOf(target);
  if (!uri) throw new Refusal('Open a JSON document first.');
  const open = vscode.workspace.textDocuments.find((document) => document.uri.toString() === uri.toString());
  const document = open ?? (uri.scheme === 'file' ? undefined : await vscode.workspace.openTextDocument(uri));
  return { uri, document, source: sourceOf(uri, document) };
}

/** Describes a document to a worker. */
export function sourceOf(uri: vscode.Uri, document: vscode.TextDocument | undefined): Source {
  const editors = [vscode.window.activeTextEditor, ...vscode.window.visibleTextEditors];
  const editor = editors.find((candidate) => candidate && candidate.document === document);
  const selections = (editor?.selections ?? [])
    .filter(({ isEmpty }) => !isEmpty)
    .map(({ start, end }) => ({ start: document?.offsetAt(start) ?? 0, end: document?.offsetAt(end) ?? 0 }));
  const { insertSpaces = true, tabSize = 2 } = editor?.options ?? {};
  const indent = insertSpaces ? ' '.repeat(Number(tabSize)) : '\t';
  // A file goes by its name, as on the command line.
  const byLanguage = uri.scheme === 'file' ? undefined : FORMATS_BY_LANGUAGE[document?.languageId ?? ''];
  return {
    file: pathOf(uri) ?? uri.toString(true),
    format: byLanguage ?? fileFormatOf(uri.path).name,
    selections,
    // For text with no indent the editor's setting is only a default, and the command line's is two spaces.
    indent: selections.length === 0 ? undefined : indent,
    lineEnd: document?.eol === vscode.EndOfLine.CRLF ? '\r\n' : '\n',
  };
}

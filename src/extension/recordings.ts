import * as vscode from 'vscode';
import { remember } from '../core/json/collections';
import type { Position } from '../core/json/input';
import type { OpenedRecording, RecordingRequest } from '../service/recording';
import { draftsFor, fileOfRecording, RECORDING_SCHEME, recordingUri } from './documents';
import { logFailure } from './messages';
import { showMarks, toRange } from './ranges';
import type { Reports } from './reports';
import { LatestOnly, type RunOptions, type ScratchFolder, type WorkerThread } from './worker-thread';

/** The readable forms that Open Recording shows. They follow their files, unsaved edits included. */
export class Recordings implements vscode.TextDocumentContentProvider, vscode.Disposable {
  private readonly changes = new vscode.EventEmitter<vscode.Uri>();
  readonly onDidChange = this.changes.event;
  private readonly diagnostics = vscode.languages.createDiagnosticCollection('fixture-guard-recordings');
  private readonly fading = vscode.window.createTextEditorDecorationType({ opacity: '0.45' });
  /** A hint has three dots for a mark, which is too little to find a warning by. */
  private readonly underline = vscode.window.createTextEditorDecorationType({
    textDecoration: 'underline wavy var(--vscode-editorWarning-foreground) 1px',
  });
  private readonly latest = new Map<string, OpenedRecording>();
  private readonly rounds = new Map<string, LatestOnly>();
  private readonly listeners: vscode.Disposable;

  constructor(
    private readonly worker: WorkerThread,
    private readonly scratch: ScratchFolder,
    reports: Reports,
  ) {
    const { workspace, window } = vscode;
    this.listeners = vscode.Disposable.from(
      workspace.registerTextDocumentContentProvider(RECORDING_SCHEME, this),
      workspace.onDidCloseTextDocument(({ uri }) => this.closed(uri)),
      workspace.onDidChangeTextDocument(({ document }) => fileOfRecording(document.uri) && this.decorate()),
      window.onDidChangeVisibleTextEditors(() => this.decorate()),
      reports.onDidChange((file) => this.follow(file)),
      // The survey tells only of a file whose verdict moved, and any edit shows here.
      workspace.onDidSaveTextDocument(({ uri }) => this.follow(uri.fsPath)),
    );
  }

  /** Reads a file afresh, and gives where the editor finds its readable form and the value that was asked about. */
  async prepare(
    request: RecordingRequest,
    options: RunOptions = {},
  ): Promise<{ uri: vscode.Uri; position: Position | undefined }> {
    const { file } = request;
    const input = { ...request, scratch: this.scratch.path };
    const found = await this.worker.run('recording', input, { ...options, drafts: await draftsFor([file]) });
    if (options.token?.isCancellationRequested) throw new vscode.CancellationError();
    const uri = recordingUri(file);
    if ('longText' in found) return { uri: vscode.Uri.file(found.longText), position: undefined };
    this.latest.set(file, found);
    showMarks(this.diagnostics, uri, found.marks);
    this.changes.fire(uri);
    this.decorate();
    return { uri, position: found.position };
  }

  /** All that is known of the readable form that a URI names. */
  get(uri: vscode.Uri): OpenedRecording | undefined {
    return this.latest.get(fileOfRecording(uri) ?? '');
  }

  async provideTextDocumentContent(uri: vscode.Uri): Promise<string> {
    // A tab that comes back with its window has not been read yet.
    if (!this.get(uri)) await this.prepare({ file: uri.query });
    return this.get(uri)?.text ?? 'This recording is too long to follow. Run Open Recording again.\n';
  }

  dispose(): void {
    vscode.Disposable.from(this.listeners, this.diagnostics, this.fading, this.underline, this.changes).dispose();
  }

  /** While the file cannot be read, its readable form stays as it was. */
  private follow(file: string): void {
    if (!this.latest.has(file)) return;
    const round = this.rounds.get(file) ?? remember(this.rounds, file, new LatestOnly());
    this.prepare({ file }, { token: round.start() }).catch(logFailure);
  }

  private closed(uri: vscode.Uri): void {
    const file = fileOfRecording(uri);
    if (file === undefined) return;
    this.rounds.get(file)?.cancel();
    this.rounds.delete(file);
    this.latest.delete(file);
    this.diagnostics.delete(uri);
  }

  private decorate(): void {
    for (const editor of vscode.window.visibleTextEditors) {
      const recording = this.get(editor.document.uri);
      if (!recording) continue;
      const hints = recording.marks.filter(({ severity }) => severity === 'hint');
      editor.setDecorations(
        this.fading,
        recording.faded.map(({ range }) => toRange(range)),
      );
      editor.setDecorations(
        this.underline,
        hints.map(({ range }) => toRange(range)),
      );
    }
  }
}

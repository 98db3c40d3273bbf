import * as vscode from 'vscode';
import type { Mark } from '../service/marks';
import { draftsFor, piecesOf } from './documents';
import type { Explanations } from './explanations';
import { logFailure } from './messages';
import { toDiagnostic } from './ranges';
import type { WorkerThread } from './worker-thread';
import type { WorkspaceWatch } from './workspace-watch';

/** Warnings on a diff's current side where that is no file: a staged version, a pull request's, or Explain's. */
export class DiffWarnings implements vscode.Disposable {
  private readonly diagnostics = vscode.languages.createDiagnosticCollection('fixture-guard-diff');
  private readonly listeners: vscode.Disposable;
  private source = new vscode.CancellationTokenSource();

  constructor(
    private readonly worker: WorkerThread,
    private readonly explanations: Explanations,
    watch: WorkspaceWatch,
  ) {
    const update = (): unknown => this.update().catch(logFailure);
    this.listeners = vscode.Disposable.from(
      vscode.window.onDidChangeVisibleTextEditors(update),
      vscode.window.tabGroups.onDidChangeTabs(update),
      vscode.workspace.onDidChangeTextDocument(({ document }) => isCurrentSide(document.uri) && update()),
      watch.onDidSurvey(update),
    );
  }

  dispose(): void {
    vscode.Disposable.from(this.listeners, this.diagnostics).dispose();
  }

  private async update(): Promise<void> {
    this.source.cancel();
    const { token } = (this.source = new vscode.CancellationTokenSource());
    this.diagnostics.forEach((uri) => isCurrentSide(uri) || this.diagnostics.delete(uri));
    for (const editor of vscode.window.visibleTextEditors.filter(({ document }) => isCurrentSide(document.uri))) {
      const { uri } = editor.document;
      const marks = await this.marksOf(editor.document, token);
      if (token.isCancellationRequested) return;
      this.diagnostics.set(
        uri,
        marks.map((mark) => toDiagnostic(uri, mark)),
      );
    }
  }

  private async marksOf(document: vscode.TextDocument, token: vscode.CancellationToken): Promise<readonly Mark[]> {
    const { uri } = document;
    if (this.explanations.owns(uri)) return this.explanations.marksOf(uri);
    // Source control names a version of a file by that file's path, under a scheme of its own.
    if (!(await this.worker.run('isGuarded', uri.fsPath, { token }))) return [];
    const drafts = (await draftsFor()).set(uri.fsPath, await piecesOf(document));
    const report = await this.worker.run('inspect', uri.fsPath, { drafts, token });
    return report?.marks.filter(({ severity }) => severity === 'warning') ?? [];
  }
}

function isCurrentSide(uri: vscode.Uri): boolean {
  if (uri.scheme === 'file') return false;
  return vscode.window.tabGroups.all.some(({ activeTab }) => {
    return (
      activeTab?.input instanceof vscode.TabInputTextDiff && activeTab.input.modified.toString() === uri.toString()
    );
  });
}

import * as vscode from 'vscode';
import type { Mark } from '../service/marks';
import { draftsFor, piecesOf } from './documents';
import type { Explanations } from './explanations';
import { logFailure } from './messages';
import { showMarks } from './ranges';
import { LatestOnly, type WorkerThread } from './worker-thread';
import type { WorkspaceWatch } from './workspace-watch';

/** Warnings on a diff's current side where that is no file: a staged version, a pull request's, or Explain's. */
export function registerDiffWarnings(
  worker: WorkerThread,
  explanations: Explanations,
  watch: WorkspaceWatch,
): vscode.Disposable {
  const diagnostics = vscode.languages.createDiagnosticCollection('fixture-guard-diff');
  const latest = new LatestOnly();

  async function marksOf(document: vscode.TextDocument, token: vscode.CancellationToken): Promise<readonly Mark[]> {
    const { uri } = document;
    if (explanations.owns(uri)) return explanations.marksOf(uri);
    // Source control names a version of a file by that file's path, under a scheme of its own.
    if (!(await worker.run('isGuarded', uri.fsPath, { token }))) return [];
    const drafts = (await draftsFor()).set(uri.fsPath, await piecesOf(document));
    const report = await worker.run('inspect', uri.fsPath, { drafts, token });
    return report?.marks.filter(({ severity }) => severity === 'warning') ?? [];
  }

  async function showAll(token: vscode.CancellationToken): Promise<void> {
    diagnostics.forEach((uri) => isCurrentSide(uri) || diagnostics.delete(uri));
    for (const { document } of vscode.window.visibleTextEditors.filter((each) => isCurrentSide(each.document.uri))) {
      const marks = await marksOf(document, token);
      if (token.isCancellationRequested) return;
      showMarks(diagnostics, document.uri, marks);
    }
  }

  const update = (): unknown => showAll(latest.start()).catch(logFailure);
  return vscode.Disposable.from(
    vscode.window.onDidChangeVisibleTextEditors(update),
    vscode.window.tabGroups.onDidChangeTabs(update),
    vscode.workspace.onDidChangeTextDocument(({ document }) => isCurrentSide(document.uri) && update()),
    watch.onDidSurvey(update),
    diagnostics,
  );
}

function isCurrentSide(uri: vscode.Uri): boolean {
  if (uri.scheme === 'file') return false;
  const shown = vscode.window.tabGroups.all.map(({ activeTab }) => activeTab?.input);
  return shown.some(
    (input) => input instanceof vscode.TabInputTextDiff && input.modified.toString() === uri.toString(),
  );
}

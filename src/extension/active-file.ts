import * as vscode from 'vscode';

/** What the active tab shows, or its current side. A file past the editor's size limit has a tab, but no document. */
export function activeUri(): vscode.Uri | undefined {
  const input = vscode.window.tabGroups.activeTabGroup.activeTab?.input;
  if (input instanceof vscode.TabInputText) return input.uri;
  if (input instanceof vscode.TabInputTextDiff) return input.modified;
  return vscode.window.activeTextEditor?.document.uri;
}

/** Calls back when `activeUri` may have another answer. */
export function onDidChangeActiveUri(listener: () => void): vscode.Disposable {
  const { tabGroups, onDidChangeActiveTextEditor } = vscode.window;
  const events = [tabGroups.onDidChangeTabs, tabGroups.onDidChangeTabGroups, onDidChangeActiveTextEditor];
  return vscode.Disposable.from(...events.map((event) => event(listener)));
}

/** The path of a URI that names a file on disk. */
export function pathOf(uri: vscode.Uri | undefined): string | undefined {
  return uri?.scheme === 'file' ? uri.fsPath : undefined;
}

import assert from 'node:assert/strict';
import { existsSync, readFileSync } from 'node:fs';
import { setTimeout as pause } from 'node:timers/promises';
import * as vscode from 'vscode';
import { activate } from '../../../src/extension/main';
import type { Row } from '../../../src/service/row';

const DEADLINE_MS = 45_000;

/** The first open folder. */
export const root = vscode.workspace.workspaceFolders?.at(0)?.uri.fsPath ?? '';

/** Tries until `check` stops throwing, and gives its result; past the deadline, its last error. */
export async function eventually<Result>(check: () => Result): Promise<Awaited<Result>> {
  for (const deadline = Date.now() + DEADLINE_MS; ; await pause(50)) {
    try {
      return await check();
    } catch (error) {
      if (Date.now() > deadline) throw error;
    }
  }
}

/** The running extension's status bar and view. */
export async function extension(): Promise<ReturnType<typeof activate>> {
  return vscode.extensions.getExtension('fixture-guard.fixture-guard')!.activate();
}

export function uriOf(path: string): vscode.Uri {
  return vscode.Uri.joinPath(vscode.Uri.file(root), path);
}

export async function show(path: string): Promise<vscode.TextEditor> {
  await extension();
  return vscode.window.showTextDocument(uriOf(path), { preview: false });
}

export function run<Result>(name: string, ...given: unknown[]): Thenable<Result> {
  return vscode.commands.executeCommand(`fixtureGuard.${name}`, ...given);
}

export function click({ command, arguments: given = [] }: vscode.Command): Thenable<unknown> {
  return vscode.commands.executeCommand(command, ...given);
}

export async function lenses(path: string): Promise<vscode.Command[]> {
  await vscode.workspace.openTextDocument(uriOf(path));
  const found = await vscode.commands.executeCommand<vscode.CodeLens[]>('vscode.executeCodeLensProvider', uriOf(path));
  return found.map(({ command }) => command!);
}

/** Waits until the lenses, joined as the editor joins them, match. Open Recording is always the last, and is left out. */
export function lensSays(path: string, pattern: RegExp): Promise<vscode.Command[]> {
  return eventually(async () => {
    const commands = await lenses(path);
    assert.match(
      commands
        .map(({ title }) => title)
        .join(' | ')
        .replace(/ \| Open Recording$/, ''),
      pattern,
    );
    return commands;
  });
}

export function statusSays(pattern: RegExp): Promise<void> {
  return eventually(async () => assert.match((await extension()).statusBar.text, pattern));
}

export function problems(file: string | vscode.Uri): vscode.Diagnostic[] {
  const uri = typeof file === 'string' ? uriOf(file) : file;
  return vscode.languages.getDiagnostics(uri).filter(({ source }) => source === 'Fixture Guard');
}

/** Waits for a problem whose message matches. */
export function problem(file: string | vscode.Uri, pattern: RegExp): Promise<vscode.Diagnostic> {
  return eventually(() => {
    const found = problems(file).find(({ message }) => pattern.test(message));
    assert.ok(found, `no ${pattern} among ${JSON.stringify(problems(file).map(({ message }) => message))}`);
    return found;
  });
}

export function noProblem(path: string | vscode.Uri, pattern = /^/): Promise<void> {
  return eventually(() =>
    assert.deepEqual(
      problems(path)
        .map(({ message }) => message)
        .filter((text) => pattern.test(text)),
      [],
    ),
  );
}

/** Applies the quick fix with this title to the warning that matches. */
export async function quickFix(path: string | vscode.Uri, warning: RegExp, title: RegExp): Promise<void> {
  const action = await eventually(async () => {
    const { range } = await problem(path, warning);
    const actions = await vscode.commands.executeCommand<vscode.CodeAction[]>(
      'vscode.executeCodeActionProvider',
      typeof path === 'string' ? uriOf(path) : path,
      range,
    );
    assert.ok(actions.every(({ isPreferred }) => !isPreferred));
    const found = actions.find((candidate) => title.test(candidate.title));
    assert.ok(found, `no ${title} among ${JSON.stringify(actions.map((candidate) => candidate.title))}`);
    return found;
  });
  await click(action.command!);
}

/** Takes the first choice of the open preview, and waits for the deny-list to match. It must not match before. */
export async function confirmPreview(pattern: RegExp, denyList = 'fixture-guard.jsonc'): Promise<void> {
  const { fsPath } = uriOf(denyList);
  const text = () => (existsSync(fsPath) ? readFileSync(fsPath, 'utf8') : '');
  assert.doesNotMatch(text(), pattern);
  await confirmPick(() => assert.match(text(), pattern));
}

export function rangeOf(document: vscode.TextDocument, text: string): vscode.Range {
  const start = document.getText().indexOf(text);
  assert.ok(start >= 0, `${text} is not in the document`);
  return new vscode.Range(document.positionAt(start), document.positionAt(start + text.length));
}

/** Replaces text in a document, and leaves it unsaved. */
export async function replace(document: vscode.TextDocument, old: string, text: string): Promise<void> {
  await eventually(async () => {
    const edit = new vscode.WorkspaceEdit();
    edit.replace(document.uri, rangeOf(document, old), text);
    assert.ok(await vscode.workspace.applyEdit(edit));
  });
}

export async function hoverText(document: vscode.TextDocument, over: string): Promise<string> {
  const position = rangeOf(document, over).start.translate(0, 1);
  const hovers = await vscode.commands.executeCommand<vscode.Hover[]>(
    'vscode.executeHoverProvider',
    document.uri,
    position,
  );
  return hovers.flatMap(({ contents }) => contents.map((part) => (part as vscode.MarkdownString).value)).join('\n');
}

/** Waits for the row of the Fixtures view that these labels lead to. */
export function row(...labels: string[]): Promise<Row> {
  return eventually(async () => {
    const { view } = await extension();
    let found: Row | undefined;
    for (const label of labels) {
      const rows: Row[] = view.getChildren(found);
      found = rows.find((candidate) => candidate.label === label);
      assert.ok(found, `no ${label} among ${JSON.stringify(rows.map((candidate) => candidate.label))}`);
    }
    return found!;
  });
}

/** The rows below one. */
export async function below(parent: Row): Promise<Row[]> {
  return (await extension()).view.getChildren(parent);
}

/** Does what a click on a row does. */
export async function clickRow(clicked: Row): Promise<void> {
  await click((await extension()).view.getTreeItem(clicked).command!);
}

/** Waits until the cursor is on a line that matches. */
export function cursorIsOn(pattern: RegExp): Promise<vscode.TextEditor> {
  return eventually(() => {
    const active = vscode.window.activeTextEditor!;
    assert.match(active.document.lineAt(active.selection.start.line).text, pattern);
    return active;
  });
}

/** Waits for a diff editor to be active, and gives its two documents. */
export function activeDiff(): Promise<vscode.TextDocument[]> {
  return eventually(() => {
    const input = vscode.window.tabGroups.activeTabGroup.activeTab?.input;
    assert.ok(input instanceof vscode.TabInputTextDiff);
    return Promise.all([input.original, input.modified].map((uri) => vscode.workspace.openTextDocument(uri)));
  });
}

/** Takes the open quick pick's answer as it stands, once it is there, and waits for its effect. */
export function confirmPick(effect: () => unknown): Promise<unknown> {
  return eventually(async () => {
    await vscode.commands.executeCommand('workbench.action.acceptSelectedQuickOpenItem');
    return effect();
  });
}

/** Drops unsaved edits and closes every tab. */
export async function closeAll(): Promise<void> {
  for (const document of vscode.workspace.textDocuments.filter(({ isDirty }) => isDirty)) {
    await vscode.window.showTextDocument(document);
    await vscode.commands.executeCommand('workbench.action.revertAndCloseActiveEditor');
  }
  await vscode.commands.executeCommand('workbench.action.closeAllEditors');
}

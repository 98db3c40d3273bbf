import { setTimeout as pause } from 'node:timers/promises';
import * as vscode from 'vscode';
import { DENY_LIST_NAME, isDenyList } from '../project/file-paths';
import { codeSpan } from '../report/safe-text';
import type { RuleHover, RuleNote } from '../service/hover';
import type { Mark } from '../service/marks';
import { draftsFor } from './documents';
import { logFailure } from './messages';
import type { OpenFiles } from './open-files';
import { fromPosition, showMarks, SOURCE, toRange } from './ranges';
import { LatestOnly, type WorkerThread } from './worker-thread';
import type { WorkspaceWatch } from './workspace-watch';

// Matching rules reads every fixture, so it waits for a pause in the typing.
const PAUSE_MS = 300;

/** Fades the dead rules of an open deny-list, and says on hover what each living one reaches. */
export function registerRuleFading(worker: WorkerThread, watch: WorkspaceWatch): vscode.Disposable {
  const { workspace, languages } = vscode;
  const diagnostics = languages.createDiagnosticCollection('fixture-guard-rules');
  const notesOf = new WeakMap<vscode.TextDocument, readonly RuleNote[]>();
  const latest = new LatestOnly();

  async function update(): Promise<void> {
    const token = latest.start();
    await pause(PAUSE_MS);
    for (const document of workspace.textDocuments) {
      const { uri } = document;
      if (uri.scheme !== 'file' || !isDenyList(uri.fsPath)) continue;
      const drafts = await draftsFor();
      const notes = (await worker.run('ruleNotes', uri.fsPath, { drafts, token }).catch(logFailure)) ?? [];
      if (token.isCancellationRequested) return;
      notesOf.set(document, notes);
      const dead = notes.filter(({ isDead }) => isDead);
      const marks = dead.map(({ range, message }): Mark => ({ range, message, severity: 'faded', code: 'dead-rule' }));
      if (!document.isClosed) showMarks(diagnostics, uri, marks);
    }
  }

  function provideHover(document: vscode.TextDocument, position: vscode.Position): vscode.Hover | undefined {
    const note = notesOf.get(document)?.find(({ range, isDead }) => !isDead && toRange(range).contains(position));
    if (!note) return undefined;
    const fields = note.fields.map((field) => `\n- ${codeSpan(field)}`).join('');
    return new vscode.Hover(new vscode.MarkdownString(`${SOURCE}: ${note.message}\n${fields}`), toRange(note.range));
  }

  const follow = ({ uri }: vscode.TextDocument): unknown => isDenyList(uri.fsPath) && update();
  return vscode.Disposable.from(
    { dispose: () => latest.cancel() },
    workspace.onDidOpenTextDocument(follow),
    workspace.onDidChangeTextDocument(({ document }) => follow(document)),
    workspace.onDidCloseTextDocument(({ uri }) => isDenyList(uri.fsPath) && diagnostics.delete(uri)),
    watch.onDidSurvey(update),
    languages.registerHoverProvider({ scheme: 'file', pattern: `**/${DENY_LIST_NAME}` }, { provideHover }),
    diagnostics,
  );
}

/** Names the rule that covers the field under the pointer. */
export function registerHovers(worker: WorkerThread, openFiles: OpenFiles): vscode.Disposable {
  const provideHover: vscode.HoverProvider['provideHover'] = async ({ uri }, position, token) => {
    if (!(await openFiles.reportOf(uri))?.standing) return undefined;
    const input = { file: uri.fsPath, position: fromPosition(position) };
    const hover = await worker.run('hover', input, { drafts: await draftsFor([uri.fsPath]), token }).catch(logFailure);
    return hover && hoverOf(hover);
  };
  return vscode.languages.registerHoverProvider({ scheme: 'file' }, { provideHover });
}

/** Some rules as the editor's hover, each with a link to its line. */
export function hoverOf({ rules, denyListFile, range }: RuleHover): vscode.Hover {
  const contents = rules.map(({ text, meaning, line }) => {
    const target = vscode.Uri.file(denyListFile).with({ fragment: `L${line}` });
    const link = `[${DENY_LIST_NAME}:${line}](${target.toString()})`;
    return new vscode.MarkdownString(`${SOURCE}: ${codeSpan(text)} in ${link}\n\n${meaning}`);
  });
  return new vscode.Hover(contents, toRange(range));
}

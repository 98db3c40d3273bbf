import { setTimeout as pause } from 'node:timers/promises';
import * as vscode from 'vscode';
import { DENY_LIST_NAME } from '../project/file-paths';
import { codeSpan } from '../report/safe-text';
import type { RuleHover, RuleNote } from '../service/hover';
import { draftsFor, isDenyList } from './documents';
import { logFailure } from './messages';
import type { OpenFiles } from './open-files';
import { fromPosition, SOURCE, toDiagnostic, toRange } from './ranges';
import type { WorkerThread } from './worker-thread';
import type { WorkspaceWatch } from './workspace-watch';

const PAUSE_MS = 300;

/** Fades the dead rules of an open deny-list, and says on hover what each living one reaches. */
export class RuleFading implements vscode.Disposable {
  private readonly diagnostics = vscode.languages.createDiagnosticCollection('fixture-guard-rules');
  private readonly notes = new WeakMap<vscode.TextDocument, readonly RuleNote[]>();
  private readonly listeners: vscode.Disposable;
  private source = new vscode.CancellationTokenSource();

  constructor(
    private readonly worker: WorkerThread,
    watch: WorkspaceWatch,
  ) {
    const { workspace, languages } = vscode;
    const follow = ({ uri }: vscode.TextDocument): unknown => isDenyList(uri.fsPath) && this.update();
    this.listeners = vscode.Disposable.from(
      workspace.onDidOpenTextDocument(follow),
      workspace.onDidChangeTextDocument(({ document }) => follow(document)),
      workspace.onDidCloseTextDocument(({ uri }) => isDenyList(uri.fsPath) && this.diagnostics.delete(uri)),
      watch.onDidSurvey(() => this.update()),
      languages.registerHoverProvider(
        { scheme: 'file', pattern: `**/${DENY_LIST_NAME}` },
        { provideHover: (document, position) => this.hoverAt(document, position) },
      ),
    );
  }

  dispose(): void {
    this.source.cancel();
    this.listeners.dispose();
    this.diagnostics.dispose();
  }

  private async update(): Promise<void> {
    this.source.cancel();
    const { token } = (this.source = new vscode.CancellationTokenSource());
    await pause(PAUSE_MS);
    for (const document of vscode.workspace.textDocuments) {
      const { uri } = document;
      if (uri.scheme !== 'file' || !isDenyList(uri.fsPath)) continue;
      const notes = await this.worker
        .run('ruleNotes', uri.fsPath, { drafts: await draftsFor(), token })
        .catch(logFailure);
      if (token.isCancellationRequested) return;
      this.notes.set(document, notes ?? []);
      const dead = (notes ?? []).filter(({ isDead }) => isDead);
      const marks = dead.map(({ range, message }) => ({
        range,
        message,
        severity: 'faded' as const,
        code: 'dead-rule',
      }));
      if (!document.isClosed)
        this.diagnostics.set(
          uri,
          marks.map((mark) => toDiagnostic(uri, mark)),
        );
    }
  }

  private hoverAt(document: vscode.TextDocument, position: vscode.Position): vscode.Hover | undefined {
    const note = this.notes.get(document)?.find(({ range, isDead }) => !isDead && toRange(range).contains(position));
    if (!note) return undefined;
    const fields = note.fields.map((field) => `\n- ${codeSpan(field)}`).join('');
    return new vscode.Hover(new vscode.MarkdownString(`${SOURCE}: ${note.message}\n${fields}`), toRange(note.range));
  }
}

/** Names the rule that covers the field under the pointer. */
export function registerHovers(worker: WorkerThread, openFiles: OpenFiles): vscode.Disposable {
  return vscode.languages.registerHoverProvider(
    { scheme: 'file' },
    {
      async provideHover({ uri }, position, token) {
        if (!(await openFiles.reportOf(uri))?.standing) return undefined;
        const input = { file: uri.fsPath, position: fromPosition(position) };
        const hover = await worker
          .run('hover', input, { drafts: await draftsFor([uri.fsPath]), token })
          .catch(logFailure);
        return hover && new vscode.Hover(contentsOf(hover), toRange(hover.range));
      },
    },
  );
}

function contentsOf({ rules, denyListFile }: RuleHover): vscode.MarkdownString[] {
  return rules.map(({ text, meaning, line }) => {
    const target = vscode.Uri.file(denyListFile).with({ fragment: `L${line}` });
    const link = `[${DENY_LIST_NAME}:${line}](${target.toString()})`;
    return new vscode.MarkdownString(`${SOURCE}: ${codeSpan(text)} in ${link}\n\n${meaning}`);
  });
}

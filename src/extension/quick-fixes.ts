import { join } from 'node:path';
import * as vscode from 'vscode';
import { DENY_LIST_NAME } from '../project/file-paths';
import { inert } from '../report/safe-text';
import type { FileReport } from '../service/file-report';
import { fixesFor, touches } from '../service/fixes';
import { commandFor } from './code-lens';
import type { OpenFiles } from './open-files';
import { fromPosition, toDiagnostic } from './ranges';
import type { Reports } from './reports';

const { QuickFix } = vscode.CodeActionKind;
const MOST_WARNINGS_AT_ONCE = 50;

/** Offers rules for the warnings under the cursor. None is preferred: Auto Fix must not decide what is noise. */
export function registerQuickFixes(openFiles: OpenFiles, reports: Reports): vscode.Disposable {
  const provider: vscode.CodeActionProvider = {
    async provideCodeActions({ uri }, range) {
      const report = await openFiles.reportOf(uri);
      return report
        ? [...ruleActions(uri, report, range), ...statusActions(uri, report, range)]
        : lockActions(uri, reports.get(uri.fsPath), range);
    },
  };
  return vscode.languages.registerCodeActionsProvider({ scheme: 'file' }, provider, {
    providedCodeActionKinds: [QuickFix],
  });
}

function ruleActions(
  uri: vscode.Uri,
  { fixables = [], marks, root = '' }: FileReport,
  range: vscode.Range,
): vscode.CodeAction[] {
  const cursor = { start: fromPosition(range.start), end: fromPosition(range.end) };
  const touched = [...fixables.entries()]
    .filter(([, fixable]) => touches(fixable, cursor))
    .slice(0, MOST_WARNINGS_AT_ONCE);
  const actions = touched.flatMap(([index, fixable]) => {
    const diagnostics = [toDiagnostic(uri, marks[index])];
    return fixesFor(fixable).map((fix): vscode.CodeAction => {
      const { title } = fix;
      const command = {
        title,
        command: 'fixtureGuard.applyFix',
        arguments: [{ denyListFile: join(root, DENY_LIST_NAME), file: uri.fsPath, fix }],
      };
      return Object.assign(new vscode.CodeAction(inert(title), QuickFix), { command, diagnostics });
    });
  });
  const all = new vscode.CodeAction('Propose rules for all warnings…', QuickFix);
  all.command = { title: all.title, command: 'fixtureGuard.proposeRules', arguments: [uri] };
  return actions.length > 0 ? [...actions, all] : [];
}

function statusActions(uri: vscode.Uri, { standing, marks }: FileReport, range: vscode.Range): vscode.CodeAction[] {
  const mark = marks.find(({ code }) => code === standing?.status);
  if (!standing || !mark || mark.code === 'invalid' || range.start.line > 0) return [];
  return standing.actions.map((action) => {
    const command = commandFor(action, uri, standing);
    const title = action === 'explain' ? 'Explain what changed' : 'Accept this fixture';
    return Object.assign(new vscode.CodeAction(title, QuickFix), { command, diagnostics: [toDiagnostic(uri, mark)] });
  });
}

function lockActions(
  uri: vscode.Uri,
  report: FileReport | undefined,
  { start, end }: vscode.Range,
): vscode.CodeAction[] {
  return (report?.marks ?? []).flatMap((mark) => {
    const { code, about } = mark;
    const line = mark.range.start.line - 1;
    const command =
      code === 'conflict'
        ? { title: 'Repair the merge conflict', command: 'fixtureGuard.repairLock' }
        : about !== undefined &&
          line >= start.line &&
          line <= end.line && {
            title: 'Drop this entry',
            command: 'fixtureGuard.accept',
            arguments: [vscode.Uri.file(about)],
          };
    return command
      ? Object.assign(new vscode.CodeAction(command.title, QuickFix), {
          command,
          diagnostics: [toDiagnostic(uri, mark)],
        })
      : [];
  });
}

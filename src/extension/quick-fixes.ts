import { join } from 'node:path';
import * as vscode from 'vscode';
import { DENY_LIST_NAME } from '../project/file-paths';
import { inert } from '../report/safe-text';
import type { FileReport } from '../service/file-report';
import { fixesFor, touchedBy } from '../service/fixes';
import type { OpenFiles } from './open-files';
import { fromPosition, toDiagnostic } from './ranges';
import type { Reports } from './reports';

const { QuickFix } = vscode.CodeActionKind;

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

function ruleActions(uri: vscode.Uri, report: FileReport, range: vscode.Range): vscode.CodeAction[] {
  const { fixables = [], marks, root = '' } = report;
  const cursor = { start: fromPosition(range.start), end: fromPosition(range.end) };
  const request = { denyListFile: join(root, DENY_LIST_NAME), file: uri.fsPath };
  const actions = touchedBy(cursor, fixables).flatMap(([index, fixable]) =>
    fixesFor(fixable).map((fix) =>
      quickFix(inert(fix.title), 'applyFix', { ...request, fix }, toDiagnostic(uri, marks[index])),
    ),
  );
  return actions.length > 0 ? [...actions, quickFix('Propose rules for all warnings…', 'proposeRules', uri)] : [];
}

function statusActions(uri: vscode.Uri, { standing, marks }: FileReport, range: vscode.Range): vscode.CodeAction[] {
  const mark = marks.find(({ code }) => code === standing?.status);
  if (!standing || !mark || mark.code === 'invalid' || range.start.line > 0) return [];
  return standing.actions.map((action) =>
    quickFix(
      action === 'explain' ? 'Explain what changed' : 'Accept this fixture',
      action,
      uri,
      toDiagnostic(uri, mark),
    ),
  );
}

function lockActions(uri: vscode.Uri, report: FileReport | undefined, range: vscode.Range): vscode.CodeAction[] {
  return (report?.marks ?? []).flatMap((mark) => {
    if (mark.code === 'conflict')
      return quickFix('Repair the merge conflict', 'repairLock', uri, toDiagnostic(uri, mark));
    const line = mark.range.start.line - 1;
    if (mark.about === undefined || line < range.start.line || line > range.end.line) return [];
    return quickFix('Drop this entry', 'accept', vscode.Uri.file(mark.about), toDiagnostic(uri, mark));
  });
}

function quickFix(title: string, name: string, argument: unknown, problem?: vscode.Diagnostic): vscode.CodeAction {
  const command = { title, command: `fixtureGuard.${name}`, arguments: [argument] };
  return Object.assign(new vscode.CodeAction(title, QuickFix), { command, diagnostics: problem && [problem] });
}

import { join } from 'node:path';
import * as vscode from 'vscode';
import { DENY_LIST_NAME } from '../project/file-paths';
import type { FileReport } from '../service/file-report';
import { fixesFor, touches } from '../service/fixes';
import type { RuleRequest } from '../service/outline';
import { commandFor } from './code-lens';
import { inert } from './inert';
import type { OpenFiles } from './open-files';
import { fromPosition, toDiagnostic } from './ranges';

const { QuickFix } = vscode.CodeActionKind;
const MOST_WARNINGS_AT_ONCE = 50;

/** Offers rules for the warnings under the cursor. None is preferred: Auto Fix must not decide what is noise. */
export function registerQuickFixes(openFiles: OpenFiles): vscode.Disposable {
  const provider: vscode.CodeActionProvider = {
    async provideCodeActions({ uri }, range) {
      const report = await openFiles.reportOf(uri);
      return report ? [...ruleActions(uri, report, range), ...statusActions(uri, report, range)] : [];
    },
  };
  return vscode.languages.registerCodeActionsProvider({ scheme: 'file' }, provider, {
    providedCodeActionKinds: [QuickFix],
  });
}

function ruleActions(
  uri: vscode.Uri,
  { offers = [], marks, root = '' }: FileReport,
  range: vscode.Range,
): vscode.CodeAction[] {
  const cursor = { start: fromPosition(range.start), end: fromPosition(range.end) };
  const touched = [...offers.entries()].filter(([, offer]) => touches(offer, cursor)).slice(0, MOST_WARNINGS_AT_ONCE);
  const actions = touched.flatMap(([index, offer]) => {
    const diagnostics = [toDiagnostic(uri, marks[index])];
    return fixesFor(offer).map(({ title, additions }): vscode.CodeAction => {
      const request: RuleRequest = { denyListFile: join(root, DENY_LIST_NAME), additions };
      const command = { title, command: 'fixtureGuard.addRules', arguments: [request] };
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

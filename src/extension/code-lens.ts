import * as vscode from 'vscode';
import { inert } from '../report/safe-text';
import type { Action, Standing } from '../service/standing';
import type { Row } from '../service/view-rows';
import type { OpenFiles } from './open-files';
import type { Reports } from './reports';

const TITLES: Readonly<Record<Action, string>> = {
  explain: 'Explain',
  accept: 'Accept',
  scrub: 'Scrub',
  init: 'Set Up Project',
  show: 'Show Problem',
};

/** The command behind one of a fixture's actions. */
function commandFor(action: Action, uri: vscode.Uri, { problem }: Standing): vscode.Command {
  const title = TITLES[action];
  if (action === 'show') return { title, command: 'fixtureGuard.showProblem', arguments: [problem] };
  return { title, command: `fixtureGuard.${action}`, arguments: [uri] };
}

/** Puts the verdict, the stored fingerprint and what can be done on a fixture's first line. */
export function registerCodeLens(openFiles: OpenFiles, reports: Reports): vscode.Disposable {
  const changes = new vscode.EventEmitter<void>();
  const shown = new Map<string, string | undefined>();
  const keyOf = (standing: Standing | undefined): string | undefined => standing && JSON.stringify(standing);
  const provider: vscode.CodeLensProvider = {
    onDidChangeCodeLenses: changes.event,
    async provideCodeLenses({ uri }) {
      const standing = (await openFiles.reportOf(uri))?.standing;
      shown.set(uri.fsPath, keyOf(standing));
      if (!standing) return [];
      const { lens, detail, actions } = standing;
      const whole: Row = { id: 'lens', label: lens, file: uri.fsPath };
      const verdict = { title: inert(lens), tooltip: detail, command: 'fixtureGuard.fingerprint', arguments: [whole] };
      const commands = [verdict, ...actions.map((action) => commandFor(action, uri, standing))];
      return commands.map((command) => new vscode.CodeLens(new vscode.Range(0, 0, 0, 0), command));
    },
  };
  return vscode.Disposable.from(
    changes,
    // Fixtures are chosen by path, whatever their language mode.
    vscode.languages.registerCodeLensProvider({ scheme: 'file' }, provider),
    vscode.workspace.onDidCloseTextDocument(({ uri }) => uri.scheme === 'file' && shown.delete(uri.fsPath)),
    reports.onDidChange((file) => {
      if (shown.has(file) && shown.get(file) !== keyOf(reports.get(file)?.standing)) changes.fire();
    }),
  );
}

import * as vscode from 'vscode';
import { inert } from '../report/safe-text';
import type { Row } from '../service/row';
import type { Action, Standing } from '../service/standing';
import { logFailure } from './messages';
import { CHECKING, type OpenFiles } from './open-files';
import type { Reports } from './reports';
import type { WorkerThread } from './worker-thread';

// Many fixtures may share a side file, and a lens is one line.
const MOST_OWNERS = 3;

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

/** A side file has no verdict of its own, so its lens leads to the fixture that it is a part of. */
function ownerCommand(owner: string): vscode.Command {
  const title = inert(`Guarded as part of ${vscode.workspace.asRelativePath(owner)}`);
  return { title, command: 'vscode.open', arguments: [vscode.Uri.file(owner)] };
}

/** Puts the verdict, the stored fingerprint and what can be done on a fixture's first line. */
export function registerCodeLens(worker: WorkerThread, openFiles: OpenFiles, reports: Reports): vscode.Disposable {
  const changes = new vscode.EventEmitter<void>();
  const shown = new Map<string, string | undefined>();
  const keyOf = (standing: Standing | undefined): string | undefined => standing && JSON.stringify(standing);
  async function commandsOf(uri: vscode.Uri, token: vscode.CancellationToken): Promise<vscode.Command[]> {
    const standing = (await openFiles.reportOf(uri))?.standing;
    shown.set(uri.fsPath, keyOf(standing));
    if (!standing)
      return ((await worker.run('ownersOf', uri.fsPath, { token }).catch(logFailure)) ?? [])
        .slice(0, MOST_OWNERS)
        .map(ownerCommand);
    const { lens, detail, actions, status } = standing;
    const whole: Row = { id: 'lens', label: lens, file: uri.fsPath };
    const verdict = { title: inert(lens), tooltip: detail, command: 'fixtureGuard.fingerprint', arguments: [whole] };
    const reading = { title: 'Open Recording', command: 'fixtureGuard.openRecording', arguments: [uri] };
    return [
      verdict,
      ...actions.map((action) => commandFor(action, uri, standing)),
      ...(status === 'invalid' ? [] : [reading]),
    ];
  }
  const provider: vscode.CodeLensProvider = {
    onDidChangeCodeLenses: changes.event,
    async provideCodeLenses({ uri }, token) {
      const commands = openFiles.isChecking(uri.fsPath)
        ? [{ title: CHECKING, command: '' }]
        : await commandsOf(uri, token);
      return commands.map((command) => new vscode.CodeLens(new vscode.Range(0, 0, 0, 0), command));
    },
  };
  return vscode.Disposable.from(
    changes,
    // Fixtures are chosen by path, whatever their language mode.
    vscode.languages.registerCodeLensProvider({ scheme: 'file' }, provider),
    vscode.workspace.onDidCloseTextDocument(({ uri }) => uri.scheme === 'file' && shown.delete(uri.fsPath)),
    openFiles.onDidChangeChecking(() => changes.fire()),
    reports.onDidChange((file) => {
      if (shown.has(file) && shown.get(file) !== keyOf(reports.get(file)?.standing)) changes.fire();
    }),
  );
}

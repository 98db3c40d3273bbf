import * as vscode from 'vscode';
import { counted } from '../core/text/tokens';
import { inert } from '../report/safe-text';
import { activeUri, onDidChangeActiveUri } from './documents';
import type { Explanations } from './explanations';
import { setContext } from './messages';
import { CHECKING, type OpenFiles } from './open-files';
import { SOURCE } from './ranges';
import type { Reports } from './reports';

const { Right } = vscode.StatusBarAlignment;
// It stands left of the editor's own items, such as the cursor's position, which have about 100.
const PRIORITY = 200;

/** The active fixture's verdict, for where no CodeLens shows: in a diff editor, or in a very large file. */
export class StatusBar implements vscode.Disposable {
  private readonly item = vscode.window.createStatusBarItem('fixtureGuard.verdict', Right, PRIORITY);
  private readonly listeners: vscode.Disposable;
  private file: string | undefined;

  constructor(
    private readonly reports: Reports,
    private readonly openFiles: OpenFiles,
    private readonly explanations: Explanations,
  ) {
    this.item.name = SOURCE;
    this.item.command = 'fixtureGuard.fixtures.focus';
    this.listeners = vscode.Disposable.from(
      onDidChangeActiveUri(() => this.update()),
      ...[reports.onDidChange, openFiles.onDidChangeChecking].map((event) =>
        event((file) => file === this.file && this.update()),
      ),
    );
    this.update();
  }

  /** What it says; empty while it is hidden. */
  get text(): string {
    return this.item.text;
  }

  dispose(): void {
    this.listeners.dispose();
    this.item.dispose();
  }

  private update(): void {
    const { item } = this;
    this.file = this.explanations.fileBehind(activeUri());
    const standing = this.file === undefined ? undefined : this.reports.get(this.file)?.standing;
    setContext('isFixture', standing !== undefined);
    if (!standing) {
      item.text = '';
      item.hide();
      return;
    }
    const { brief, lens, detail, warnings } = standing;
    const verdict = inert(warnings > 0 ? `${brief} · ${counted(warnings, 'warning')}` : brief);
    item.text = this.openFiles.isChecking(this.file ?? '') ? `$(loading~spin) ${CHECKING}` : verdict;
    item.tooltip = `${SOURCE}: ${inert(lens)}\n${inert(detail)}`;
    item.show();
  }
}

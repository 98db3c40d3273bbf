import * as vscode from 'vscode';
import { type Row, statusRows } from '../project/editor/outline';
import { counted } from '../report/safe-text';
import { draftsFor } from './drafts';
import type { Lane } from './lane';
import { logFailure } from './messages';
import type { Reports } from './reports';
import { toTreeItem } from './tree-item';
import type { WorkspaceWatch } from './workspace-watch';

const REDRAW_MS = 300;
const CHANGES = 'changes';

/** The Fixtures view: the grouped changes, then every fixture by status. */
export class FixturesView implements vscode.TreeDataProvider<Row>, vscode.Disposable {
  private readonly changes = new vscode.EventEmitter<undefined>();
  readonly onDidChangeTreeData = this.changes.event;
  readonly getTreeItem = toTreeItem;
  private readonly view = vscode.window.createTreeView('fixtureGuard.fixtures', { treeDataProvider: this });
  private readonly listeners: vscode.Disposable;
  private reviewed: string | undefined;
  private timer: NodeJS.Timeout | undefined;

  constructor(
    private readonly lane: Lane,
    private readonly reports: Reports,
    watch: WorkspaceWatch,
  ) {
    this.listeners = vscode.Disposable.from(
      reports.onDidChange(() => (this.timer ??= setTimeout(() => this.redraw(), REDRAW_MS))),
      watch.onDidSurvey(() => {
        if (this.timer) this.redraw();
        void vscode.commands.executeCommand('setContext', 'fixtureGuard.surveyed', true);
      }),
    );
  }

  /** The branch that changes are shown against; with none, they are against the accepted versions. */
  get branch(): string | undefined {
    return this.reviewed;
  }

  /** The number on the view's icon: the fixtures that make `check` fail. */
  get badge(): number {
    return this.view.badge?.value ?? 0;
  }

  review(branch: string | undefined): void {
    this.reviewed = branch;
    void vscode.commands.executeCommand('setContext', 'fixtureGuard.reviewing', branch !== undefined);
    this.redraw();
  }

  async getChildren(row?: Row): Promise<Row[]> {
    if (row) return row.id === CHANGES ? this.changeRows() : [...(row.children ?? [])];
    const { branch } = this;
    const rows = statusRows(this.reports.standings());
    const heading = { id: CHANGES, expanded: true, children: [] };
    if (branch !== undefined) return [{ ...heading, label: 'What changed', description: `against ${branch}`, icon: 'review' }, ...rows];
    if (!rows.some(({ id }) => id === 'changed')) return rows;
    return [{ ...heading, label: 'What changed', description: 'since accepted', icon: CHANGES }, ...rows];
  }

  dispose(): void {
    clearTimeout(this.timer);
    vscode.Disposable.from(this.listeners, this.view, this.changes).dispose();
  }

  private redraw(): void {
    clearTimeout(this.timer);
    this.timer = undefined;
    const value = this.reports.standings().filter(([, { fails }]) => fails).length;
    this.view.badge = value > 0 ? { value, tooltip: `${counted(value, 'fixture')} to review` } : undefined;
    this.changes.fire(undefined);
  }

  /** Worked out only when it is looked at. */
  private async changeRows(): Promise<Row[]> {
    const files = this.reports.standings().flatMap(([file, { status }]) => (status === 'changed' ? file : []));
    const drafts = await draftsFor(files);
    const rows = await this.lane.run('changes', { files, branch: this.branch }, { drafts }).catch(logFailure);
    if (!rows) return [{ id: 'failed', label: 'The changes could not be worked out; see the log.', icon: 'note' }];
    return rows.length > 0 ? rows : [{ id: 'none', label: 'No fixture differs.', icon: 'unchanged' }];
  }
}

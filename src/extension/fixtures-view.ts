import * as vscode from 'vscode';
import { problemRows, type Row, statusRows } from '../service/view-rows';
import { draftsFor } from './documents';
import { logFailure, setContext } from './messages';
import type { Reports } from './reports';
import { toTreeItem } from './tree-item';
import { LatestOnly, type WorkerThread } from './worker-thread';
import type { WorkspaceWatch } from './workspace-watch';

// Reports come in bursts, and redrawing the tree for each would make it flicker.
const REDRAW_MS = 300;
const CHANGES = 'changes';
const REVIEWED = 'reviewed branch';
const WORKING: Row = { id: 'working', label: 'Comparing…', icon: 'working' };
const FAILED: Row = { id: 'failed', label: 'The changes could not be worked out; see the log.', icon: 'note' };
const NONE: Row = { id: 'none', label: 'No change to show.', icon: 'unchanged' };

/** The Fixtures view: the grouped changes, then every fixture by status. */
export class FixturesView implements vscode.TreeDataProvider<Row>, vscode.Disposable {
  private readonly changes = new vscode.EventEmitter<undefined>();
  readonly onDidChangeTreeData = this.changes.event;
  readonly getTreeItem = toTreeItem;
  private readonly view = vscode.window.createTreeView('fixtureGuard.fixtures', { treeDataProvider: this });
  private readonly listeners: vscode.Disposable;
  /** The branch that changes are shown against; with none, they are against the accepted versions. Set by `review`. */
  branch: string | undefined;
  private isComparing = false;
  private timer: NodeJS.Timeout | undefined;
  private explained: Row[] = [WORKING];
  /** What `explained` is, or is being, worked out from. */
  private basis: string | undefined;
  private readonly latest = new LatestOnly();

  constructor(
    private readonly worker: WorkerThread,
    private readonly reports: Reports,
    watch: WorkspaceWatch,
    private readonly memory: vscode.Memento,
  ) {
    this.review(memory.get(REVIEWED));
    this.listeners = vscode.Disposable.from(
      reports.onDidChange(() => (this.timer ??= setTimeout(() => this.redraw(), REDRAW_MS))),
      watch.onDidMoveGit(() => this.followBranch()),
      watch.onDidSurvey((outcome) => {
        this.followBranch();
        this.view.message = outcome === 'failed' ? 'The check stopped early. The Fixture Guard log says why.' : '';
        if (this.timer) this.redraw();
        setContext('surveyed', true);
      }),
    );
  }

  /** The number on the view's icon: the fixtures that make `check` fail. */
  get badge(): number {
    return this.view.badge?.value ?? 0;
  }

  /** Works the changes out afresh, against a branch or against the accepted versions. */
  review(branch: string | undefined): void {
    this.branch = branch;
    this.forgetChanges();
    this.isComparing = false;
    this.latest.cancel();
    void this.memory.update(REVIEWED, branch);
    setContext('reviewing', branch !== undefined);
    this.redraw();
  }

  getChildren(row?: Row): Row[] {
    if (row) return row.id === CHANGES ? this.changeRows() : [...(row.children ?? [])];
    const { branch } = this;
    const standings = this.reports.standings();
    const problems = problemRows(this.reports.ownFiles());
    const rows = statusRows(standings);
    if (branch === undefined && !standings.some(([, { hasChanges }]) => hasChanges)) {
      this.forgetChanges();
      return [...problems, ...rows];
    }
    const against = branch === undefined ? 'since accepted' : `against ${branch}`;
    const icon = branch === undefined ? CHANGES : 'review';
    const heading: Row = {
      id: CHANGES,
      label: 'What changed',
      description: this.isComparing ? `${against}, comparing…` : against,
      icon: this.isComparing ? 'working' : icon,
      actions: branch === undefined ? ['harmless'] : [],
      expanded: true,
      children: [],
    };
    return [...problems, heading, ...rows];
  }

  dispose(): void {
    clearTimeout(this.timer);
    vscode.Disposable.from(this.listeners, this.view, this.changes).dispose();
  }

  private forgetChanges(): void {
    this.basis = undefined;
    this.explained = [WORKING];
  }

  private redraw(): void {
    clearTimeout(this.timer);
    this.timer = undefined;
    const value =
      this.reports.standings().filter(([, { fails }]) => fails).length + problemRows(this.reports.ownFiles()).length;
    this.view.badge = value > 0 ? { value, tooltip: `${value} to look at` } : undefined;
    this.changes.fire(undefined);
  }

  /** A review also rests on the branch, on the rules and on files that are no fixtures now. */
  private followBranch(): void {
    if (this.branch === undefined) return;
    this.basis = undefined;
    this.redraw();
  }

  /** They are worked out only when looked at, and the last ones stay meanwhile, so that the statuses never wait. */
  private changeRows(): Row[] {
    const concerned = this.reports.standings().filter(([, { hasChanges }]) => this.branch !== undefined || hasChanges);
    const basis = concerned.map(([, { name, lens, raw = '' }]) => name + lens + raw).join();
    if (basis !== this.basis) void this.explain(concerned.map(([file]) => file));
    this.basis = basis;
    return this.explained;
  }

  private async explain(files: string[]): Promise<void> {
    const token = this.latest.start();
    const input = { files, branch: this.branch };
    const busy = setTimeout(() => {
      this.isComparing = true;
      this.changes.fire(undefined);
    }, REDRAW_MS);
    const rows = await this.worker.run('changes', input, { drafts: await draftsFor(files), token }).catch(logFailure);
    clearTimeout(busy);
    if (token.isCancellationRequested) return;
    this.isComparing = false;
    this.explained = rows?.length === 0 ? [NONE] : (rows ?? [FAILED]);
    this.changes.fire(undefined);
  }
}

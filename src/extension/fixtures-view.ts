import * as vscode from 'vscode';
import { inert } from '../report/safe-text';
import { groupsIn } from '../service/review/model';
import { reviewRows, rowsBelow, rowsDownTo } from '../service/review/rows';
import type { Row } from '../service/row';
import { problemRows, statusRows } from '../service/view-rows';
import { log, MANAGE_TRUST, setContext, UNTRUSTED } from './messages';
import type { Reports } from './reports';
import type { ReviewState } from './review-state';
import { toTreeItem } from './tree-item';
import type { WorkspaceWatch } from './workspace-watch';

// Reports come in bursts, and redrawing the tree for each would make it flicker.
const REDRAW_MS = 300;

const WORKING: Row = { id: 'working', label: 'Comparing…', icon: 'working' };
const FAILED: Row = { id: 'failed', label: 'The changes could not be worked out; see the log.', icon: 'note' };
const NONE: Row = { id: 'none', label: 'No change to show.', icon: 'unchanged' };
const RESTRICTED: Row = {
  id: 'restricted',
  label: 'Trust the folder to see changes',
  tooltip: `${UNTRUSTED}, so no earlier version can be read.`,
  icon: 'untrusted',
  command: MANAGE_TRUST,
};

/** The Fixtures view: the changes by impact, then every fixture by status. */
export class FixturesView implements vscode.TreeDataProvider<Row>, vscode.Disposable {
  private readonly changes = new vscode.EventEmitter<undefined>();
  readonly onDidChangeTreeData = this.changes.event;
  private readonly view = vscode.window.createTreeView('fixtureGuard.fixtures', {
    treeDataProvider: this,
    manageCheckboxStateManually: true,
  });
  readonly onDidChangeCheckboxState = this.view.onDidChangeCheckboxState;
  private readonly listeners: vscode.Disposable;
  private timer: NodeJS.Timeout | undefined;
  private hasFailed = false;
  private drawn: readonly Row[] | undefined;

  constructor(
    private readonly review: ReviewState,
    private readonly reports: Reports,
    watch: WorkspaceWatch,
  ) {
    this.listeners = vscode.Disposable.from(
      reports.onDidChange(() => (this.timer ??= setTimeout(() => this.redraw(), REDRAW_MS))),
      review.onDidChange(() => this.redraw()),
      watch.onDidSurvey((outcome) => {
        const isNews = this.hasFailed !== (outcome === 'failed');
        this.hasFailed = outcome === 'failed';
        if (this.timer || isNews) this.redraw();
        setContext('surveyed', true);
      }),
    );
  }

  /** The number on the view's icon: the fixtures that make `check` fail. */
  get badge(): number {
    return this.view.badge?.value ?? 0;
  }

  /** The line above the rows. */
  get message(): string {
    return this.view.message ?? '';
  }

  get isVisible(): boolean {
    return this.view.visible;
  }

  get selection(): Row | undefined {
    return this.view.selection.at(0);
  }

  /** The rows of the changes as they stand. */
  get changeRows(): readonly Row[] {
    return (this.drawn ??= reviewRows(this.review.reviews, this.review.ticks));
  }

  getTreeItem(row: Row): vscode.TreeItem {
    return toTreeItem(row);
  }

  getChildren(row?: Row): Row[] {
    if (row) return [...rowsBelow(row)];
    const { review, reports } = this;
    // Changes are worked out only when they are looked at.
    void review.catchUp();
    this.view.message = this.describe();
    const statuses = statusRows(reports.standings(), review.hasChanges && vscode.workspace.isTrusted);
    return [...problemRows(reports.ownFiles()), ...this.changesOrWhyNot(), ...statuses];
  }

  getParent({ id }: Row): Row | undefined {
    return rowsDownTo(this.changeRows, id).at(-2);
  }

  /** Selects a row of the changes. One that has gone meanwhile is no fault. */
  async select(row: Row, focus: boolean): Promise<void> {
    await this.view.reveal(row, { select: true, focus }).then(undefined, (error: unknown) => log.debug(String(error)));
  }

  dispose(): void {
    clearTimeout(this.timer);
    vscode.Disposable.from(this.listeners, this.view, this.changes).dispose();
  }

  private changesOrWhyNot(): readonly Row[] {
    const { folders, hasChanges, isComparing } = this.review;
    if (!hasChanges) return [];
    if (!vscode.workspace.isTrusted) return [RESTRICTED];
    if (this.changeRows.length > 0) return this.changeRows;
    return [isComparing || folders === undefined ? WORKING : folders === 'failed' ? FAILED : NONE];
  }

  private describe(): string {
    const { branch, hasChanges, isComparing, reviews, ticks } = this.review;
    if (this.hasFailed) return 'The check stopped early. The Fixture Guard log says why.';
    const groups = hasChanges ? groupsIn(reviews) : [];
    const against = branch === undefined ? 'Since accepted' : `Against ${inert(branch)}`;
    if (groups.length === 0) return branch === undefined ? '' : against;
    const done = groups.filter((group) => ticks.has(group)).length;
    return `${against}: ${done} of ${groups.length} reviewed${isComparing ? ', comparing…' : ''}`;
  }

  private redraw(): void {
    clearTimeout(this.timer);
    this.timer = undefined;
    this.drawn = undefined;
    const failing = this.reports.standings().filter(([, { fails, isOldName }]) => fails && !isOldName);
    const value = failing.length + problemRows(this.reports.ownFiles()).length;
    this.view.badge = value > 0 ? { value, tooltip: `${value} to look at` } : undefined;
    setContext('hasChanges', this.review.hasChanges);
    this.changes.fire(undefined);
  }
}

import * as vscode from 'vscode';
import { changeRowsIn, groupRowsIn } from '../service/review/rows';
import type { ReviewGroup, Row } from '../service/row';
import type { FixturesView } from './fixtures-view';
import type { ReviewState } from './review-state';

/** Where a person stands in a review, and the steps from there. */
export class ReviewWalk implements vscode.Disposable {
  /** A group's row, with its index among them all, and the id of the change in it that was last shown. */
  private place: { readonly group: Row; readonly index: number; readonly change: string | undefined } | undefined;
  private readonly listener: vscode.Disposable;

  constructor(
    private readonly view: FixturesView,
    review: ReviewState,
  ) {
    this.listener = review.onDidChange(() => this.moveOnIfGone());
  }

  /** The row of the group that was last shown, as it is now. */
  get groupRow(): Row | undefined {
    return this.groupRows.find(({ id }) => id === this.place?.group.id);
  }

  get group(): ReviewGroup | undefined {
    return this.groupRow?.groups?.[0];
  }

  /** Whether a change of that group has been shown, and not only selected. */
  get hasShown(): boolean {
    return this.place?.change !== undefined;
  }

  /** Notes that a group, or one of its changes, is being shown. */
  standAt(row: Row): void {
    const groups = this.groupRows;
    const index = groups.findIndex(({ id }) => row.id === id || row.id.startsWith(`${id}/`));
    if (index < 0) return;
    const change = row.isGroup ? changeRowsIn(row).at(0)?.id : row.id;
    this.place = { group: groups[index], index, change };
  }

  /** The row one change on or back. A group's own row stands for its first change, so that it need not unfold. */
  step(by: 1 | -1): Row | undefined {
    const groups = this.groupRows;
    const index = this.indexIn(groups);
    if (index < 0) return groups.at(by > 0 ? 0 : -1);
    const changes = changeRowsIn(groups[index]);
    const next = changes.findIndex(({ id }) => id === this.place?.change) + by;
    if (next === 0) return groups[index];
    if (next > 0 && next < changes.length) return changes[next];
    if (by > 0 || index === 0) return by > 0 ? groups.at(index + 1) : undefined;
    return (
      changeRowsIn(groups[index - 1])
        .slice(1)
        .at(-1) ?? groups[index - 1]
    );
  }

  /** The first group that is not ticked, from the one that was last shown on, and then from the top. */
  nextUnticked(): Row | undefined {
    const groups = this.groupRows;
    const from = Math.max(0, this.indexIn(groups));
    return [...groups.slice(from), ...groups.slice(0, from)].find(({ isTicked }) => !isTicked);
  }

  dispose(): void {
    this.listener.dispose();
  }

  private get groupRows(): Row[] {
    return groupRowsIn(this.view.changeRows);
  }

  private indexIn(groups: readonly Row[]): number {
    return groups.findIndex(({ id }) => id === this.place?.group.id);
  }

  /** A group that was accepted or covered leaves its place to the next, which has not been shown yet. */
  private moveOnIfGone(): void {
    if (!this.place || this.groupRow) return;
    const groups = this.groupRows;
    const index = Math.min(this.place.index, groups.length - 1);
    this.place = index < 0 ? undefined : { group: groups[index], index, change: undefined };
    if (this.place && this.view.isVisible) void this.view.select(this.place.group, false);
  }
}

import * as vscode from 'vscode';
import { groupsIn } from '../../service/review/model';
import { groupRowsIn, rowsDownTo } from '../../service/review/rows';
import type { Row } from '../../service/row';
import { mention, Refusal, requireTrust, tell, withProgress } from '../messages';
import { explain } from './compare';
import { fileOf, type Parts } from './target';

/** What a key is bound with where it is pressed in the view, which then keeps the focus. */
export interface FromKey {
  readonly isInView?: boolean;
}

/** Shows the next change, or the one before, in Explain. */
export async function step(parts: Parts, by: 1 | -1, from: FromKey | undefined): Promise<void> {
  await requireChanges(parts);
  const row = parts.walk.step(by);
  if (row) await goTo(parts, row, from);
  else mention(by > 0 ? 'That was the last change.' : 'That is the first change.');
}

/** Ticks the group that is shown and goes on to the next that is not ticked, or unticks it and stays. */
export async function toggleReviewed(parts: Parts, from: FromKey | Row | undefined): Promise<void> {
  await requireChanges(parts);
  const { walk, view } = parts;
  const given = from && 'id' in from ? from : undefined;
  const keyed = from && !('id' in from) ? from : undefined;
  // A heading is not shown in Explain, so it is known by the selection alone.
  const heading = keyed?.isInView && view.selection?.groups && !view.selection.isGroup ? view.selection : undefined;
  const isInSight =
    walk.hasShown && (keyed?.isInView === true || walk.group?.digests.has(fileOf(parts, undefined) ?? '') === true);
  const id = (given ?? heading ?? (isInSight ? walk.groupRow : undefined))?.id;
  const row = id === undefined ? undefined : rowsDownTo(view.changeRows, id).findLast(({ groups }) => groups);
  // A key ticks nothing that is out of sight, so the group is shown first.
  const next = walk.nextUnticked() ?? walk.groupRow;
  if (row) await setReviewed(parts, row, !row.isTicked, given ? { isInView: true } : keyed);
  else if (next) await goTo(parts, next, keyed);
}

/** Ticks or unticks a row's groups. After a tick, the next group that is not ticked is shown. */
export async function setReviewed(parts: Parts, row: Row, isTicked: boolean, from?: FromKey): Promise<void> {
  const { review, walk } = parts;
  review.tick(row.groups ?? [], isTicked);
  if (!isTicked) return;
  walk.standAt(groupRowsIn([row]).at(-1) ?? row);
  const next = walk.nextUnticked();
  if (next) await goTo(parts, next, from);
  else if (review.branch !== undefined)
    tell('Every group is reviewed.', { 'End Review': () => review.against(undefined) });
  else
    tell('Every group is reviewed.', {
      'Accept Reviewed': () => vscode.commands.executeCommand('fixtureGuard.acceptReviewed'),
    });
}

/** Selects a group or a change, and shows it in Explain. The focus stays in the view, or else goes to Explain. */
export async function goTo(parts: Parts, row: Row, from?: FromKey): Promise<void> {
  const isInView = from?.isInView === true;
  await Promise.all([explain(parts, row, isInView), parts.view.select(row, isInView)]);
}

/** Changes are worked out only when they are wanted, so this waits for them unless some are listed already. */
export async function requireChanges({ review }: Parts): Promise<void> {
  requireTrust('no change can be listed');
  const listed = review.catchUp();
  if (groupsIn(review.reviews).length === 0) await withProgress('Comparing', () => listed);
  if (groupsIn(review.reviews).length === 0) throw new Refusal('There is no change to review.');
}

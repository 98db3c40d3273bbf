import { basename, sep } from 'node:path';
import { appendTo, once } from '../../core/json/collections';
import { counted } from '../../core/text/tokens';
import type { ReviewGroup, Row } from '../row';
import { CHANGE_ROOM } from '../telling';
import { paged, shortNames, withTellingLabels } from '../view-rows';
import type { FolderReview } from './model';
import type { Ticks } from './ticks';

// More places of one cause seldom tell anything new, so the rest are one click away.
const FIRST_CHANGES = 20;

/** The rows of some folders' changes: by impact, then by endpoint, then by field. */
export function reviewRows(reviews: readonly FolderReview[], ticks: Ticks): Row[] {
  const folders = reviews.flatMap(({ folder, sections }) => {
    const children = sections.map(({ heading, groups }) => (groups ? impactRow(heading, groups, ticks) : heading));
    const row = { id: `changes/${folder}`, label: basename(folder), icon: 'project', expanded: true, children };
    return children.length > 0 ? row : [];
  });
  return folders.length === 1 ? folders[0].children : folders;
}

function impactRow(heading: Row, groups: readonly ReviewGroup[], ticks: Ticks): Row {
  // A break is ticked by itself, so that none is taken along with others.
  const box = (some: readonly ReviewGroup[]): Partial<Row> =>
    groups[0].impact === 'breaking' ? {} : { groups: some, isTicked: some.every((group) => ticks.has(group)) };
  const progress = (some: readonly ReviewGroup[]): string => {
    const done = some.filter((group) => ticks.has(group)).length;
    return done > 0 ? `${done} of ${some.length} reviewed` : String(some.length);
  };
  const rowsOf = (id: string, some: readonly ReviewGroup[]): readonly Row[] =>
    paged(id, withTellingLabels(some.map((group) => groupRow(group, ticks))));
  const byHolder = new Map<string | undefined, ReviewGroup[]>();
  for (const group of groups) appendTo(byHolder, group.holder, group);
  const holderRow = ([label = '', some]: [string | undefined, ReviewGroup[]]): Row => {
    const id = `${heading.id}/${label}`;
    return { id, label, description: progress(some), ...box(some), expanded: true, children: rowsOf(id, some) };
  };
  const children = byHolder.has(undefined)
    ? rowsOf(heading.id, groups)
    : paged(heading.id, withTellingLabels([...byHolder].map(holderRow)));
  return { ...heading, description: progress(groups), ...box(groups), children };
}

function groupRow(group: ReviewGroup, ticks: Ticks): Row {
  const { row, digests, remark } = group;
  return {
    ...row,
    description: [counted(digests.size, 'fixture'), remark].filter(Boolean).join(' · '),
    groups: [group],
    isTicked: ticks.has(group),
    isGroup: true,
    later: once(() => changeRows(group)),
  };
}

/** The rows of a group's changes in the fixtures that it still has. */
export function listedChanges({ changes, digests }: ReviewGroup): Row[] {
  return (JSON.parse(changes) as Row[]).filter(({ file = '' }) => digests.has(file));
}

function changeRows(group: ReviewGroup): Row[] {
  const {
    row: { id },
    digests,
    unlisted,
  } = group;
  const rows = withTellingLabels(listedChanges(group), CHANGE_ROOM);
  // Explain has every change of a fixture, also those that the list had no room for.
  const names = shortNames(unlisted > 0 ? [...digests.keys()].map((file) => file.replaceAll(sep, '/')) : []);
  const files = [...(unlisted > 0 ? digests.keys() : [])].map((file): Row => {
    const label = names.get(file.replaceAll(sep, '/')) ?? file;
    return { id: `${id}/in ${file}`, label, description: 'all its changes', icon: 'file', file, actions: ['explain'] };
  });
  const rest = [...rows.slice(FIRST_CHANGES), ...withTellingLabels(files)];
  const label = `and ${Math.max(0, rows.length - FIRST_CHANGES) + unlisted} more`;
  const more = rest.length > 0 ? [{ id: `${id}/rest`, label, children: paged(`${id}/rest`, rest) }] : [];
  return [...rows.slice(0, FIRST_CHANGES), ...more];
}

/** A row's children, whether they were made already or not. */
export function rowsBelow({ children, later }: Row): readonly Row[] {
  return children ?? later?.() ?? [];
}

/** The rows of groups among some rows, in order. */
export function groupRowsIn(rows: readonly Row[]): Row[] {
  return rows.flatMap((row) => (row.isGroup ? row : groupRowsIn(row.children ?? [])));
}

/** The rows of a group's listed changes, in order. */
export function changeRowsIn(group: Row): Row[] {
  return rowsBelow(group).flatMap((row) => (row.change ? row : changeRowsIn(row)));
}

/** The rows from the top down to the one with an id. A change's id starts with its group's. */
export function rowsDownTo(rows: readonly Row[], id: string): Row[] {
  for (const row of rows) {
    if (row.id === id) return [row];
    const below = row.isGroup && !id.startsWith(`${row.id}/`) ? [] : rowsDownTo(rowsBelow(row), id);
    if (below.length > 0) return [row, ...below];
  }
  return [];
}

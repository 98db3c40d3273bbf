import { basename } from 'node:path';
import type { Change, ChangeGroup, Explanation } from '../../core/explain/change';
import { pathToSelector } from '../../core/json/paths';
import { describeRule } from '../../core/rules/rule';
import { counted } from '../../core/text/counted';
import { countsText } from '../../project/check/verdict';
import type { Problem } from '../../project/problem';
import type { Project } from '../../project/project';
import type { Workspace } from '../../project/workspace';
import { describeChange, describeGroup, describeReach } from '../../report/change-text';
import { explanationNotes, foldLine, splitGroups } from '../../report/report';
import { namedRow, paged, type Row } from '../outline';

const MOST_GROUPS = 400;
const MOST_CHANGES = 2000;
const MOST_CHANGES_IN_GROUP = 100;
const MOST_NOTES = 5;

/** One project's explanation, and what is needed to point into its files. */
export interface Explained {
  readonly id: string;
  readonly workspace: Workspace;
  readonly project: Project;
  readonly explanation: Explanation;
  readonly problems: readonly Problem[];
  /** Whether to list the files too; a review has no statuses to do that. */
  readonly listFiles: boolean;
}

/** An explanation as rows of the Fixtures view: what must be read first, then the fold, then notes. */
export function changeRows(explained: Explained): Row[] {
  const { id, explanation } = explained;
  const { shown, folded } = splitGroups(explanation);
  const each = Math.max(2, Math.min(MOST_CHANGES_IN_GROUP, Math.floor(MOST_CHANGES / explanation.groups.length)));
  const rowsOf = (groups: readonly ChangeGroup[], owner: string): Row[] => [
    ...paged(
      owner,
      groups.slice(0, MOST_GROUPS).map((group, index) => groupRow(explained, group, `${owner}/${index}`, each)),
    ),
    ...restRow(owner, groups.length - MOST_GROUPS),
  ];
  const count = folded.reduce((sum, group) => sum + group.count, 0);
  const fold: Row = {
    id: `${id}/fold`,
    label: 'Likely noise',
    description: `${counted(count, 'change')} with no rule yet`,
    tooltip: `${foldLine(folded)}. They count as changes until a rule covers them.`,
    icon: 'fold',
    actions: ['learn'],
    file: explained.project.denyListFile,
    children: rowsOf(folded, `${id}/fold`),
  };
  return [...rowsOf(shown, id), ...(count > 0 ? [fold] : []), ...filesRow(explained), ...noteRows(explained)];
}

function groupRow({ workspace, project }: Explained, group: ChangeGroup, place: string, most: number): Row {
  const { op, label, selector, count, offer } = group;
  const id = `${place}/${op} ${selector}`;
  const listed = group.changes.slice(0, most).map((change, index) => changeRow(workspace, change, `${id}/${index}`));
  const reason = op === 'moved' ? 'its order moves' : 'moves between recordings';
  const onOffer = offer.length > 0 ? `. On offer: ${offer.map(describeRule).join(', ')}` : '';
  return {
    id,
    label: `${label} ${op}`,
    description: describeReach(group),
    tooltip: `${describeGroup(group)}, at ${selector}${onOffer}`,
    icon: op,
    actions: offer.length > 0 ? ['cover'] : [],
    offer: { denyListFile: project.denyListFile, additions: offer.map((rule) => ({ rule, reason })) },
    children: [...listed, ...restRow(id, count - listed.length)],
  };
}

function changeRow(workspace: Workspace, change: Change, id: string): Row {
  const { file, path, line, column = 1 } = change;
  const sign = change.old === undefined ? '+ ' : change.new === undefined ? '− ' : '';
  const values = (change.old === change.new ? '' : sign) + describeChange(change);
  return {
    id,
    label: basename(file) + (line === undefined ? '' : `:${line}`),
    description: values,
    tooltip: `${file}, at ${pathToSelector(path)}: ${values}`,
    file: workspace.resolve(file),
    position: line === undefined ? undefined : { line, column },
    actions: line === undefined ? ['explain', 'gone'] : ['explain'],
  };
}

function filesRow({ id, workspace, explanation, listFiles }: Explained): Row[] {
  const rows = explanation.files.flatMap((outcome): Row | [] => {
    const summary = listFiles ? countsText(outcome) : '';
    if (summary === '') return [];
    const file = workspace.resolve(outcome.file);
    const actions = workspace.host.stat(file) ? ['explain'] : ['explain', 'gone'];
    return { id: `${id}/files/${file}`, ...namedRow(outcome.file, [summary]), icon: 'file', file, actions };
  });
  const heading = { id: `${id}/files`, label: 'Fixtures that differ', description: String(rows.length), icon: 'files' };
  return rows.length === 0 ? [] : [{ ...heading, children: paged(heading.id, rows) }];
}

function noteRows({ id, workspace, explanation, problems }: Explained): Row[] {
  const fallbacks = explanation.files.filter(({ method }) => method !== 'aligned');
  const notes = [
    ...problems.map(({ file, reason }) => ({ file: workspace.nameOf(file), note: reason })),
    ...explanationNotes({ ...explanation, files: fallbacks }),
  ];
  const rows = notes.slice(0, MOST_NOTES).map(({ file = '.', note }, index): Row => {
    const label = file === '.' ? note : `${basename(file)}: ${note}`;
    return { id: `${id}/note ${index}`, label, tooltip: label, icon: 'note' };
  });
  return [...rows, ...restRow(`${id}/notes`, notes.length - MOST_NOTES)];
}

function restRow(owner: string, count: number): Row[] {
  const tooltip = '"fixture-guard diff --verbose" lists more.';
  return count > 0 ? [{ id: `${owner}/rest`, label: `and ${count} more`, tooltip }] : [];
}

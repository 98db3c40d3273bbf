import { basename } from 'node:path';
import type { Change, ChangeGroup, Explanation } from '../../core/explain/change';
import { type Impact, IMPACTS } from '../../core/rules/deny-list-schema';
import { pathToSelector } from '../../core/text/path-shapes';
import { sha256 } from '../../core/text/sha256';
import { counted } from '../../core/text/words';
import { countsText } from '../../project/check/verdict';
import { offerForGroup, type ProjectPlan } from '../../project/deny-list/addition';
import type { Workspace } from '../../project/workspace';
import { describeChange, describeContext, describeReach } from '../../report/change-text';
import { changeCount, explanationNotes, IMPACT_HEADINGS, offerText, type Report } from '../../report/report';
import { namedRow, paged, type Row, shortNames, type ShortNames, type SomeFixtures } from '../outline';

const MOST_GROUPS = 400;
const MOST_CHANGES = 2000;
const MOST_CHANGES_IN_GROUP = 100;
const MOST_NOTES = 5;
const LONGEST_VALUE = 24;

/** An explanation, and what is needed to point into its files. */
export interface Explained extends Pick<Report, 'ruleChanges' | 'problems'> {
  readonly id: string;
  readonly workspace: Workspace;
  readonly explanation: Explanation;
  readonly plans: readonly ProjectPlan[];
  /** A review has nothing to accept, and no statuses to list its files. */
  readonly isReview: boolean;
}

/** An explanation as rows of the Fixtures view: its groups by impact, then the rules that changed, then notes. */
export function changeRows(explained: Explained): Row[] {
  const names = shortNames(explained.explanation.files.map(({ file }) => file));
  return [
    ...IMPACTS.flatMap((impact) => impactRow(explained, impact, names)),
    ...rulesRow(explained),
    ...filesRow(explained, names),
    ...noteRows(explained),
  ];
}

function impactRow(explained: Explained, impact: Impact, names: ShortNames): Row[] {
  const { explanation, plans } = explained;
  const groups = explanation.groups.filter((group) => group.impact === impact);
  if (groups.length === 0) return [];
  const id = `${explained.id}/${impact}`;
  const each = Math.max(2, Math.min(MOST_CHANGES_IN_GROUP, Math.floor(MOST_CHANGES / explanation.groups.length)));
  const rows = groups
    .slice(0, MOST_GROUPS)
    .map((group) => groupRow(explained, group, `${id}/${sha256(group.key).slice(0, 12)}`, each, names));
  const accepting = acceptance(
    explained,
    impact,
    groups.flatMap(({ files }) => files),
  );
  const isFold = impact === 'noise' && plans.length > 0;
  const fold = impact === 'noise' ? ' They count as changes until a rule covers them.' : '';
  return [
    {
      id,
      label: IMPACT_HEADINGS[impact],
      description: String(groups.length),
      tooltip: `${counted(groups.length, 'group')} with ${counted(changeCount(groups), 'change')}.${fold}${accepting.tooltip}`,
      icon: `impact ${impact}`,
      actions: [...(isFold ? ['learn'] : []), ...accepting.actions],
      file: isFold ? plans[0].project.denyListFile : undefined,
      fixtures: accepting.fixtures,
      expanded: impact === 'breaking' || impact === 'added' || (impact === 'value' && explanation.groups.length <= 10),
      children: [...paged(id, rows), ...restRow(id, groups.length - MOST_GROUPS)],
    },
  ];
}

/** Accepting a group never takes a fixture in which something worse changed too. */
function acceptance(
  { workspace, isReview }: Explained,
  impact: Impact,
  names: readonly string[],
): { actions: string[]; tooltip: string; fixtures?: SomeFixtures } {
  if (isReview) return { actions: [], tooltip: '' };
  const fixtures = {
    files: [...new Set(names)].map((name) => workspace.resolve(name)),
    only: IMPACTS.slice(IMPACTS.indexOf(impact)),
  };
  return {
    actions: ['accept'],
    tooltip: ' Accept takes its fixtures whole, but for those in which something worse changed.',
    fixtures,
  };
}

function groupRow(explained: Explained, group: ChangeGroup, id: string, most: number, names: ShortNames): Row {
  const { workspace, plans } = explained;
  const { impact, op, title, selector, count, changes, files, hiddenBy } = group;
  const listed = changes.slice(0, most).map((change, index) => changeRow(workspace, change, `${id}/${index}`, names));
  const offer = offerForGroup(plans, group);
  const plan = plans.find((each) => offerForGroup([each], group)?.additions.length);
  const additions = plan ? (offerForGroup([plan], group)?.additions ?? []) : [];
  const accepting = acceptance(explained, impact, files);
  const sentences = [
    `${title}, ${describeContext(group)}`,
    `In the file: ${selector}`,
    offerText(offer, 'on offer')?.replace(/^./, (first) => first.toUpperCase()),
  ];
  const sample = impact === 'noise' && describeChange(changes[0], LONGEST_VALUE);
  return {
    id,
    label: title,
    description: [hiddenBy !== undefined && 'hidden by a new rule', sample, describeReach(group)]
      .filter(Boolean)
      .join(' · '),
    tooltip: `${sentences.filter(Boolean).join('. ')}.${accepting.tooltip}`,
    icon: op,
    actions: [...(plan ? ['cover'] : []), ...accepting.actions],
    fixtures: accepting.fixtures,
    offer: plan && { denyListFile: plan.project.denyListFile, additions },
    children: [...listed, ...restRow(id, count - listed.length)],
  };
}

/** The values come first, since a narrow view cuts a row's end. */
function changeRow(workspace: Workspace, change: Change, id: string, names: ShortNames): Row {
  const { file, path, exchange, line, column = 1 } = change;
  const sign = change.old === change.new ? '' : change.old === undefined ? '+ ' : change.new === undefined ? '− ' : '';
  const place = (names.get(file) ?? file) + (line === undefined ? '' : `:${line}`);
  const values = describeChange(change, LONGEST_VALUE);
  return {
    id,
    label: values === '' ? place : sign + values,
    description: values === '' ? '' : place,
    tooltip: `${[file, exchange, pathToSelector(path)].filter(Boolean).join(', ')}: ${describeChange(change)}`,
    file: workspace.resolve(file),
    position: line === undefined ? undefined : { line, column },
    path,
    actions: line === undefined ? ['explain', 'gone'] : ['explain'],
  };
}

function rulesRow({ id, workspace, ruleChanges = [] }: Explained): Row[] {
  const rows = ruleChanges.flatMap(({ file, ...rules }) =>
    (['added', 'removed'] as const).flatMap((op) =>
      rules[op].map((rule): Row => ({
        id: `${id}/rules/${file} ${op} ${rule}`,
        label: rule,
        description: file,
        tooltip: `${file}: ${op} ${rule}`,
        icon: op,
        file: workspace.resolve(file),
      })),
    ),
  );
  const heading = {
    id: `${id}/rules`,
    label: 'Rules that changed',
    description: String(rows.length),
    icon: 'rules',
    expanded: true,
  };
  return rows.length === 0 ? [] : [{ ...heading, children: paged(heading.id, rows) }];
}

function filesRow({ id, workspace, explanation, isReview }: Explained, names: ShortNames): Row[] {
  const rows = explanation.files.flatMap((outcome): Row | [] => {
    const summary = isReview ? countsText(outcome) : '';
    if (summary === '') return [];
    const file = workspace.resolve(outcome.file);
    const actions = workspace.host.stat(file) ? ['explain'] : ['explain', 'gone'];
    return { id: `${id}/files/${file}`, ...namedRow(outcome.file, names, [summary]), icon: 'file', file, actions };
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

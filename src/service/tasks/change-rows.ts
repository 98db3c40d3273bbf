import { basename } from 'node:path';
import type { Change, ChangeGroup, Explanation, FileOutcome } from '../../core/explain/change';
import { IMPACTS } from '../../core/rules/rule';
import { exactly, pathShapeOf } from '../../core/text/path-shapes';
import { sha256 } from '../../core/text/sha256';
import { counted } from '../../core/text/tokens';
import { countsText } from '../../project/check/verdict';
import { offerForGroup, type ProjectPlan } from '../../project/deny-list/addition';
import type { FileSecret } from '../../project/fixtures/reading';
import type { Workspace } from '../../project/project';
import { describeChange, describeContext, describePlace, describeReach, describeWhy } from '../../report/change-text';
import { describeRuleChange, type Note, reportOutline, type RuleChange } from '../../report/outline';
import { changeCount, offerText, type Report } from '../../report/report';
import { pointedAt } from '../fields-at';
import { namedRow, paged, type Row, shortNames, type ShortNames, type SomeFixtures } from '../view-rows';

// Each group is a row with buttons and an offer to work out, so an impact lists two pages of them.
const MOST_GROUPS = 400;
// All rows pass to the editor in one message, so the groups share this many changes.
const MOST_CHANGES = 2000;
// More places of one cause tell nothing new.
const MOST_CHANGES_IN_GROUP = 100;
// It takes two places to see what they have in common.
const FEWEST_CHANGES_IN_GROUP = 2;
// With no more groups than this, changed values fit in view and start unfolded.
const FEW_GROUPS = 10;
// Notes stand unfolded below the changes, and must not push the statuses out of sight.
const MOST_NOTES = 5;
// Two values and an arrow must fit a side bar.
const LONGEST_VALUE = 24;

/** An explanation, and what is needed to point into its files. */
export interface Explained extends Pick<Report, 'ruleChanges' | 'problems' | 'secrets'> {
  readonly id: string;
  readonly workspace: Workspace;
  readonly explanation: Explanation;
  readonly plans: readonly ProjectPlan[];
  /** A review has nothing to accept, and no statuses to list its files. */
  readonly isReview: boolean;
}

/** An explanation's outline as rows of the Fixtures view. */
export function changeRows(explained: Explained): Row[] {
  const { workspace, explanation, ruleChanges, secrets, isReview } = explained;
  const names = shortNames(explanation.files.map(({ file }) => file));
  const problems = explained.problems.map((problem) => ({ ...problem, file: workspace.nameOf(problem.file) }));
  return reportOutline({ explanation, ruleChanges, secrets, problems }, 'editor').flatMap((section): Row | Row[] => {
    const { kind, entries } = section;
    const id = `${explained.id}/${section.id}`;
    const heading = { id, label: section.heading, description: String(entries.length), icon: section.id };
    const expanded = section.weight !== 'folded';
    if (kind === 'groups') return impactRow(explained, { ...heading, expanded }, entries, names);
    if (kind === 'notes') return noteRows(explained.id, entries);
    if (kind === 'secrets') {
      const rows = entries.map((secret) => secretRow(workspace, id, secret, names));
      return { ...heading, expanded, children: paged(id, rows) };
    }
    if (kind === 'rules') {
      const rules = entries.map((rule) => ruleRow(workspace, id, rule));
      return { ...heading, expanded, children: paged(id, rules) };
    }
    const rows = kind === 'files' && isReview ? entries.flatMap((file) => fileRow(workspace, id, file, names)) : [];
    return rows.length === 0 ? [] : { ...heading, description: String(rows.length), children: paged(id, rows) };
  });
}

function impactRow(explained: Explained, heading: Row, groups: readonly ChangeGroup[], names: ShortNames): Row {
  const { explanation, plans } = explained;
  const { id } = heading;
  const [{ impact }] = groups;
  const share = Math.floor(MOST_CHANGES / explanation.groups.length);
  const each = Math.max(FEWEST_CHANGES_IN_GROUP, Math.min(MOST_CHANGES_IN_GROUP, share));
  const rows = groups
    .slice(0, MOST_GROUPS)
    .map((group) => groupRow(explained, group, `${id}/${sha256(group.key).slice(0, 12)}`, each, names));
  const accepting = acceptance(explained, groups);
  const isFold = impact === 'noise' && plans.length > 0;
  const fold = impact === 'noise' ? ' They count as changes until a rule covers them.' : '';
  return {
    ...heading,
    tooltip: `${counted(groups.length, 'group')} with ${counted(changeCount(groups), 'change')}.${fold}${accepting.tooltip}`,
    icon: `impact ${impact}`,
    actions: [...(isFold ? ['learn'] : []), ...accepting.actions],
    file: isFold ? plans[0].project.denyListFile : undefined,
    fixtures: accepting.fixtures,
    expanded: heading.expanded === true || (impact === 'value' && explanation.groups.length <= FEW_GROUPS),
    children: [...paged(id, rows), ...restRow(id, groups.length - MOST_GROUPS)],
  };
}

/** Accepting a group never takes a fixture in which something worse changed too. */
function acceptance(
  { workspace, isReview }: Explained,
  groups: readonly ChangeGroup[],
): { actions: string[]; tooltip: string; fixtures?: SomeFixtures } {
  if (isReview) return { actions: [], tooltip: '' };
  const files = [...new Set(groups.flatMap((group) => group.files))].map((name) => workspace.resolve(name));
  const tooltip = ' Accept takes its fixtures whole, but for those in which something worse changed.';
  return { actions: ['accept'], tooltip, fixtures: { files, only: IMPACTS.slice(IMPACTS.indexOf(groups[0].impact)) } };
}

function groupRow(explained: Explained, group: ChangeGroup, id: string, most: number, names: ShortNames): Row {
  const { workspace, plans } = explained;
  const { impact, op, title, selector, count, changes, hiddenBy } = group;
  // A fixture that came, went or was renamed has no field that a rule could be about.
  const isOfField = changes[0].path.length > 0 || group.label !== 'fixture';
  const listed = changes
    .slice(0, most)
    .map((change, index) => changeRow(workspace, change, `${id}/${index}`, names, isOfField));
  const offer = offerForGroup(plans, group);
  const plan = plans.find((each) => offerForGroup([each], group)?.proposals.length);
  const additions = plan ? (offerForGroup([plan], group)?.proposals ?? []) : [];
  const accepting = acceptance(explained, [group]);
  const sentences = [
    `${title}, ${describeContext(group)}`,
    describeWhy(group),
    `In the file: ${selector}`,
    offerText(offer, 'on offer')?.replace(/^./, (first) => first.toUpperCase()),
  ];
  const sample = impact === 'noise' && describeChange(changes[0], LONGEST_VALUE);
  return {
    id,
    label: title,
    description: [hiddenBy !== undefined && 'hidden by a new rule', sample, describeReach(group), describeWhy(group)]
      .filter(Boolean)
      .join(' · '),
    tooltip: `${sentences.filter(Boolean).join('. ')}.${accepting.tooltip}`,
    icon: op,
    actions: [...(plan ? ['cover'] : []), ...accepting.actions, ...(isOfField ? ['field'] : [])],
    about: isOfField
      ? { ...pointedAt(selector, changes[0].path), file: workspace.resolve(changes[0].file) }
      : undefined,
    fixtures: accepting.fixtures,
    offer: plan && { denyListFile: plan.project.denyListFile, additions },
    children: [...listed, ...restRow(id, count - listed.length)],
  };
}

/** The values come first, since a narrow view cuts a row's end. */
function changeRow(workspace: Workspace, change: Change, id: string, names: ShortNames, isOfField: boolean): Row {
  const { file, path, exchange, field, line, column = 1 } = change;
  const place = (names.get(file) ?? file) + (line === undefined ? '' : `:${line}`);
  const values = describeChange(change, LONGEST_VALUE);
  const inBody = field !== undefined && describePlace(change);
  return {
    id,
    label: values === '' ? place : signOf(change) + values,
    description: [values !== '' && place, inBody].filter(Boolean).join(' · '),
    tooltip: `${[file, field === undefined && exchange, describePlace(change)].filter(Boolean).join(', ')}: ${describeChange(change)}`,
    file: workspace.resolve(file),
    position: line === undefined ? undefined : { line, column },
    path,
    actions: ['explain', ...(line === undefined ? ['gone'] : []), ...(isOfField ? ['field'] : [])],
    about: isOfField ? { ...pointedAt(exactly(pathShapeOf(path)), path), file: workspace.resolve(file) } : undefined,
  };
}

function signOf({ old, new: fresh }: Change): string {
  if (old === undefined) return fresh === undefined ? '' : '+ ';
  return fresh === undefined ? '− ' : '';
}

function ruleRow(workspace: Workspace, owner: string, change: RuleChange): Row {
  const { file, op, rule } = change;
  const id = `${owner}/${file} ${op} ${rule}`;
  const tooltip = describeRuleChange(change);
  return { id, label: rule, description: file, tooltip, icon: op, file: workspace.resolve(file) };
}

function secretRow(workspace: Workspace, owner: string, secret: FileSecret, names: ShortNames): Row {
  const { file, selector, reason, places } = secret;
  const place = { file: workspace.resolve(file), position: places[0].range.start };
  return { id: `${owner}/${file} ${selector}`, label: reason, description: names.get(file) ?? file, ...place };
}

function fileRow(workspace: Workspace, owner: string, outcome: FileOutcome, names: ShortNames): Row[] {
  const summary = countsText(outcome);
  if (summary === '') return [];
  const file = workspace.resolve(outcome.file);
  const actions = workspace.host.stat(file) ? ['explain'] : ['explain', 'gone'];
  return [{ id: `${owner}/${file}`, ...namedRow(outcome.file, names, [summary]), icon: 'file', file, actions }];
}

function noteRows(id: string, notes: readonly Note[]): Row[] {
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

import { basename } from 'node:path';
import type { Explanation, FileOutcome } from '../../core/explain/change';
import { counted } from '../../core/text/tokens';
import { countsText } from '../../project/check/verdict';
import type { FileSecret } from '../../project/fixtures/reading';
import type { Workspace } from '../../project/project';
import { describeRuleChange, type Note, reportOutline, type RuleChange } from '../../report/outline';
import { changeCount, type Report } from '../../report/report';
import type { Row } from '../row';
import { namedRow, paged, shortNames, type ShortNames, withTellingLabels } from '../view-rows';
import { type GroupContext, reviewGroupOf } from './group-model';
import type { ReviewSection } from './model';

// With no more groups than this, changed values fit in view and start unfolded.
const FEW_GROUPS = 10;
// Notes stand unfolded below the changes, and must not push the statuses out of sight.
const MOST_NOTES = 5;

/** An explanation, and what is needed to point into its files. */
export interface Explained extends Pick<Report, 'ruleChanges' | 'problems' | 'secrets'>, Omit<GroupContext, 'names'> {
  readonly explanation: Explanation;
}

/** An explanation's outline as sections of the Fixtures view. */
export function sectionsOf(explained: Explained): ReviewSection[] {
  const { workspace, explanation, ruleChanges, secrets, branch, plans } = explained;
  const names = shortNames([
    ...explanation.files.map(({ file }) => file),
    ...explanation.groups.flatMap(({ files }) => files),
  ]);
  const problems = explained.problems.map((problem) => ({ ...problem, file: workspace.nameOf(problem.file) }));
  const owner = `changes/${workspace.folder}`;
  return reportOutline({ explanation, ruleChanges, secrets, problems }, 'editor').flatMap(
    (section): ReviewSection[] => {
      const { kind, entries } = section;
      const id = `${owner}/${section.id}`;
      const heading = { id, label: section.heading, icon: section.id, expanded: section.weight !== 'folded' };
      const holding = (rows: Row[]): ReviewSection[] =>
        rows.length === 0
          ? []
          : [
              {
                heading: { ...heading, description: String(rows.length), children: paged(id, withTellingLabels(rows)) },
              },
            ];
      if (kind === 'notes') return noteRows(owner, entries).map((row) => ({ heading: row }));
      if (kind === 'secrets') return holding(entries.map((secret) => secretRow(workspace, id, secret, names)));
      if (kind === 'rules') return holding(entries.map((rule) => ruleRow(workspace, id, rule)));
      // A review of a branch has no statuses to list its files.
      if (kind === 'files')
        return branch === undefined ? [] : holding(entries.flatMap((file) => fileRow(workspace, id, file, names)));
      if (kind !== 'groups') return [];
      const [{ impact }] = entries;
      const isFold = impact === 'noise' && plans.length > 0;
      const fold = impact === 'noise' ? ' They count as changes until a rule covers them.' : '';
      const row = {
        ...heading,
        tooltip: `${counted(entries.length, 'group')} with ${counted(changeCount(entries), 'change')}.${fold}`,
        icon: `impact ${impact}`,
        actions: isFold ? ['learn'] : [],
        file: isFold ? plans[0].project.denyListFile : undefined,
        expanded: heading.expanded || (impact === 'value' && explanation.groups.length <= FEW_GROUPS),
      };
      return [{ heading: row, groups: entries.map((group) => reviewGroupOf({ ...explained, names }, id, group)) }];
    },
  );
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
  return [
    { id: `${owner}/${file}`, ...namedRow(outcome.file, names, [summary]), icon: 'file', file, actions: ['explain'] },
  ];
}

function noteRows(id: string, notes: readonly Note[]): Row[] {
  const rows = notes.map(({ file = '.', note }, index): Row => {
    const label = file === '.' ? note : `${basename(file)}: ${note}`;
    return { id: `${id}/note ${index}`, label, tooltip: label, icon: 'note' };
  });
  const rest = rows.splice(MOST_NOTES);
  const more = { id: `${id}/notes`, label: `and ${rest.length} more`, children: paged(`${id}/notes`, rest) };
  return rest.length > 0 ? [...rows, more] : rows;
}

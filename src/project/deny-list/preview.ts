import type { ChangeGroup } from '../../core/explain/change';
import { KINDS, ruleKey } from '../../core/rules/kinds';
import type { Impact } from '../../core/rules/rule';
import { counted, namedFew } from '../../core/text/tokens';
import { checkPart } from '../check/check';
import { Comparer } from '../check/comparer';
import { passes, type Verdict } from '../check/verdict';
import { withDrafts } from '../draft-host';
import { wholeOf } from '../fixtures/selection';
import type { Progress } from '../host';
import { Project, Workspace } from '../project';
import { type AppliedEdit, applyEdit } from './add-rules';
import { describeAddition, describePlaced } from './addition';
import type { PlacedRule } from './file';
import type { RuleEdit } from './rule-edit';
import { type RuleUsage, ruleUsage } from './rule-usage';

/** The rules are listed in full. What follows from them must not push them off the screen. */
const MOST_GROUPS = 10;

/** How the reach of one rule changes. A new rule had no places before. */
export interface ReachChange extends PlacedRule {
  readonly placesBefore: number;
  readonly places: number;
  readonly fileCount: number;
  /** The shapes of the paths that it comes to reach, or no longer does. */
  readonly fields: readonly string[];
}

/** How many changes a group has before and after. It goes where none are left, and is new where it had none. */
export interface GroupShift {
  readonly title: string;
  readonly selector: string;
  readonly impact: Impact;
  readonly before: number;
  readonly after: number;
}

/** All that an edit would do. It is plain data. */
export interface Preview extends AppliedEdit {
  readonly whyNot?: string | undefined;
  /** The rules that hide more than before, the new ones among them. */
  readonly hides: readonly ReachChange[];
  /** The rules that stay as they are written, and hide less. */
  readonly switchedOff: readonly ReachChange[];
  readonly groups: readonly GroupShift[];
  /** The fixtures that come to pass, and those that pass now and then would not. */
  readonly cleared: readonly string[];
  readonly failing: readonly string[];
}

/** Tries an edit out, and writes nothing. Throws a `ProblemError`. */
export function previewOf(workspace: Workspace, project: Project, edit: RuleEdit, progress?: Progress): Preview {
  const { root, denyListFile } = project;
  const host = withDrafts(project.host, new Map());
  const drafted = (): [Workspace, Project] => [
    new Workspace(host, workspace.folder, workspace.config),
    new Project(host, root, denyListFile),
  ];
  const applied = applyEdit(...drafted(), edit, progress);
  const nothing = { hides: [], switchedOff: [], groups: [], cleared: [], failing: [] };
  if (applied.added.length + applied.narrowed.length === 0) return { ...applied, ...nothing, whyNot: edit.whyNot };
  const [before, after] = [stateOf(workspace, project, progress), stateOf(...drafted(), progress)];
  const passing = (state: State, other: State): string[] =>
    [...state.verdicts].flatMap(([path, verdict]) =>
      passes(verdict.status) && !passes(other.verdicts.get(path)?.status ?? 'unchanged') ? verdict.path : [],
    );
  const replacements = new Set(
    applied.narrowed
      .flatMap(({ from, to }) => to.filter(({ rule }) => rule.kind === from.rule.kind))
      .map(({ rule }) => ruleKey(rule)),
  );
  const reaches = reachChanges(before.usage, after.usage).filter(({ rule }) => !replacements.has(ruleKey(rule)));
  return {
    ...applied,
    hides: reaches.filter(({ places, placesBefore }) => places > placesBefore),
    switchedOff: reaches.filter(({ places, placesBefore }) => places < placesBefore),
    groups: groupShifts(before.groups, after.groups),
    cleared: passing(after, before),
    failing: passing(before, after),
  };
}

interface State {
  readonly verdicts: ReadonlyMap<string, Verdict>;
  readonly groups: readonly ChangeGroup[];
  readonly usage: readonly RuleUsage[];
}

function stateOf(workspace: Workspace, project: Project, progress?: Progress): State {
  const comparer = new Comparer(false, { examples: 1 });
  const verdicts = checkPart(workspace, wholeOf(project), { comparer, progress });
  const groups = comparer.explanation.groups.filter(({ hiddenBy }) => hiddenBy === undefined);
  return { verdicts, groups, usage: ruleUsage(wholeOf(project), progress).usage };
}

function reachChanges(before: readonly RuleUsage[], after: readonly RuleUsage[]): ReachChange[] {
  const earlier = new Map(before.map((used) => [describePlaced(used), used]));
  return after.flatMap((used) => {
    const { rule, globs, places } = used;
    if (KINDS[rule.kind].opens ?? KINDS[rule.kind].marksData) return [];
    const old = earlier.get(describePlaced(used));
    const [more, fewer] = old && old.places > places ? [old, used] : [used, old];
    const fields = more.fields.filter((field) => !fewer?.fields.includes(field));
    return { rule, globs, placesBefore: old?.places ?? 0, places, fileCount: used.files, fields };
  });
}

function groupShifts(before: readonly ChangeGroup[], after: readonly ChangeGroup[]): GroupShift[] {
  const shifts = new Map<string, GroupShift>();
  for (const [side, groups] of [
    ['before', before],
    ['after', after],
  ] as const) {
    for (const { key, title, selector, impact, count } of groups)
      shifts.set(key, { title, selector, impact, before: 0, after: 0, ...shifts.get(key), [side]: count });
  }
  return [...shifts.values()].filter((shift) => shift.before !== shift.after);
}

/** A preview in plain words. It holds users' text. */
export function previewLines(preview: Preview): string[] {
  const { whyNot, added, narrowed, removed, refreshed, hides, switchedOff, groups, cleared, failing } = preview;
  if (whyNot !== undefined) return [`Nothing to write: ${whyNot}.`];
  if (added.length + narrowed.length === 0) return ['Nothing to write: the deny-list says so already.'];
  const among = (fields: readonly string[]): string => (fields.length > 0 ? `: ${namedFew(fields)}` : '');
  return [
    ...added.map((addition) => `Adds ${describeAddition(addition)}`),
    ...narrowed.map(({ from, to }) =>
      to.length > 0
        ? `Narrows ${describePlaced(from)} to ${to.map(describeAddition).join(', ')}`
        : `Removes ${describePlaced(from)}`,
    ),
    ...(removed > 0 ? [`Removes ${removed} more that a wider rule replaces, or whose files are gone`] : []),
    ...hides.map((reach) => {
      const count = counted(reach.places - reach.placesBefore, reach.placesBefore > 0 ? 'more place' : 'place');
      return `Hides ${count} in ${counted(reach.fileCount, 'file')} by ${describePlaced(reach)}${among(reach.fields)}`;
    }),
    ...switchedOff.map(
      (reach) =>
        `Switches off ${describePlaced(reach)} in ${reach.placesBefore - reach.places} of ${counted(reach.placesBefore, 'place')}${among(reach.fields)}`,
    ),
    ...groups.slice(0, MOST_GROUPS).map(shiftLine),
    ...(groups.length > MOST_GROUPS ? [`… and ${counted(groups.length - MOST_GROUPS, 'more group')} of changes`] : []),
    ...(cleared.length > 0 ? [`Lets ${counted(cleared.length, 'fixture')} pass: ${namedFew(cleared)}`] : []),
    ...(failing.length > 0
      ? [`Makes ${counted(failing.length, 'passing fixture')} fail until accepted: ${namedFew(failing)}`]
      : []),
    ...(refreshed > 0 ? [`Rewrites the lock's entries for ${counted(refreshed, 'fixture')}`] : []),
  ];
}

function shiftLine({ title, impact, before, after }: GroupShift): string {
  const group = `${title} (${impact})`;
  if (after === 0) return `Clears ${counted(before, 'change')}: ${group}`;
  return before === 0
    ? `Shows ${counted(after, 'change')}: ${group}`
    : `Leaves ${counted(after, 'change')} where there were ${before}: ${group}`;
}

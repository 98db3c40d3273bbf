import type { Change, ChangeGroup } from '../../core/explain/change';
import { FOLLOWS } from '../../core/explain/shown-change';
import { appendTo, remember } from '../../core/json/collections';
import { exactly, pathShapeOf } from '../../core/text/path-shapes';
import { sha256 } from '../../core/text/sha256';
import { sharedStart } from '../../core/text/tokens';
import { offerForGroup, type ProjectPlan } from '../../project/deny-list/addition';
import type { Workspace } from '../../project/project';
import { describeChange, describeContext, describePlace, describeWhy } from '../../report/change-text';
import { addressOf } from '../../report/readable/change-positions';
import { offerText } from '../../report/report';
import { clipped } from '../../report/safe-text';
import { pointedAt } from '../fields-at';
import type { ReviewGroup, Row } from '../row';
import { CHANGE_ROOM, ROOM, telling } from '../telling';
import type { ShortNames } from '../view-rows';

// Two values and an arrow must fit a side bar.
const LONGEST_VALUE = ROOM / 2;
// Values as short as `"" → null` leave room for a place beside them.
const SHORT_VALUES = 9;
// A dot parts the two, and several changes in one fixture are numbered, mostly with one digit.
const ROOM_FOR_NUMBER = 6;
// Among a report's changes, two digests of this many characters are never equal by chance.
const DIGEST_LENGTH = 11;

/** What is needed to put the groups of one explanation into rows. */
export interface GroupContext {
  readonly workspace: Workspace;
  readonly names: ShortNames;
  readonly plans: readonly ProjectPlan[];
  /** The branch that the changes are against, if any. */
  readonly branch: string | undefined;
  /** Tells one version of a fixture from another, by its name. */
  readonly versionOf: (name: string) => string;
}

/** One group as the view has it. `owner` is the id of its impact's row. */
export function reviewGroupOf(context: GroupContext, owner: string, group: ChangeGroup): ReviewGroup {
  const { workspace, plans } = context;
  const { impact, op, title, selector, count, changes, hiddenBy } = group;
  const id = `${owner}/${sha256(group.key).slice(0, 12)}`;
  const offer = offerForGroup(plans, group);
  const plan = plans.find((each) => offerForGroup([each], group)?.proposals.length);
  const additions = plan ? (offerForGroup([plan], group)?.proposals ?? []) : [];
  const sentences = [
    `${title}, ${describeContext(group)}`,
    describeWhy(group),
    `In the file: ${selector}`,
    offerText(offer, 'on offer')?.replace(/^./, (first) => first.toUpperCase()),
  ];
  const file = workspace.resolve(changes[0].file);
  const row: Row = {
    id,
    label: title,
    tooltip: `${sentences.filter(Boolean).join('. ')}.`,
    icon: impact === 'breaking' ? 'impact breaking' : op,
    actions: [...(plan ? ['cover'] : []), ...(isOfField(group) ? ['field'] : [])],
    about: isOfField(group) ? { ...pointedAt(selector, changes[0].path), file } : undefined,
    offer: plan && { denyListFile: plan.project.denyListFile, additions },
  };
  const several = group.exchanges.length > 1 && `${group.exchanges[0]} and others`;
  const sample = impact === 'noise' && briefValues(changes[0]);
  return {
    impact,
    holder: holderOf(context, group),
    row,
    remark: [hiddenBy !== undefined && 'hidden by a new rule', sample, describeWhy(group), several]
      .filter(Boolean)
      .join(' · '),
    digests: digestsOf(context, group),
    changes: JSON.stringify(changeRows(context, id, group)),
    unlisted: count - changes.length,
  };
}

/** A fixture that came, went or was renamed has no field that a rule could be about. */
function isOfField({ changes, label }: ChangeGroup): boolean {
  return changes[0].path.length > 0 || label !== 'fixture';
}

/** How a request travelled, and likely noise, are about no endpoint. A payload with no request goes by its file. */
function holderOf({ names }: GroupContext, group: ChangeGroup): string | undefined {
  const { impact, exchanges, files } = group;
  if (impact === 'transport' || impact === 'noise') return undefined;
  if (!isOfField(group)) return 'Whole fixtures';
  if (exchanges.length > 0) return exchanges.length === 1 ? exchanges[0] : 'Several endpoints';
  return files.length === 1 ? (names.get(files[0]) ?? files[0]) : 'Several fixtures';
}

/** Where a row does not show all of a change, any edit to its fixture counts as an edit to it. */
function digestsOf({ workspace, branch, versionOf }: GroupContext, group: ChangeGroup): Map<string, string> {
  const { changes, count, files, title } = group;
  const byName = new Map<string, string[]>();
  const add = (name: string, ...facts: unknown[]): void =>
    appendTo(
      byName,
      name,
      sha256(JSON.stringify([branch, workspace.folder, name, ...facts]), 'base64').slice(0, DIGEST_LENGTH),
    );
  for (const { file, path, old, new: fresh, note, claim } of changes) {
    const isPartial = note !== undefined || `${old ?? ''}${fresh ?? ''}`.includes('…') || path.length === 0;
    add(file, path, old, fresh, claim?.cause, isPartial && note !== FOLLOWS && versionOf(file));
  }
  if (count > changes.length) for (const file of files) add(file, title, versionOf(file));
  return new Map([...byName].map(([name, digests]) => [workspace.resolve(name), digests.join(' ')]));
}

/** A narrow view cuts a row's end. So values come first, but where a row above has the same, its place must show too. */
function changeRows({ workspace, names }: GroupContext, owner: string, group: ChangeGroup): Row[] {
  const { changes, title, hiddenBy, exchanges } = group;
  const values = changes.map(briefValues);
  const shown = new Set(['']);
  const inFile = new Map<string, Change[]>();
  for (const change of changes) appendTo(inFile, change.file, change);
  const whole = [...inFile.keys()].map((name) => names.get(name) ?? name);
  const brief = telling(whole, CHANGE_ROOM - SHORT_VALUES - ROOM_FOR_NUMBER);
  const shortOf = new Map([...inFile.keys()].map((name, at) => [name, brief[at]]));
  const counts = new Map<string, number>();
  return changes.map((change, index): Row => {
    const { file: name, path, exchange, field, line, column = 1 } = change;
    const number = remember(counts, name, (counts.get(name) ?? 0) + 1);
    const short = shortOf.get(name) ?? name;
    const place = inFile.get(name)?.length === 1 ? short : `${number}. ${short}`;
    const where = [exchanges.length > 1 && exchange, field].filter(Boolean);
    const value = values[index];
    const isFirst = !shown.has(value);
    shown.add(value);
    const isShort = value !== '' && value.length <= SHORT_VALUES;
    const file = workspace.resolve(name);
    return {
      id: `${owner}/${name} ${number}`,
      label: isFirst ? value : isShort ? `${value} · ${place}` : place,
      description: [isFirst ? place : !isShort && (value || change.note), ...where].filter(Boolean).join(' · '),
      tooltip: `${[name, field === undefined && exchange, describePlace(change)].filter(Boolean).join(', ')}: ${describeChange(change)}`,
      file,
      position: line === undefined ? undefined : { line, column },
      change: { address: addressOf(change, title), under: hiddenBy === undefined ? 'today' : 'earlier' },
      actions: ['explain', ...(line === undefined ? [] : ['source']), ...(isOfField(group) ? ['field'] : [])],
      about: isOfField(group) ? { ...pointedAt(exactly(pathShapeOf(path)), path), file } : undefined,
    };
  });
}

/** A change's values in the room of a label, from where they part. A whole fixture, or a list's new order, has none to show. */
function briefValues({ old, new: fresh, path, note }: Change): string {
  if (path.length === 0 && (old === undefined || fresh === undefined)) return '';
  if (old === undefined || fresh === undefined)
    return `${old === undefined ? '+' : '−'} ${clipped(old ?? fresh ?? '', 2 * LONGEST_VALUE)}`;
  if (old === fresh || (note !== undefined && /^[[{]/.test(old))) return '';
  const shared = sharedStart(old, fresh);
  const from = shared < LONGEST_VALUE - 1 ? 0 : shared - 2;
  const brief = (text: string): string =>
    clipped((from > 0 ? '…' : '') + text.slice(from).toWellFormed(), LONGEST_VALUE + 2);
  return `${brief(old)} → ${brief(fresh)}`;
}

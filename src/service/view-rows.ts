import { appendTo } from '../core/json/collections';
import { counted } from '../core/text/tokens';
import { STATUSES } from '../project/check/verdict';
import { LOST_DENY_LIST } from '../project/fixtures/selection';
import type { FileReport } from './file-report';
import type { Row } from './row';
import { describeFault, type Standing } from './standing';
import { telling } from './telling';

// An editor draws every child of a row at once, so a longer list is split into folded pages.
const PAGE = 200;
// One slip in a deny-list can cause many errors, and the Problems panel lists them all.
const MOST_PROBLEMS = 5;

const HEADINGS: Readonly<Record<Standing['status'], string>> = {
  unchecked: 'Not checked',
  invalid: 'Invalid',
  changed: 'Changed',
  missing: 'Missing',
  new: 'New',
  stale: 'Stale',
  noise: 'Only noise moved',
  unchanged: 'Unchanged',
};

const GROUP_ACTIONS: Partial<Record<Standing['status'], string[]>> = {
  changed: ['accept'],
  missing: ['accept'],
  new: ['accept'],
  stale: ['accept'],
  noise: ['restore'],
};

/** For each file's name, the shortest end of it that tells it from the others. */
export type ShortNames = ReadonlyMap<string, string>;

/** The fixtures by status. Those that need a decision come first, and are unfolded unless changes stand above them. */
export function statusRows(all: readonly (readonly [string, Standing])[], isBelowChanges = false): Row[] {
  const standings = all.filter(([, { isOldName }]) => !isOldName);
  const names = shortNames(standings.map(([, { name }]) => name));
  return (['unchecked', ...STATUSES] as const).flatMap((status): Row | [] => {
    const entries = standings.filter(([, standing]) => standing.status === status);
    if (entries.length === 0) return [];
    entries.sort(([a], [b]) => (a < b ? -1 : 1));
    const rows = withTellingLabels(entries.map(([file, standing]) => fixtureRow(file, standing, names)));
    return {
      id: status,
      label: HEADINGS[status],
      description: String(entries.length),
      icon: status,
      actions: GROUP_ACTIONS[status],
      fixtures: { files: entries.map(([file]) => file) },
      expanded:
        status !== 'unchanged' &&
        status !== 'noise' &&
        !(isBelowChanges && status === 'changed') &&
        entries.length <= PAGE,
      children: paged(status, rows),
    };
  });
}

/** The same rows, with labels that differ where a narrow view shows them. */
export function withTellingLabels(rows: readonly Row[], room?: number): Row[] {
  const labels = telling(
    rows.map(({ label }) => label),
    room,
  );
  return rows.map((row, index) => ({ ...row, label: labels[index], tooltip: row.tooltip ?? row.label }));
}

/** Splits a long list into folded pages. */
export function paged(id: string, rows: readonly Row[]): readonly Row[] {
  if (rows.length <= PAGE) return rows;
  return Array.from({ length: Math.ceil(rows.length / PAGE) }, (_, page) => {
    const children = rows.slice(page * PAGE, (page + 1) * PAGE);
    const label = `${page * PAGE + 1} to ${page * PAGE + children.length}`;
    return { id: `${id}/page ${page}`, label, description: `from ${children[0].label}`, children };
  });
}

/** The rows for what is wrong in a deny-list or a lock. */
export function problemRows(reports: readonly FileReport[]): Row[] {
  return reports.flatMap(({ file, marks }) =>
    marks
      .filter(({ code }) => code === 'conflict' || code === 'invalid')
      .slice(0, MOST_PROBLEMS)
      .map(({ code, message, range }, index) => ({
        id: `problem/${file}/${index}`,
        label: code === 'conflict' ? 'The lock has a merge conflict' : describeFault({ file, reason: message }),
        description: code === 'conflict' ? '' : message,
        tooltip: `${file}: ${message}`,
        icon: 'invalid',
        file,
        position: range.start,
        ...(message === LOST_DENY_LIST && { command: 'fixtureGuard.init' }),
        actions: code === 'conflict' ? ['repair'] : [],
      })),
  );
}

/** Names some files as briefly as tells them apart: two `response.json` get their folders. */
export function shortNames(names: readonly string[]): ShortNames {
  const short = new Map<string, string>();
  let left = [...new Set(names)];
  for (let depth = 1; left.length > 0; depth++) {
    const byEnd = new Map<string, string[]>();
    for (const name of left) appendTo(byEnd, name.split('/').slice(-depth).join('/'), name);
    for (const [end, alike] of byEnd) if (alike.length === 1) short.set(alike[0], end);
    left = left.filter((name) => !short.has(name));
  }
  return short;
}

/** How a fixture is named in a row: its short name, then what there is to say and the rest of its folder. */
export function namedRow(name: string, names: ShortNames, facts: string[]): Pick<Row, 'label' | 'description'> {
  const label = names.get(name) ?? name;
  const folder = name.slice(0, Math.max(0, name.length - label.length - 1));
  return { label, description: [...facts, folder].filter(Boolean).join(' · ') };
}

function fixtureRow(file: string, standing: Standing, names: ShortNames): Row {
  const { status, name, summary, warnings, detail, problem } = standing;
  const actions = status === 'noise' ? ['restore'] : standing.actions;
  return {
    id: `${status}/${file}`,
    ...namedRow(name, names, [summary, warnings > 0 ? counted(warnings, 'warning') : '']),
    tooltip: `${name}: ${detail}`,
    icon: 'file',
    file,
    position: problem?.file === file ? problem : undefined,
    actions: status === 'missing' ? actions : [...actions, 'source'],
  };
}

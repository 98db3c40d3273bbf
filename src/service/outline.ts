import { basename } from 'node:path';
import type { Position } from '../core/json/positions';
import { counted } from '../core/text/counted';
import { STATUSES } from '../project/check/verdict';
import type { Addition } from '../project/deny-list/edit';
import type { Standing } from './standing';

const PAGE = 200;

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

/** Rules for one project's deny-list. */
export interface RuleRequest {
  readonly denyListFile: string;
  readonly additions: readonly Addition[];
}

/** One row of the Fixtures view. */
export interface Row {
  /** Unique in the view, and the same from one refresh to the next. */
  readonly id: string;
  readonly label: string;
  readonly description?: string;
  readonly tooltip?: string;
  /** A status, an operation, or what else the icon should stand for. */
  readonly icon?: string;
  /** The fixture that it is about, and where in it. */
  readonly file?: string;
  readonly position?: Position;
  /** What its buttons do. */
  readonly actions?: readonly string[];
  readonly offer?: RuleRequest;
  readonly children?: readonly Row[];
  readonly expanded?: boolean;
}

/** The fixtures, grouped by status. Those that need a decision come first, and unfolded. */
export function statusRows(standings: Iterable<readonly [string, Standing]>): Row[] {
  const groups = new Map(
    ['unchecked' as const, ...STATUSES].map((status) => [status, new Array<readonly [string, Standing]>()]),
  );
  for (const entry of standings) groups.get(entry[1].status)?.push(entry);
  return [...groups].flatMap(([status, entries]): Row | [] => {
    if (entries.length === 0) return [];
    entries.sort(([a], [b]) => (a < b ? -1 : 1));
    return {
      id: status,
      label: HEADINGS[status],
      description: String(entries.length),
      icon: status,
      expanded: status !== 'unchanged' && status !== 'noise' && entries.length <= PAGE,
      children: paged(
        status,
        entries.map(([file, standing]) => fixtureRow(file, standing)),
      ),
    };
  });
}

/** Splits a long list into folded pages, since an editor draws every child of a row at once. */
export function paged(id: string, rows: readonly Row[]): readonly Row[] {
  if (rows.length <= PAGE) return rows;
  return Array.from({ length: Math.ceil(rows.length / PAGE) }, (_, page) => {
    const children = rows.slice(page * PAGE, (page + 1) * PAGE);
    const label = `${page * PAGE + 1} to ${page * PAGE + children.length}`;
    return { id: `${id}/page ${page}`, label, description: `from ${children[0].label}`, children };
  });
}

/** How a fixture is named in a row: its own name, then what there is to say and its folder. */
export function namedRow(name: string, facts: readonly string[]): Pick<Row, 'label' | 'description'> {
  const folder = name.slice(0, Math.max(0, name.lastIndexOf('/')));
  return { label: basename(name), description: [...facts, folder].filter(Boolean).join(' · ') };
}

function fixtureRow(file: string, { status, name, summary, warnings, detail, actions, problem }: Standing): Row {
  return {
    id: `${status}/${file}`,
    ...namedRow(name, [summary, warnings > 0 ? counted(warnings, 'warning') : '']),
    tooltip: `${name}: ${detail}`,
    icon: 'file',
    file,
    position: problem?.file === file ? problem : undefined,
    actions: status === 'missing' ? [...actions, 'gone'] : actions,
  };
}

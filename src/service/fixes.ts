import type { Position, Range } from '../core/json/input';
import type { RuleKind } from '../core/rules/rule';
import { folderOf } from '../core/text/file-names';
import { isName, pathShapeOf } from '../core/text/path-shapes';
import type { FileWarning } from '../project/fixtures/reading';
import { byCause, fieldName } from './marks';

// Selecting a whole file touches every warning, and each brings up to five fixes to the menu.
const MOST_WARNINGS_AT_ONCE = 50;

const VERBS: Readonly<Partial<Record<RuleKind, string>>> = {
  mask: 'Mask',
  ids: 'Number the ids in',
  signedUrls: 'Leave out the signature of',
  patterns: 'Cover the moving part of',
};

/** What is needed to offer fixes for one warning. */
export interface Fixable {
  /** The fixture's path from its project's folder. */
  readonly path: string;
  /** The field's own name, if it has one. */
  readonly name: string | undefined;
  /** The field as titles name it. */
  readonly field: string;
  /** The kind of rule that covers it. */
  readonly covering: RuleKind;
  readonly selectors: readonly string[];
  /** Four numbers for each place: where it starts and ends. There may be very many. */
  readonly places: Int32Array;
}

/** One quick fix. Its rules are worked out once it is chosen, since that reads every fixture. */
export interface Fix extends Pick<Fixable, 'path' | 'name' | 'selectors'> {
  readonly title: string;
  /** Whether it calls the field data, and does not cover it. */
  readonly keeps: boolean;
  /** The one file, or the folder with its final `/`, that it is for; absent for all fixtures. */
  readonly only?: string | undefined;
}

/** What can be fixed, for each warning that is `shown`. A fix ends all of a cause: an id, and the URLs that repeat it. */
export function fixablesOf(path: string, shown: readonly FileWarning[], all: readonly FileWarning[]): Fixable[] {
  const causes = new Map(byCause(all).map((group) => [group[0].cause, group]));
  return shown.map((warning) => {
    const group = causes.get(warning.cause) ?? [warning];
    const [first] = group;
    const ends = warning.places.flatMap(({ range: { start, end } }) => [
      start.line,
      start.column,
      end.line,
      end.column,
    ]);
    const { path: steps } = first.places[0];
    const last = pathShapeOf(steps).findLastIndex(isName);
    return {
      path,
      name: last < 0 ? undefined : String(steps[last]),
      field: fieldName(first),
      covering: first.covering,
      selectors: group.map(({ selector }) => selector),
      places: Int32Array.from(ends),
    };
  });
}

/** The first of the warnings that a cursor or selection touches, one for each cause, each with its index. */
export function touchedBy(cursor: Range, fixables: readonly Fixable[]): [number, Fixable][] {
  const touched = [...fixables.entries()].filter(([, fixable]) => touches(fixable, cursor));
  const byFirstSelector = new Map(touched.toReversed().map((entry) => [entry[1].selectors[0], entry]));
  return touched
    .filter((entry) => byFirstSelector.get(entry[1].selectors[0]) === entry)
    .slice(0, MOST_WARNINGS_AT_ONCE);
}

/** Whether a cursor or selection touches any place of a warning. */
export function touches({ places }: Fixable, { start, end }: Range): boolean {
  const compare = (at: number, { line, column }: Position): number => places[at] - line || places[at + 1] - column;
  for (let at = 0; at < places.length; at += 4) if (compare(at, end) <= 0 && compare(at + 2, start) >= 0) return true;
  return false;
}

/** The ways to end a warning, narrowest first: cover the field, or call it data. */
export function fixesFor({ path, name, field, covering, selectors }: Fixable): Fix[] {
  const folder = folderOf(path);
  const verb = VERBS[covering] ?? 'Cover';
  const fix = (title: string, keeps: boolean, only?: string): Fix => ({ title, keeps, only, path, name, selectors });
  return [
    fix(`${verb} ${field} in this file`, false, path),
    ...(folder ? [fix(`${verb} ${field} in this folder`, false, folder)] : []),
    fix(`${verb} ${field} everywhere`, false),
    fix(`This is data: keep ${field} in this file`, true, path),
    fix(`This is data: keep ${field} everywhere`, true),
  ];
}

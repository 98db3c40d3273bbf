import { appendTo, remember } from '../core/json/collections';
import type { Position, Range } from '../core/json/input';
import type { Path } from '../core/json/value';
import { counted, namedFew } from '../core/text/tokens';
import type { FileSecret, FileWarning } from '../project/fixtures/reading';
import type { Problem } from '../project/host';

/** An editor lists no more problems than this for one file. */
export const MOST_WARNINGS = 1000;

/** Where a remark on a whole file goes. */
export const TOP: Position = { line: 1, column: 1 };

// Related places pass to the editor with every check, so a file's warnings share this many.
const MOST_RELATED_IN_FILE = 1000;
// More places of one cause would bury the next problem in the list.
const MOST_RELATED = 20;
// A name stands inside the title of a quick fix, whose end must stay in view.
const LONGEST_NAME = 48;

/** One line of the editor's list of problems. */
export interface Mark {
  readonly range: Range;
  /** `faded` text is dimmed, and a `hint` has a hover and quick fixes. Neither is listed. */
  readonly severity: 'error' | 'warning' | 'information' | 'faded' | 'hint';
  /** A status, or a kind of warning. */
  readonly code: string;
  readonly message: string;
  /** Other places that the same message is about. */
  readonly related?: readonly Range[];
  /** For a missing fixture's entry, that fixture. */
  readonly about?: string;
  readonly isRenamed?: boolean | undefined;
  /** For a packed body, the path of a warning in it. */
  readonly path?: Path;
  /** For a secret, the selector that would allow it. */
  readonly selector?: string;
}

/** A mark at one position. */
export function markAt(position: Position, severity: Mark['severity'], code: string, message: string): Mark {
  return { range: { start: position, end: position }, severity, code, message };
}

/** The mark for bad input, bad rules or a bad lock. */
export function problemMark({ line, column, reason }: Problem): Mark {
  return markAt({ line, column }, 'error', 'invalid', reason);
}

/** A file's warnings by cause, so that an id and the URLs that repeat it are one problem. */
export function byCause(warnings: readonly FileWarning[]): FileWarning[][] {
  const groups = new Map<string, FileWarning[]>();
  for (const warning of warnings) appendTo(groups, warning.cause, warning);
  return [...groups.values()].map((group) => withFirst(group, ({ kind }) => kind !== 'repeated-id'));
}

/** Some items, with the preferred ones first, and otherwise in their order. */
export function withFirst<Item>(items: readonly Item[], isPreferred: (item: Item) => boolean): Item[] {
  return [...items.filter(isPreferred), ...items.filter((item) => !isPreferred(item))];
}

/** The warnings that have a mark of their own, each with the places that the file spells out. */
export function speltOut(warnings: readonly FileWarning[]): FileWarning[] {
  return warnings
    .map((warning) => ({ ...warning, places: warning.places.filter(({ isPacked }) => !isPacked) }))
    .filter(({ places }) => places.length > 0)
    .slice(0, MOST_WARNINGS);
}

/** One mark for each warning, as `scan` counts them, on its first place. */
export function warningMarks(warnings: readonly FileWarning[]): Mark[] {
  const relatedEach = Math.min(MOST_RELATED, Math.floor(MOST_RELATED_IN_FILE / warnings.length));
  return warnings.map((warning) => {
    const { places, kind } = warning;
    const [range, ...related] = places.slice(0, 1 + relatedEach).map((place) => place.range);
    const count = places.length > 1 ? ` (${places.length} places)` : '';
    return { range, severity: 'warning', code: kind, message: warningMessage(warning) + count, related };
  });
}

/** One mark for each packed body that holds warnings. They would all stand on its one string. */
export function packedBodyMarks(warnings: readonly FileWarning[]): Mark[] {
  const bodies = new Map<string, { range: Range; path: Path; held: Set<FileWarning> }>();
  for (const warning of warnings)
    for (const { range, path } of warning.places.filter(({ isPacked }) => isPacked)) {
      const key = `${range.start.line}:${range.start.column}`;
      (bodies.get(key) ?? remember(bodies, key, { range, path, held: new Set() })).held.add(warning);
    }
  return [...bodies.values()].slice(0, MOST_WARNINGS).map(({ range, path, held }) => {
    const names = namedFew([...new Set([...held].map(fieldName))]);
    const message = `${counted(held.size, 'warning')} in this packed body: ${names}. Open Recording shows each at its field.`;
    return { range, severity: 'warning', code: 'packed-body', message, path };
  });
}

/** The mark for a secret. A new one is an error, since it fails the check. */
export function secretMark({ places, reason, selector, filter, isNew }: FileSecret): Mark {
  const [range, ...related] = places.slice(0, 1 + MOST_RELATED).map((place) => place.range);
  const advice = `Scrub it, and revoke it if it was ever pushed.${filter ? ` Filter it at the source, ${filter}` : ''}`;
  const message = `${isNew ? 'New secret' : 'Secret'}: ${reason}. ${advice}`;
  return { range, severity: isNew ? 'error' : 'warning', code: 'secret', message, related, selector };
}

/** A warning in one sentence. */
export function warningMessage({ field, sample, reason }: FileWarning): string {
  return `${field}${sample && `, now ${sample},`} is likely to move: ${reason}`;
}

/** The name by which people know a warning's field: the last name in its path. */
export function fieldName({ places, selector }: FileWarning): string {
  return quotedName(places[0].path) ?? selector;
}

/** The last name in a path, in quotes, and cut between two characters if it is long. */
export function quotedName(path: Path): string | undefined {
  const name = path.findLast((step) => typeof step === 'string');
  if (name === undefined) return undefined;
  const characters = Array.from(name);
  return JSON.stringify(characters.length > LONGEST_NAME ? `${characters.slice(0, LONGEST_NAME - 1).join('')}…` : name);
}

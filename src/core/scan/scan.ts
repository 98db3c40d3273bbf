import type { JsonDocument } from '../json/document';
import type { Span } from '../json/input';
import { spanOf } from '../json/spans';
import { isContainer, type Path, type Value } from '../json/value';
import type { Column } from '../recording/column';
import type { Field } from '../recording/field';
import { effectKey } from '../rules/kinds';
import type { Rule } from '../rules/rule';
import type { View } from '../rules/view';
import type { Finding } from '../signals/signal';
import { exactly, shownPath } from '../text/path-shapes';
import { describeField } from './field-words';
import { Judge } from './judge';
import { isFollowed } from './moving-ids';
import { sampleOf, shortenIn } from './samples';

/** One value that a warning is about. */
export interface WarnedPlace {
  /** Goes through headers and encoded bodies, whether or not a rule opens them. A secret in it is shortened. */
  readonly path: Path;
  /** The value in its document; for packed content, the string that holds it. */
  readonly span: Span;
  /** Whether it is in a body that the file does not spell out, such as one in gzip or base64. */
  readonly isPacked?: true | undefined;
}

/** A field that is likely to move at the next recording and that no rule covers: one per file and path shape. */
export interface Warning {
  /** Such as `timestamp` or `request-id`. */
  readonly kind: string;
  /** The field's path shape: `$[*].rawHeaders['x-request-id']`. */
  readonly selector: string;
  /** The field for people: `"rates[].id" in the response's body`. */
  readonly field: string;
  /** Its first value, shortened; empty for a list or an object. */
  readonly sample: string;
  /** The evidence, in plain words. It never quotes a secret. */
  readonly reason: string;
  /** In the order of the file. */
  readonly places: readonly WarnedPlace[];
  /** The same for all of a file's warnings that one value brings about, such as an id and the URLs that repeat it. */
  readonly cause: string;
  /** The kind of rule that covers it. */
  readonly covering: Rule['kind'];
}

/** How many places one warning lists, and all the warnings of one file. They bound memory and the size of a report. */
const MOST_PLACES = { warning: 10_000, file: 200_000 };

interface Hit {
  readonly field: Field;
  readonly finding: Finding;
}

/** The fields of a file that will move at the next recording and that no rule covers, in the order of the file. */
export function scanView(view: View): Warning[] {
  const judge = Judge.of(view);
  const bySelector = new Map<string, Hit[]>();
  const byColumn = new Map<Column, Hit[]>();
  let places = 0;
  judge.forEachFinding((field, findings) => {
    for (const finding of findings) {
      if (finding.isDerived || places >= MOST_PLACES.file || judge.cover.hides(field, finding)) continue;
      let hits = byColumn.get(field.column);
      if (!hits) {
        const selector = selectorOfColumn(field.column);
        byColumn.set(field.column, (hits = bySelector.get(selector) ?? []));
        bySelector.set(selector, hits);
      }
      if (hits.length === MOST_PLACES.warning) continue;
      hits.push({ field, finding });
      places++;
    }
  });
  const warnings = [...bySelector].map(([selector, hits]): Warning => {
    const [{ finding }] = hits;
    const { kind = finding.signal.kind, reason, effect } = finding;
    return {
      kind,
      selector,
      field: describeField(hits[0].field),
      sample: sampleIn(view, hits[0]),
      reason,
      places: placesOf(view, hits),
      cause: causeOf(hits[0]),
      covering: isFollowed(finding) ? 'ids' : effect.kind,
    };
  });
  return warnings.sort((a, b) => a.places[0].span.start - b.places[0].span.start);
}

/** The selector by which a warning names its column. */
export function selectorOfColumn(column: Column): string {
  return exactly(column.steps);
}

function sampleIn(view: View, { field, finding: { piece } }: Hit): string {
  if (isContainer(field.value)) return '';
  return sampleOf(field, shortenIn(view, '', piece ? field.text.slice(piece.start, piece.end) : field.text));
}

/** A URL's query and a token's claims are not spelt out either, but their string is short, and is no body. */
function isPacked(field: Field, { source }: JsonDocument): boolean {
  let { value } = field;
  for (let at: Field | undefined = field; at; at = at.parent)
    if (at.value.format === 'url' || at.value.format === 'jwt' || at.value.format === 'list') value = at.source;
  for (let at: Value = value; at.host; at = at.host) if (at.start < 0 || at.host.start < 0) return true;
  return value.host !== undefined && source !== undefined && !source.spellingOf(spanOf(value));
}

function causeOf({ field, finding }: Hit): string {
  const { effect, piece, target } = finding;
  if (piece && !isFollowed(finding)) return effectKey(effect);
  const origin = isFollowed(finding) ? (target ?? field) : field;
  return `${effect.ids?.join() ?? effect.kind} ${selectorOfColumn(origin.column)}`;
}

/** A value is one place however many pieces of it move, except in broken JSON, where each has a name. */
function placesOf({ document }: View, hits: readonly Hit[]): WarnedPlace[] {
  const places: WarnedPlace[] = [];
  let last: Field | undefined;
  let offset = { units: 0, bytes: 0 };
  for (const { field, finding } of hits) {
    const { piece } = finding;
    if (field !== last) offset = { units: 0, bytes: 0 };
    const packed = isPacked(field, document) && { isPacked: true as const };
    if (piece?.names) {
      const start = offset.bytes + Buffer.byteLength(field.text.slice(offset.units, piece.start));
      const end = start + Buffer.byteLength(field.text.slice(piece.start, piece.end));
      offset = { units: piece.start, bytes: start };
      places.push({
        path: shownPath([...field.path, ...piece.names]),
        span: spanOf({ host: field.value, start, end }),
        ...packed,
      });
    } else if (field !== last) places.push({ path: shownPath(field.path), span: spanOf(field.value), ...packed });
    last = field;
  }
  return places.sort((a, b) => a.span.start - b.span.start);
}

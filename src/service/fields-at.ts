import { TapeValue } from '../core/json/document';
import { bomLength, type Position, type Span } from '../core/json/input';
import { fileBytesOf, spanOf } from '../core/json/spans';
import { isContainer, type Path } from '../core/json/value';
import type { Field } from '../core/recording/field';
import type { View } from '../core/rules/view';
import { Judge } from '../core/scan/judge';
import { selectorOfColumn } from '../core/scan/scan';
import { exactly, isName, pathShapeOf, shownPath } from '../core/text/path-shapes';
import { viewOfFile } from '../project/fixtures/fixture-file';
import { selectFixture } from '../project/fixtures/selection';
import { withFile } from '../project/host';
import { readableLines } from '../report/readable/readable';
import { withUsableRules } from './inspect';
import { quotedName } from './marks';
import type { OpenFolders } from './open-folders';

// A picker of more fields than this is no quicker than opening Explain.
const MOST_FIELDS = 500;

/** A field that a person points at. */
export interface PointedField {
  /** Its path shape. */
  readonly selector: string;
  /** The field as titles name it. */
  readonly field: string;
}

/** A position in a fixture, or in its readable form. */
export interface Pointer {
  readonly file: string;
  readonly position: Position;
  readonly isInRecording?: boolean;
}

interface Placed extends Span {
  readonly field: Field;
}

/**
 * The field whose value or name stands at a position of a fixture, also inside headers and bodies. A packed body spells
 * none of its fields, so there it gives them all.
 */
export function fieldsAt(open: OpenFolders, { file, position, isInRecording }: Pointer): PointedField[] {
  const project = selectFixture(withUsableRules(open).workspaceOf(file), file).parts.at(0)?.project;
  if (!project) return [];
  const view = withFile(file, () => viewOfFile(project.fixtureAt(project.pathOf(file))));
  if (isInRecording) {
    const line = withFile(file, () => readableLines(view)).at(position.line - 1);
    const path = line?.heading === undefined ? line?.spot?.path : undefined;
    return path?.length ? [pointedAt(exactly(pathShapeOf(path)), path)] : [];
  }
  const found = withFile(file, () => fieldsOfView(view, position));
  const bySelector = new Map(found.map((field) => [selectorOfColumn(field.column), field]));
  return [...bySelector].slice(0, MOST_FIELDS).map(([selector, { path }]) => pointedAt(selector, path));
}

/** The field of a selector, going by one of its paths. */
export function pointedAt(selector: string, path: Path): PointedField {
  const named = path.slice(0, pathShapeOf(path).findLastIndex(isName) + 1);
  return { selector, field: quotedName(shownPath(named)) ?? selector };
}

function fieldsOfView(view: View, position: Position): Field[] {
  const bytes = fileBytesOf(view.document);
  const { lineStart, offset } = locate(bytes, position);
  const lineBreak = bytes.indexOf('\n', offset);
  const lineEnd = lineBreak < 0 ? bytes.length : lineBreak;
  const placed = placedAround(view, { start: lineStart, end: lineEnd });
  const scalars = placed.filter(({ field }) => !isContainer(field.value));
  const under = scalars.filter(({ start, end }) => start <= offset && offset <= end);
  const shortest = under.reduce((least, { start, end }) => Math.min(least, end - start), Infinity);
  if (under.length > 0) return under.filter(({ start, end }) => end - start === shortest).map(({ field }) => field);

  const next = placed
    .filter(({ field, start }) => field.parent && start >= offset)
    .sort((a, b) => a.start - b.start)
    .at(0);
  if (next && next.start < lineEnd) return [next.field];
  const before = scalars.filter(({ end }) => lineStart < end && end < offset).sort((a, b) => b.end - a.end);
  if (before.length > 0) return [before[0].field];
  // In YAML and in a flat list of headers, a name may have a line of its own.
  return next && /[\p{L}\p{N}]/u.test(bytes.toString('utf8', lineStart, lineEnd)) ? [next.field] : [];
}

/** The fields of a file with their bytes, outer ones first. What is written wholly off a line is not entered. */
function placedAround(view: View, line: Span): Placed[] {
  const placed: Placed[] = [];
  const visit = (field: Field): void => {
    const inDocument = spanOf(field.source);
    const span = view.document.source?.spanOf(inDocument) ?? inDocument;
    placed.push({ ...span, field });
    if (field.source instanceof TapeValue && (span.end < line.start || span.start > line.end)) return;
    for (let index = 0; index < field.value.size; index++) visit(field.child(index));
  };
  visit(Judge.of(view).fields.root);
  return placed;
}

/** The byte offsets of a position and of the start of its line. */
export function locate(bytes: Buffer, { line, column }: Position): { lineStart: number; offset: number } {
  let lineStart = bomLength(bytes);
  for (let left = line - 1; left > 0 && lineStart < bytes.length;) {
    const byte = bytes[lineStart++];
    if (byte === 0x0a || (byte === 0x0d && bytes[lineStart] !== 0x0a)) left--;
  }
  // One UTF-16 unit takes at most three bytes.
  const before = bytes.toString('utf8', lineStart, lineStart + 3 * column).slice(0, column - 1);
  return { lineStart, offset: lineStart + Buffer.byteLength(before) };
}

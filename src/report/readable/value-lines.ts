import type { Side } from '../../core/diff/likeness';
import { formatOf } from '../../core/diff/place';
import { binaryTextOf } from '../../core/explain/binary-text';
import { LOOKS_ALIKE, showsValues } from '../../core/explain/shown-change';
import { isSecretNumber } from '../../core/explain/value-text';
import { TapeValue } from '../../core/json/document';
import { isContainer, type Path } from '../../core/json/value';
import { type Part, partsText } from '../../core/rules/parts';
import { isStreamFormat } from '../../core/rules/streams/event';
import { viewOf } from '../../core/rules/view';
import { shortenIn } from '../../core/scan/samples';
import { pathToSelector, shownPath } from '../../core/text/path-shapes';
import { secrecyOf } from '../../core/text/secret-names';
import type { Columns } from './columns';
import type { Spot } from './spot';

/** One level of a body's layout. */
export const INDENT = '  ';

/** How a value is set among its neighbours. */
export interface Setting {
  readonly margin?: string;
  /** What stands before it on a side, such as its name. */
  readonly label?: (side: Side) => string;
  readonly isLast?: boolean;
}

/** Writes a value as indented JSON, with whatever is packed in it opened. */
export function writeValue(columns: Columns, spot: Spot, { margin = '', label, isLast = true }: Setting = {}): void {
  const { node } = spot;
  const lead = (side: Side): string => margin + (label?.(side) ?? '');
  const comma = isLast ? '' : ',';
  const value = oneLineText(spot);
  if (value !== undefined) {
    columns.add(spot, (side) => ({ lead: lead(side), value, trail: comma }));
    remarkIfAlike(columns, spot);
    return;
  }
  const [open, close] = node.type === 'array' ? '[]' : '{}';
  const children = spot.children();
  const isEmpty = children.length === 0;
  const trail = (isEmpty ? comma : '') + remarkOn(spot, label !== undefined || margin !== '');
  const end = columns.add(spot, (side) => ({ lead: lead(side), value: isEmpty ? open + close : open, trail }));
  if (isEmpty) return;
  const last = children[children.length - 1];
  for (const child of children) {
    const inner = margin + INDENT;
    const { key, oldKey = key } = child;
    columns.begin(child, inner);
    writeValue(columns, child, {
      margin: inner,
      label: key === undefined ? undefined : (side): string => `${JSON.stringify(side === 'before' ? oldKey : key)}: `,
      isLast: child === last || (child.isReplaced && last.isReplaced && child.step === last.step),
    });
  }
  columns.addClosing(margin + close + comma, spot.side);
  end();
}

/** Writes a value that has no place in an HTTP message, under a path such as `response.content.size`. */
export function writeNamed(columns: Columns, spot: Spot, path: Path): void {
  const name = pathToSelector(shownPath(path)).replace(/^\$\.?/, '') || 'the file';
  columns.begin(spot, '', name);
  writeValue(columns, spot, { label: () => `${name}: ` });
}

/** Writes a whole body. One that is plain text keeps its own lines. */
export function writeBody(columns: Columns, spot: Spot): void {
  const isText = spot.node.type === 'string' && binaryOf(spot) === undefined;
  const text = isText ? scalarOf(spot) : '';
  if (text.trim() === '') {
    writeValue(columns, spot);
    return;
  }
  const lines = text.replace(/\r?\n$/, '').split(/\r?\n/);
  const [end] = lines.map((value) => columns.add(spot, () => ({ value: value.replaceAll('\t', INDENT) })));
  end();
  remarkIfAlike(columns, spot);
}

/** A scalar's text with no quotes: a number as it was spelt, a secret shortened, and a placeholder for what a rule hid. */
export function scalarOf(spot: Spot): string {
  const { node } = spot;
  const name = spot.naming.telling;
  const parts = shownParts(spot);
  if (node.type === 'string' || typeof parts[0] !== 'string') return shortenIn(viewOf(node), name, partsText(parts));
  if (node.type !== 'number') return parts[0];
  if (isSecretNumber(name, parts[0])) return '…';
  return node.value instanceof TapeValue ? node.value.document.spelling(node.value.token) : parts[0];
}

/** Two placeholders would hide what tells the halves of a change apart, so those show their values. */
function shownParts({ node, isReplaced, differences }: Spot): readonly Part[] {
  return isReplaced && differences.some(showsValues) && !node.isShape ? [node.value.text()] : node.parts();
}

function oneLineText(spot: Spot): string | undefined {
  const binary = binaryOf(spot);
  if (binary !== undefined || isContainer(spot.node)) return binary;
  return spot.node.type === 'string' ? JSON.stringify(scalarOf(spot)) : scalarOf(spot);
}

function binaryOf({ node, tree, naming }: Spot): string | undefined {
  return tree || secrecyOf(naming.telling) !== undefined ? undefined : binaryTextOf(node);
}

/** Says what an opened value was written as. That a whole body, or an event's data, is JSON in a string goes without saying. */
function remarkOn({ node, parent }: Spot, isInside: boolean): string {
  const isEvent = isStreamFormat(parent?.parent?.node.format);
  const format = formatOf(node) || (isInside && !isEvent && node.wrapping ? 'JSON in a string' : '');
  return format && `${INDENT}// ${format}`;
}

/** Two secrets may be shortened to the same text, and a diff of lines would then pass over their change. */
function remarkIfAlike({ lines }: Columns, spot: Spot): void {
  const [old, fresh] = [lines.before.at(-1), lines.after.at(-1)];
  const isOneLine = lines.after.at(-2)?.spot !== spot;
  if (spot.side === 'after' && spot.isReplaced && isOneLine && fresh && old?.text === fresh.text)
    fresh.text += `${INDENT}// ${LOOKS_ALIKE}`;
}

/** Writes one header as HTTP does, with a line for each of its values. */
export function writeHeader(columns: Columns, spot: Spot): void {
  spot.keepShut();
  const { node, key = '' } = spot;
  const values = node.type === 'array' && node.size > 0 ? spot.children() : undefined;
  columns.begin(spot);
  for (const each of values ?? [spot]) {
    each.keepShut();
    if (values) columns.begin(each, '', key);
    if (isContainer(each.node)) writeValue(columns, each, { label: () => `${key}: ` });
    else {
      columns.add(each, () => ({ lead: `${key}: `, value: scalarOf(each) }));
      remarkIfAlike(columns, each);
    }
  }
}

import { createHash } from 'node:crypto';
import { jsonOf } from '../diff/patch';
import { rootOf } from '../json/document';
import { fileBytesOf, spanOf } from '../json/spans';
import { Ascii } from '../json/tape';
import { childrenOf, scalarText, type Value } from '../json/value';
import { type Exchange, layoutOf } from '../recorders/exchange';
import type { Field } from '../recording/field';
import type { FieldFilter, Fields } from '../recording/fields';
import { exchangeAround, isInRequest } from '../recording/surroundings';
import { expanded } from '../rules/encodings/compression';
import { crc32 } from '../rules/encodings/event-stream';
import { TOP_NESTING } from '../rules/encodings/limits';
import { packedBytes } from '../rules/encodings/packing';
import { NO_RULES } from '../rules/rule-set';
import type { View } from '../rules/view';
import { ViewNode } from '../rules/view-node';
import { derivedSize } from '../signals/bookkeeping';
import { sha256 } from '../text/sha256';
import { type ByteEdit, editOf } from './edits';
import { contentOf, readJsonAlone } from './rewriter';

/** What a size or a checksum may be of some bytes. */
const MEASURES: readonly ((bytes: Buffer) => string)[] = [
  (bytes): string => String(bytes.length),
  (bytes): string => String(crc32(bytes)),
  (bytes): string => createHash('md5').update(bytes).digest('base64'),
  (bytes): string => sha256(bytes),
];

const SIZES: FieldFilter = {
  wants: (name, { part }) => part === 'size' || derivedSize.names?.(name) === true,
  looks: 0,
};

/** Whether a field is a length or a checksum of what is recorded beside it. */
export function isSize({ name, column }: Field): boolean {
  return SIZES.wants(name, column) && !column.part?.endsWith('Body');
}

/**
 * The edits to a file that make its sizes follow from what was rewritten in it. One that did not fit its body before,
 * as where a recorder unpacked that, stays as it is.
 */
export function sizeEdits(old: Fields, fresh: Fields): ByteEdit[] {
  const { document } = fresh.view;
  const layout = layoutOf(document);
  const edits: ByteEdit[] = [];
  if (!layout) return edits;
  fresh.forEach(SIZES, (field) => {
    const before = isSize(field)
      ? field.path.reduce((at: Field | undefined, step) => at?.at(step), old.root)
      : undefined;
    const [was, is] = [before, field].map((each) => each && exchangeAround(each, { layout }));
    const text = was && is && followed(field, [was, old.view], [is, fresh.view]);
    if (text === undefined || text === field.text) return;
    const inDocument = spanOf(field.source);
    const span = document.source?.spanOf(inDocument) ?? inDocument;
    const at = fileBytesOf(document).subarray(span.start, span.end).indexOf(field.text);
    if (at >= 0) edits.push(editOf({ start: span.start + at, end: span.start + at + field.text.length }, text));
  });
  return edits;
}

type Version = readonly [Exchange, View];

function followed(field: Field, old: Version, fresh: Version): string | undefined {
  const { column, text, step } = field;
  const side = column.part === 'requestHeaders' || isInRequest(field) ? 'request' : 'response';
  if (step === 'headersSize') {
    const [before, after] = [old, fresh].map((version) => headLength(version, side));
    return Number(text) > 0 ? String(Number(text) + after - before) : undefined;
  }
  const [olds, news] = [old, fresh].map((version) => formsOfBody(version, side));
  // Compressed or not, a small body may have one length. HAR's `size` is of the content, and the rest of what was sent.
  const order = step === 'size' ? [...olds.keys()].reverse() : [...olds.keys()];
  for (const measure of MEASURES) {
    for (const index of order) {
      const [before, after] = [olds[index], news.at(index)];
      if (before && after && measure(before) === text) return measure(after);
    }
  }
  return undefined;
}

function headLength([exchange, view]: Version, side: 'request' | 'response'): number {
  const values = exchange.valuesOf(`${side}Headers`).map((headers) => compactJson(headers, view).length);
  return values.reduce((sum, length) => sum + length, side === 'request' ? exchange.url.length : 0);
}

/** Three for each value that may be the body: out of its hex or base64, as it is kept, and with compression undone. */
function formsOfBody([exchange, view]: Version, side: 'request' | 'response'): (Buffer | undefined)[] {
  return exchange.valuesOf(`${side}Body`).flatMap((value) => {
    const sideFile = view.sideFiles.found.find(({ path }) => path === view.sideFiles.pathOf(value));
    const kept = sideFile?.bytes ?? (value.type === 'string' ? contentOf(value) : compactJson(value, view));
    const list = kept[0] === Ascii.OpenBracket ? readJsonAlone(kept) : undefined;
    const sent = packedBytes(list ? childrenOf(rootOf(list)).map(scalarText) : [kept.toString()]);
    return [sent, kept, expanded(sent ?? kept)?.content];
  });
}

function compactJson(value: Value, view: View): Buffer {
  return Buffer.from(jsonOf(new ViewNode(view.under(NO_RULES), value, NO_RULES.start, TOP_NESTING)));
}

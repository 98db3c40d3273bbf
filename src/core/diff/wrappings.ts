import { type Format, stringsAround, withFormat } from '../json/value';
import { layoutOf } from '../recorders/exchange';
import { NO_RULES } from '../rules/rule-set';
import { ViewNode } from '../rules/view-node';
import { type Pair, pathOf } from './place';

const BODY_NAME = /body|^(?:request|response)$/i;

/**
 * Whether two values differ in the strings around them only as a recorder's packing explains. A packed body may stand
 * for a text or for a parsed object, though those two differ, so no hash can hold this.
 */
export function differInPacking(pair: Pair): boolean {
  const [old, fresh] = [pair.before.wrapping, pair.after.wrapping];
  if ((old?.extraStrings ?? 0) !== (fresh?.extraStrings ?? 0)) return false;
  if (old?.packing !== 'recorder' && fresh?.packing !== 'recorder') return false;
  return (old !== undefined && fresh !== undefined) || isWholeBody(pair);
}

function isWholeBody(pair: Pair): boolean {
  const path = pathOf(pair);
  const found = layoutOf(pair.after.view.document)?.locate(path);
  if (found?.part) return found.part.endsWith('Body') && found.depth === path.length;
  return BODY_NAME.test(pair.name) && Math.min(pair.before.nesting.layers, pair.after.nesting.layers) === 0;
}

/** The same pair, with the strings around each side as its format, which is how reports name a type. */
export function withWrappingsNamed(pair: Pair): Pair {
  const [before, after] = [pair.before, pair.after].map((node) => {
    const format = formatFor(node);
    return format ? new ViewNode(node.view, withFormat(node, format), NO_RULES.start, node.nesting) : node;
  });
  return { ...pair, before, after };
}

function formatFor(node: ViewNode): Format | undefined {
  const strings = stringsAround(node);
  if (node.wrapping?.packing === 'data') return 'packed text';
  if (strings === 0) return undefined;
  if (node.format) return 'text in a JSON string';
  return strings === 1 ? 'JSON in a string' : strings === 2 ? 'JSON encoded twice' : 'JSON encoded many times';
}

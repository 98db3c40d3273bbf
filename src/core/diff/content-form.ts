import { isContainer } from '../json/value';
import type { Part } from '../rules/parts';
import type { ViewNode } from '../rules/view-node';

const PLAIN = /^[ !#-[\]-~]*$/;

/** Text that is equal exactly for equal parts, counting all ids as alike. */
export function formOfParts(parts: readonly Part[]): string {
  let form = '';
  for (const part of parts) {
    if (typeof part === 'string') form += PLAIN.test(part) ? part : JSON.stringify(part).slice(1, -1);
    else form += `\x01${part.kind}:${JSON.stringify(part.label)}\x02`;
  }
  return form;
}

/** What a container is written as, where that is data. Headers are an object like any other. */
export function formatOf(node: ViewNode): string {
  return isContainer(node) && node.format !== 'headers' ? (node.format ?? '') : '';
}
